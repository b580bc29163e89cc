package dev.planunit.benchmark;

import static dev.planunit.PlanAssertions.assertThatPlan;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.table.Tables;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** Twenty classes of ten plan tests, with PlanUnit. */
@SparkPlanTest
abstract class PlanUnitSuite {
    private SparkSession spark;

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE orders (order_id BIGINT, customer_id BIGINT, amount DECIMAL(12,2), event_date DATE)
                USING parquet PARTITIONED BY (event_date)
                TBLPROPERTIES ('planunit.size' = '2 TB', 'planunit.partitions.event_date' = '2023-01-01..2025-12-31');
                CREATE TABLE customers (id BIGINT, segment STRING) USING parquet TBLPROPERTIES ('planunit.size' = '5 MB')""");
    }

    @BeforeEach
    void session(SparkSession injected) {
        spark = injected;
    }

    @Test
    void prunesAndBroadcasts() {
        assertThatPlan(Queries.next(spark))
                .hasNoExchange(ExchangeKind.SinglePartition)
                .usesJoin(JoinStrategy.BROADCAST_HASH)
                .scan("orders")
                .hasPartitionFilter("event_date");
    }

    @RepeatedTest(Queries.REPETITIONS)
    void soDoOtherQueries() {
        prunesAndBroadcasts();
    }

    static final class C01 extends PlanUnitSuite {}

    static final class C02 extends PlanUnitSuite {}

    static final class C03 extends PlanUnitSuite {}

    static final class C04 extends PlanUnitSuite {}

    static final class C05 extends PlanUnitSuite {}

    static final class C06 extends PlanUnitSuite {}

    static final class C07 extends PlanUnitSuite {}

    static final class C08 extends PlanUnitSuite {}

    static final class C09 extends PlanUnitSuite {}

    static final class C10 extends PlanUnitSuite {}

    static final class C11 extends PlanUnitSuite {}

    static final class C12 extends PlanUnitSuite {}

    static final class C13 extends PlanUnitSuite {}

    static final class C14 extends PlanUnitSuite {}

    static final class C15 extends PlanUnitSuite {}

    static final class C16 extends PlanUnitSuite {}

    static final class C17 extends PlanUnitSuite {}

    static final class C18 extends PlanUnitSuite {}

    static final class C19 extends PlanUnitSuite {}

    static final class C20 extends PlanUnitSuite {}
}
