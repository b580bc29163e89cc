package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts where the cost rests on a guess, or is known only in part. */
@Tag("spark")
@SparkPlanTest
class GuessedCostTest {
    private static final String TOTALS =
            "SELECT r.rider, sum(fare) FROM rides r %s WHERE day <= '2025-01-%02d' %s GROUP BY r.rider";

    private final SparkSession spark;

    GuessedCostTest(SparkSession spark) {
        this.spark = spark;
    }

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE rides (rider STRING, city STRING, status STRING, fare BIGINT, day DATE) USING parquet
                  PARTITIONED BY (day) TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.rows' = '30000000000',
                  'planunit.partitions.day' = '2025-01-01..2025-01-31', 'planunit.column.rider' = 'distinctCount=90000000');
                CREATE TABLE blocked (rider STRING, city STRING) USING parquet
                  TBLPROPERTIES ('planunit.size' = '4 KB', 'planunit.rows' = '100')""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            LEFT ANTI JOIN blocked b ON r.rider = b.rider | ""
            LEFT ANTI JOIN blocked b ON upper(r.city) = upper(b.city) | ""
            LEFT JOIN blocked b ON r.city = b.city AND r.rider = b.rider | AND b.rider IS NULL
            "" | AND status = 'done'
            "" | AND city LIKE '%ville' AND fare > 0
            """)
    void anAddedFilterSavesNothingAndPaysForNothing(String join, String filter) {
        Plan week = plan(TOTALS.formatted("", 7, ""));

        assertThat(PlanDiff.between(week, plan(TOTALS.formatted(join, 7, filter)))
                        .verdict())
                .isEqualTo(Verdict.NEUTRAL);
        assertThat(PlanDiff.between(week, plan(TOTALS.formatted(join, 21, filter)))
                        .verdict())
                .isEqualTo(Verdict.WORSE);
    }

    @Test
    void anAddedFilterPaysForNothingEvenIfAnotherTableHasItsLike() {
        String join = "JOIN (SELECT DISTINCT city FROM blocked WHERE rider = 'done') b ON hash(r.city) = hash(b.city)";
        Plan week = plan(TOTALS.formatted(join, 7, ""));
        Plan longer = plan(TOTALS.formatted(join, 14, "AND status = 'done'"));

        assertThat(PlanDiff.between(week, longer).verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void anotherConstantOfUnknownFrequencyIsANeutralChangeThatSaysSo() {
        Plan done = plan(TOTALS.formatted("", 7, "AND status = 'done'"));
        Plan lost = plan(TOTALS.formatted("", 7, "AND status = 'lost'"));

        assertThat(PlanDiff.between(done, lost).changes())
                .singleElement()
                .returns(Verdict.NEUTRAL, Change::verdict)
                .extracting(Change::sentence)
                .asString()
                .contains("rides filters by another constant, and no declaration tells how many rows that keeps");
    }

    @Test
    void aCostlierShapeIsWorseBelowTheFactorOnlyWhereItsCostIsGuessed() {
        assertThat(ofRepartitioning("city LIKE '%ville%'")).isEqualTo(Verdict.WORSE);
        assertThat(ofRepartitioning("day < '2025-01-09'")).isEqualTo(Verdict.NEUTRAL);
    }

    @Test
    void literalRowsAndASmallFileCountAtTheirOwnSize(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("cities.csv"), "city\nOslo\n");
        spark.read().option("header", true).csv(file.toString()).createOrReplaceTempView("cities");
        String joins = "JOIN cities USING (city) JOIN (VALUES ('done'), ('lost')) s(status) USING (status)";

        PlanDiff diff = PlanDiff.between(plan(TOTALS.formatted(joins, 7, "")), plan(TOTALS.formatted(joins, 28, "")));

        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff.workFactor().orElseThrow()).isBetween(3.0, 5.0);
    }

    @Test
    void aColumnWithADotInItsNameIsNoFieldOfAStruct(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("versions.csv");
        Files.writeString(file, "name,v1.0,v1.1\nx,1,2\n");
        Plan three = Plans.of(spark.read().option("header", true).csv(file.toString()));
        String before = three.outline();
        Files.writeString(file, "name,v1.0,v1.1,v1.2\nx,1,2,3\n");
        Plan four = Plans.of(spark.read().option("header", true).csv(file.toString()));

        PlanDiff diff = PlanDiff.betweenOutlines(before, four.outline());

        assertThat(diff.verdict()).isEqualTo(Verdict.NEUTRAL);
        assertThat(diff.toString()).contains("v1.2").doesNotContain("every field");
    }

    /** The factor is so large that the growth of the work cannot decide by itself. */
    private Verdict ofRepartitioning(String filter) {
        String query = "SELECT %s rider, city FROM rides WHERE %s";
        Plan repartitioned = plan(query.formatted("/*+ REPARTITION(5000) */", filter));
        return PlanDiff.between(plan(query.formatted("", filter)), repartitioned, 100)
                .verdict();
    }

    private Plan plan(String query) {
        return Plans.ofSql(spark, query);
    }
}
