package dev.planunit.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.current_date;
import static org.apache.spark.sql.functions.date_sub;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.table.Tables;
import dev.planunit.testing.OnDelta;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta reads the clock for a MERGE before the optimizer does, and takes {@code replaceWhere} as an option. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
@OnDelta
class DeltaTodayTest {
    private final SparkSession spark;

    DeltaTodayTest(SparkSession spark) {
        this.spark = spark;
    }

    @BeforeEach
    void declare() {
        declare("4 TB");
    }

    private void declare(String size) {
        Tables.of(spark).loadSql("""
                CREATE OR REPLACE TABLE visits (id BIGINT, seen TIMESTAMP, day DATE) USING delta PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '%s', 'planunit.partitions.day' = 'today-399..today');
                CREATE OR REPLACE TABLE news (key BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '1 GB')
                """.formatted(size));
    }

    @ParameterizedTest
    @ValueSource(strings = {"current_date()", "now()", "current_timestamp()"})
    void aMergeIsPlannedForToday(String clock) {
        String merge = "MERGE INTO visits USING news ON id = key AND day > date_sub(%s, 7)".formatted(clock)
                + " WHEN MATCHED THEN UPDATE SET seen = current_timestamp()";
        String outline = Plans.ofSql(spark, merge).outline();

        assertThat(outline).contains("selects: 7 of 400 days");
        assertThat(Plans.ofSql(spark, merge).outline()).isEqualTo(outline);
    }

    @Test
    void soIsOneThroughDeltasApi() {
        Object table = Reflect.call(Reflect.scalaObject("io.delta.tables.DeltaTable"), "forName", spark, "visits");
        Column condition = col("id").equalTo(col("key")).and(col("day").gt(date_sub(current_date(), 7)));

        String outline = Plans.dryRun(spark, () -> {
                    Object merge = Reflect.call(table, "merge", spark.table("news"), condition);
                    Reflect.run(Reflect.call(Reflect.call(merge, "whenMatched"), "delete"), "execute");
                })
                .outline();

        assertThat(outline).contains("selects: 7 of 400 days");
    }

    @Test
    void anotherReplaceWhereIsAnEditOfAQueryThatReadsTheClock() {
        String snapshot = overwriteAfter("2026-12-24");
        declare("5 TB");

        assertThat(PlanDiff.betweenOutlines(snapshot, overwriteAfter("2026-12-24"))
                        .toString())
                .contains("out of date");
        assertThat(PlanDiff.betweenOutlines(snapshot, overwriteAfter("2026-01-24"))
                        .toString())
                .contains("the plan differs");
    }

    private String overwriteAfter(String day) {
        return Plans.dryRun(
                        spark,
                        () -> spark.sql("SELECT key AS id, now() AS seen, current_date() AS day FROM news")
                                .write()
                                .format("delta")
                                .mode("overwrite")
                                .option("replaceWhere", "day > '" + day + "'")
                                .saveAsTable("visits"))
                .outline();
    }
}
