package dev.planunit.rule;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import dev.planunit.testing.OnDelta;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
@OnDelta
class MergeRulesTest {
    private static final String RULE = "merge-searches-whole-target";
    private static final String UPSERT = " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";

    @BeforeAll
    static void tables(Tables tables) {
        String table = """
                CREATE TABLE %s (id BIGINT, state STRING, day DATE) USING %s PARTITIONED BY (day)
                TBLPROPERTIES ('planunit.size' = '%s', 'planunit.files' = '300', 'planunit.partitions.day' = '2025-01-01..2025-04-10'%s);
                """;
        tables.loadSql(table.formatted("parcels", "delta", "200 GB", "")
                + table.formatted("vectors", "delta", "200 GB", ", 'delta.enableDeletionVectors' = 'true'")
                + table.formatted("lake.db.copied", "iceberg", "200 GB", "")
                + table.formatted("lake.db.marked", "iceberg", "200 GB", ", 'write.merge.mode' = 'merge-on-read'")
                + table.formatted("small", "delta", "20 GB", "")
                + table.formatted("full_copy", "parquet", "150 GB", "")
                + """
                CREATE TABLE clustered (id BIGINT, state STRING, day DATE) USING delta CLUSTER BY (day) TBLPROPERTIES (
                  'planunit.size' = '200 GB', 'planunit.files' = '300', 'planunit.column.day' = 'min=2025-01-01, max=2025-04-10');
                CREATE TABLE news (id BIGINT, state STRING, day DATE) USING parquet TBLPROPERTIES ('planunit.size' = '50 MB');
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parcels", "vectors", "clustered", "lake.db.copied", "lake.db.marked"})
    void aRangeInTheOnClauseEndsTheFindingAndMostOfTheWork(String target, SparkSession spark) {
        String merge = "MERGE INTO " + target + " t USING news s ON t.id = s.id";
        Plan flagged = Plans.ofSql(spark, merge + UPSERT);
        Plan fixed = Plans.ofSql(spark, merge + " AND t.day >= '2025-04-01'" + UPSERT);

        Advice.works("merge-searches-whole-target", flagged, fixed);
        assertThat(Fired.ids(PlanRules.recommended(), flagged)).containsExactly(RULE);
        assertThat((double) flagged.cost().bytesRead().value()
                        / fixed.cost().bytesRead().value())
                .isBetween(7.0, 12.0);
        assertThat(PlanDiff.between(fixed, flagged).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(Fired.ids(PlanRules.all(), Plans.ofSql(spark, merge + " WHEN NOT MATCHED THEN INSERT *")))
                .contains(RULE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            vectors        | AND t.day = s.day AND s.day = '2025-04-01'  |                                        | does not compare day with a constant
            parcels        | AND t.day >= '2020-01-01'                   |                                        | every day that is declared
            clustered      | AND t.state = 'open'                        |                                        | rules out any of its files
            parcels        | AND t.day >= '2025-04-01'                   | WHEN NOT MATCHED BY SOURCE THEN DELETE | NOT MATCHED BY SOURCE
            lake.db.copied | AND t.day >= '2025-04-01'                   | WHEN NOT MATCHED BY SOURCE THEN DELETE | NOT MATCHED BY SOURCE
            lake.db.marked | AND t.day >= '2025-04-01'                   | WHEN NOT MATCHED BY SOURCE THEN DELETE | NOT MATCHED BY SOURCE
            lake.db.copied | AND t.state = s.state                       |                                        | does not compare day with a constant
            """)
    void itSaysWhyAConditionDoesNotHelp(String target, String on, String clause, String why, SparkSession spark) {
        Plan merge = Plans.ofSql(
                spark,
                "MERGE INTO " + target + " t USING news s ON t.id = s.id " + on + UPSERT + " "
                        + Objects.toString(clause, ""));

        assertThat(PlanRules.rule(RULE).evaluate(merge))
                .singleElement()
                .satisfies(found -> assertThat(found.details()).contains(why));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "small t USING news s ON t.id = s.id" + UPSERT,
                "parcels t USING full_copy s ON t.id = s.id" + UPSERT,
                "vectors t USING (SELECT 7 AS id) s ON t.id = s.id AND t.day = '2025-04-01' WHEN MATCHED THEN DELETE"
            })
    void aSmallTargetAFullCopyAndASingleRowAreFine(String merge, SparkSession spark) {
        assertThat(PlanRules.recommended().evaluate(Plans.ofSql(spark, "MERGE INTO " + merge)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parcels", "lake.db.copied"})
    void aDeleteOfWholeDaysShowsHowMuchItDrops(String target, SparkSession spark) {
        Plan tenDays = Plans.ofSql(spark, "DELETE FROM " + target + " WHERE day < '2025-01-11'");
        Plan aQuarter = Plans.ofSql(spark, "DELETE FROM " + target + " WHERE day < '2025-04-01'");

        assertThatPlan(tenDays).compliesWith(PlanRules.recommended());
        assertThat(PlanDiff.between(tenDays, aQuarter).regressions())
                .extracting(Change::sentence)
                .containsExactly("the write to " + target + " replaces 180 GB instead of 20 GB");
    }
}
