package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.junit.SparkPlanTest;
import java.time.LocalDate;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("spark")
@SparkPlanTest
class RealTablesTest {
    @Test
    void rowsAreConvertedToTheTypesOfTheColumns(SparkSession spark, Tables tables) {
        tables.table("sales.t")
                .columns("id BIGINT, amount DECIMAL(5,2), at TIMESTAMP, code VARCHAR(3), day DATE")
                .partitionedBy("day")
                .create(
                        RowFactory.create(1, 9.5, "2025-03-03 10:00:00", "a", "2025-03-03"),
                        RowFactory.create(2L, null, null, null, LocalDate.of(2025, 3, 4)));

        assertThat(spark.sql("SELECT concat_ws('|', id, amount, at, code, day) FROM sales.t")
                        .collectAsList())
                .extracting(row -> row.getString(0))
                .containsExactlyInAnyOrder("1|9.50|2025-03-03 10:00:00|a|2025-03-03", "2|2025-03-04");
        assertThat(spark.sql("SHOW PARTITIONS sales.t").collectAsList()).hasSize(2);
    }

    @Test
    void realTablesMixWithDeclaredOnes(SparkSession spark, Tables tables) {
        tables.table("regions")
                .columns("id BIGINT, name STRING")
                .create(RowFactory.create(1, "eu"), RowFactory.create(2, "us"));
        tables.table("numbers").bucketedBy(4, "id").create(spark.range(100).toDF());
        tables.table("facts").columns("id BIGINT").size("1 TB").declare();

        assertThat(Planned.text(spark.sql("SELECT * FROM facts JOIN regions USING (id)")))
                .contains("BroadcastHashJoin", "BuildRight");
        assertThat(Planned.text(spark.table("numbers").groupBy("id").count())).doesNotContain("Exchange");
        assertThat(spark.table("numbers").collectAsList()).hasSize(100);
    }

    @Test
    void aWrongDescriptionIsRefusedBeforeAnythingIsWritten(SparkSession spark, Tables tables) {
        TableBuilder table = tables.table("t").columns("id INT, amount DECIMAL(3,2)");

        assertThatThrownBy(() -> table.create(RowFactory.create(1, 1), RowFactory.create(1.5, 1)))
                .hasMessage("Cannot create t: row 2 does not fit the column id: '1.5' is not an INT");
        assertThatThrownBy(() -> table.create(RowFactory.create(1, 10)))
                .hasMessageEndingWith("10 is too large for DECIMAL(3,2)");
        assertThatThrownBy(() -> table.create(RowFactory.create(1))).hasMessageEndingWith("has 1 value for 2 columns");
        assertThatThrownBy(() -> table.size("1 TB").create()).hasMessageEndingWith("or call declare()");
        assertThatThrownBy(() -> tables.table("t").create(spark.newSession().range(1)))
                .hasMessageContaining("another session");
        assertThat(spark.catalog().tableExists("t")).isFalse();
    }
}
