package dev.planunit.assertion;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.table.Tables;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The declared tables on which the assertions are tested, and a way to look at a failure. */
final class Shop {
    private Shop() {}

    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE orders (order_id BIGINT, customer_id BIGINT, amount DOUBLE, status STRING, event_date DATE)
                USING parquet PARTITIONED BY (event_date)
                TBLPROPERTIES ('planunit.size' = '90 GB', 'planunit.partitions.event_date' = '2025-01-01..2025-03-31');
                CREATE TABLE orders_archive (order_id BIGINT, event_date DATE) USING parquet PARTITIONED BY (event_date)
                TBLPROPERTIES ('planunit.size' = '2 GB', 'planunit.partitions.event_date' = '2020-01-01..2020-01-02');
                CREATE TABLE customers (id BIGINT, segment STRING, region_id INT, notes STRING) USING parquet
                TBLPROPERTIES ('planunit.size' = '48 MB');
                CREATE TABLE regions (region_id INT, name STRING) USING parquet TBLPROPERTIES ('planunit.size' = '4 MB');
                CREATE TABLE dates (d DATE, label STRING) USING parquet TBLPROPERTIES ('planunit.size' = '100 KB');
                CREATE TABLE events (event_id BIGINT, device STRUCT<os: STRING, model: STRING>, payload STRING)
                USING parquet TBLPROPERTIES ('planunit.size' = '5 GB');
                """);
    }

    static AbstractStringAssert<?> assertThatFailureOf(ThrowingCallable check) {
        return assertThatThrownBy(check).isInstanceOf(AssertionError.class).message();
    }
}
