package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.assertion.WriteAssert;
import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("spark")
@SparkPlanTest
class OverwriteTest {
    private static final String BY_DAY = "INSERT OVERWRITE daily PARTITION (day = '2025-03-01') SELECT id FROM news";
    private static final String ANY_DAY = "INSERT OVERWRITE daily SELECT id, day FROM news";

    @BeforeAll
    static void tables(Tables tables) {
        tables.loadSql("""
                CREATE TABLE daily (id BIGINT, day DATE) USING parquet PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '100 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-10');
                CREATE TABLE news (id BIGINT, day DATE) USING parquet TBLPROPERTIES ('planunit.size' = '1 GB');
                """);
    }

    @Test
    void aStaticPartitionIsAllThatItReplaces(SparkSession spark) {
        Plan plan = Plans.ofSql(spark, BY_DAY);
        WriteAssert write =
                assertThatPlan(plan).write("daily").replacesOnlyWhere("day").replacesAtMost("11 GB");

        assertThat(plan.outline()).contains("| replaces: day = ?");
        assertThat(Outline.parse(plan.outline()).total(Quantity.REPLACED)).isEqualTo(107e8);
        assertThat(plan.cost().toString()).containsPattern("replaced +10 GB of daily");
        assertThatThrownBy(() -> write.replacesAtMost("9 GB")).hasMessageContaining("which is 10 GB");
        assertThatThrownBy(() -> write.replacesOnlyWhere("id"))
                .hasMessageContaining("but it replaces the rows where day = DATE '2025-03-01'");
        assertThatThrownBy(write::replacesWholeTable).isInstanceOf(AssertionError.class);
        assertThatThrownBy(write::target).hasMessageContaining("it is no MERGE, UPDATE or DELETE");
        assertThatThrownBy(() -> assertThatPlan(Plans.ofSql(spark, BY_DAY.replace("2025", "2030")))
                        .write("daily")
                        .replacesAtMost("1 GB"))
                .hasMessageContaining("none of the declared partitions");
    }

    @Test
    void losingTheDynamicModeIsWorse(SparkSession spark) {
        Plan wholeTable = Plans.ofSql(spark, ANY_DAY);
        spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
        Plan dynamic = Plans.ofSql(spark, ANY_DAY);

        assertThatPlan(dynamic).write("daily").replacesOnlyWrittenPartitions();
        assertThatPlan(wholeTable).write("daily").replacesWholeTable();
        assertThatThrownBy(() -> assertThatPlan(wholeTable).write("daily").replacesOnlyWrittenPartitions())
                .hasMessageContainingAll("but it replaces the whole table", "partitionOverwriteMode");
        assertThatThrownBy(() -> assertThatPlan(wholeTable).write("daily").replacesAtMost("11 GB"))
                .hasMessageContaining("which is 100 GB");
        assertThatThrownBy(() -> assertThatPlan(dynamic).write("daily").replacesAtMost("1 TB"))
                .hasMessageContaining("this plan cannot show that");
        assertThat(PlanDiff.between(dynamic, wholeTable).regressions())
                .extracting(Change::sentence)
                .containsExactly("the write to daily replaces the whole table instead of the written partitions");
    }
}
