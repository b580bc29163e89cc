package dev.planunit.internal.analysis.cost;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Filter;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import dev.planunit.rule.Fired;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What declared frequent values and quantiles do to estimates, verdicts, budgets and rules. */
@Tag("spark")
@SparkPlanTest
class SkewedValuesTest {
    private static final String RANKED = "SELECT rank() OVER (PARTITION BY id ORDER BY km) FROM %s WHERE %s";

    @BeforeAll
    static void declare(Tables tables) {
        String table = """
                CREATE TABLE %s (id BIGINT, driver BIGINT, status STRING, code STRING, km DOUBLE) USING parquet
                TBLPROPERTIES ('planunit.size' = '50 GB', 'planunit.rows' = '2000000000',
                  'planunit.column.id' = 'distinctCount=2000000000, nullCount=0',
                  'planunit.column.driver' = 'distinctCount=2000000, nullCount=0',
                  'planunit.column.status' = 'distinctCount=5, nullCount=0',
                  'planunit.column.code' = 'distinctCount=900000000, nullCount=0',
                  'planunit.column.km' = 'nullCount=0, min=0, max=240' %s);
                """;
        tables.loadSql(table.formatted("counted", "") + table.formatted("trips", """
                , 'planunit.frequent.status' = 'completed=91%, cancelled=8.5%, fraud=0.05%',
                'planunit.frequent.driver' = '?=30%',
                'planunit.frequent.code' = 'none=20%',
                'planunit.quantiles.km' = '0.1, 2.4, 4.1, 7.0, 240'"""));
        tables.loadSql("""
                CREATE TABLE drivers (driver BIGINT, name STRING) USING parquet
                TBLPROPERTIES ('planunit.size' = '60 MB', 'planunit.rows' = '2000000',
                  'planunit.column.driver' = 'distinctCount=2000000, nullCount=0')""");
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void theRowsEstimatedFromASampleAreThoseOfARealRun(SparkSession spark, Tables tables) {
        spark.conf().set("spark.sql.shuffle.partitions", 2);
        spark.sql("""
                CREATE TABLE real USING parquet AS
                SELECT id, bigint(exp(rand(1) * ln(5000))) AS zipf, exp(1 + randn(2)) AS km,
                  CASE WHEN id % 100 < 90 THEN 'done' WHEN id % 100 < 99 THEN 'open' ELSE 'lost' END AS status,
                  CASE WHEN rand(3) < 0.3 THEN NULL WHEN rand(4) < 0.1 THEN '' ELSE string(id) END AS code,
                  if(rand(5) < 0.6, 0, int(rand(6) * 50)) AS tip, rand(7) < 0.05 AS shared,
                  if(rand(8) < 0.2, NULL, 1 + id % 1000) AS store, if(id % 4 = 0, 'a', 'it\\'s') AS note
                FROM range(0, 30000, 1, 1)""");
        String ddl = tables.export("real").withMinAndMax().withSample().ddl();
        tables.loadSql(ddl.replace("`real`", "`declared`").replaceAll("LOCATION '[^']*'", ""));
        SoftAssertions.assertSoftly(softly -> """
                SELECT * FROM $ WHERE status = 'lost'
                SELECT * FROM $ WHERE status <> 'done'
                SELECT * FROM $ WHERE status NOT IN ('done', 'open')
                SELECT * FROM $ WHERE upper(status) = 'DONE'
                SELECT * FROM $ WHERE status LIKE 'o%'
                SELECT * FROM $ WHERE status IN ('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'open')
                SELECT * FROM $ WHERE shared
                SELECT * FROM $ WHERE km < 2 OR km >= 2.1
                SELECT * FROM (SELECT rank() OVER (PARTITION BY id % 10 ORDER BY id % 7) AS r FROM $) WHERE r = 1
                SELECT * FROM $ WHERE note = 'it\\'s'
                SELECT * FROM $ WHERE double(tip) = 0
                SELECT * FROM $ WHERE NOT shared AND code = ''
                SELECT * FROM $ WHERE km < 1
                SELECT * FROM $ WHERE km > 20
                SELECT * FROM $ WHERE tip > 0
                SELECT * FROM $ WHERE tip <= 0 AND km BETWEEN 2 AND 5
                SELECT a.id FROM $ a JOIN $ b USING (zipf) WHERE a.status = 'lost'
                SELECT a.id FROM $ a JOIN $ b ON a.zipf = b.id
                SELECT a.id FROM $ a JOIN $ b USING (code)
                SELECT a.id FROM $ a JOIN $ b USING (code) WHERE code <> ''
                SELECT a.id FROM $ a JOIN $ b ON a.store <=> b.store WHERE a.status = 'lost'
                """.lines().forEach(query -> {
            Plan plan = Plans.ofSql(spark, query.replace("$", "declared"));
            double estimated = plan.cost().rowsOf(plan.root()).value().doubleValue();
            softly.assertThat(estimated
                            / (double) spark.sql(query.replace("$", "real")).count())
                    .as(query)
                    .isBetween(1 / 1.5, 1.5);
        }));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            WORSE   | trips   | status <> 'completed' | status = 'completed'
            WORSE   | trips   | status = 'fraud'      | status = 'completed'
            NEUTRAL | trips   | status = 'completed'  | status <> 'fraud'
            BETTER  | trips   | status = 'completed'  | status = 'cancelled'
            WORSE   | trips   | km > 7                | km < 7
            NEUTRAL | trips   | status = 'completed'  | status = (SELECT max(name) FROM drivers)
            NEUTRAL | counted | status <> 'completed' | status = 'completed'
            NEUTRAL | counted | km > 7                | km < 7
            """)
    void anEditOfAFilterIsBetterOnlyByADeclaration(
            Verdict verdict, String table, String before, String after, SparkSession spark) {
        PlanDiff diff = PlanDiff.between(
                Plans.ofSql(spark, RANKED.formatted(table, before)),
                Plans.ofSql(spark, RANKED.formatted(table, after)));
        assertThat(diff.verdict()).as("%s", diff).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            counted | status = 'fraud'    | 'planunit.frequent.status' of counted
            counted | km > 239            | 'planunit.quantiles.km' of counted
            trips   | status = (SELECT max(name) FROM drivers) | 'planunit.frequent.status' of trips
            trips   | status IN (code, 'other') | 'planunit.frequent.status' of trips
            trips   | driver = 17         | 'planunit.frequent.driver' of trips
            trips   | code LIKE '%a%b%' AND status LIKE '%a%b%' AND code RLIKE 'c' | no statistic covers
            """)
    void aBudgetThatOnlyAGuessMeetsFails(String table, String condition, String advice, SparkSession spark) {
        Plan plan = Plans.ofSql(spark, RANKED.formatted(table, condition));
        String budget = 2 * plan.cost().bytesShuffled().value() + " B";
        assertThatThrownBy(() -> assertThatPlan(plan).shufflesAtMost(budget))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("only a guess says", advice);
    }

    @Test
    void aBudgetHoldsByADeclaredShareOrByTheMostThatAGuessCanBe(SparkSession spark) {
        assertThatPlan(Plans.ofSql(spark, RANKED.formatted("trips", "status = 'fraud'")))
                .shufflesAtMost("50 MB");
        assertThatPlan(Plans.ofSql(spark, RANKED.formatted("trips", "driver = 17")))
                .shufflesAtMost("12 GB");
    }

    @Test
    void aDeduplicationLeavesAHotKeyOneRowInEachTask(SparkSession spark) {
        assumeTrue(SparkVersion.isAtLeast("3.5"));
        Plan plan = Plans.ofSql(
                spark,
                "SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY driver ORDER BY km) AS n FROM trips) WHERE n = 1");
        assertThat(Fired.ids(PlanRules.recommended(), plan)).isEmpty();
    }

    @Test
    void aPaddedColumnKeepsItsFrequentValues(SparkSession spark, Tables tables) {
        tables.table("shops")
                .columns("country CHAR(3)")
                .size("1 GB")
                .rows(1000_000)
                .frequentValues("country", "US=70%")
                .declare();
        Plan plan = Plans.ofSql(spark, "SELECT * FROM shops WHERE country = 'US'");
        assertThat(plan.cost().rowsOf(plan.root()).value()).isCloseTo(700_000L, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM sorted WHERE km < 7     | 'planunit.quantiles.km' of sorted
            SELECT * FROM sorted WHERE tenant = 7 | distinctCount in 'planunit.column.tenant' of sorted
            """)
    void skippingByAGuessPassesNoBudget(String sql, String advice, SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE sorted (tenant INT, km DOUBLE) USING parquet CLUSTERED BY (tenant) INTO 16 BUCKETS
                TBLPROPERTIES ('planunit.size' = '100 GB', 'planunit.column.km' = 'min=0, max=240, slices=200')""");
        spark.conf().set("spark.sql.sources.bucketing.autoBucketedScan.enabled", false);
        Plan plan = Plans.ofSql(spark, sql);
        assertThat(plan.cost().bytesRead().value()).isLessThan(20L << 30);
        assertThatThrownBy(() -> assertThatPlan(plan).readsAtMost("20 GB"))
                .hasMessageContainingAll("only a guess says", advice);
    }

    @Test
    void theFewKeysOfAJoinMayBeTheHottest(SparkSession spark) {
        Plan plan = Plans.ofSql(
                spark,
                "SELECT km FROM trips JOIN (SELECT driver FROM drivers LIMIT 10) USING (driver) DISTRIBUTE BY id");
        assertThatThrownBy(() -> assertThatPlan(plan).shufflesAtMost("1 GB")).hasMessageContaining("only a guess says");
        assertThatPlan(plan).shufflesAtMost("12 GB");
    }

    @Test
    void oneDateMayHaveMostRows(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE history (id BIGINT, km DOUBLE, valid_to DATE) USING parquet
                TBLPROPERTIES ('planunit.size' = '2 TB', 'planunit.column.valid_to' = 'distinctCount=3000')""");
        Plan current = Plans.ofSql(spark, RANKED.formatted("history", "valid_to = DATE'9999-12-31'"));
        assertThatThrownBy(() -> assertThatPlan(current).shufflesAtMost("5 GB"))
                .hasMessageContaining("'planunit.frequent.valid_to' of history");
    }

    @Test
    void skippedFilesHoldAllRowsOfAFrequentValue(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE bucketed (id BIGINT, k INT) USING parquet CLUSTERED BY (k) INTO 100 BUCKETS
                TBLPROPERTIES ('planunit.size' = '10 GB', 'planunit.rows' = '1000000000',
                  'planunit.column.k' = 'distinctCount=1001', 'planunit.frequent.k' = '0=60%')""");
        for (Map.Entry<Integer, Double> rows : Map.of(0, 600e6, 5, 400e3).entrySet()) {
            Plan plan = Plans.ofSql(
                    spark, "SELECT k, count(DISTINCT id) FROM bucketed WHERE k = " + rows.getKey() + " GROUP BY k");
            assertThat(plan.cost()
                            .rowsOf(plan.nodes(Filter.class).get(0))
                            .value()
                            .doubleValue())
                    .isCloseTo(rows.getValue(), withinPercentage(5));
        }
    }

    @Test
    void aTableThatAJobWritesKeepsItsFrequentValuesAndItsGuesses(SparkSession spark) {
        Function<String, JobPlans> staged = source -> Plans.dryRun(spark, () -> {
            spark.sql("SELECT * FROM " + source).write().saveAsTable("staged");
            spark.sql(RANKED.formatted("staged", "status = 'fraud'")).write().saveAsTable("ranked");
        });
        assertThatJob(staged.apply("trips")).shufflesAtMost("50 MB");
        assertThatThrownBy(() -> assertThatJob(staged.apply("trips WHERE code RLIKE 'a'"))
                        .shufflesAtMost("15 MB"))
                .hasMessageContaining("only a guess says");
    }

    @Test
    void aBudgetThatOnlyAGuessedJoinMeetsFails(SparkSession spark) {
        Plan plan = Plans.ofSql(spark, """
                SELECT /*+ BROADCAST(drivers) */ km FROM counted JOIN drivers USING (driver)
                WHERE drivers.driver % 1000 = 1 DISTRIBUTE BY id""");
        assertThatThrownBy(() -> assertThatPlan(plan).shufflesAtMost("1 GB"))
                .hasMessageContaining("'planunit.frequent.driver' of counted");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            hot-key      | SELECT rank() OVER (PARTITION BY driver ORDER BY km) FROM trips
                         | SELECT rank() OVER (PARTITION BY driver ORDER BY km) FROM counted
                         | SELECT driver, sum(km) FROM trips GROUP BY driver
            hot-key      | SELECT rank() OVER (PARTITION BY lower(code) ORDER BY km) FROM trips
                         | SELECT rank() OVER (PARTITION BY code ORDER BY km) FROM trips WHERE code <> 'none'
                         | SELECT km, name FROM trips LEFT JOIN drivers USING (driver)
            hot-key      | SELECT km, name FROM drivers LEFT JOIN trips USING (driver)
            hot-key      | SELECT km, name FROM trips FULL JOIN drivers USING (driver)
            hot-key      | SELECT driver, name, sum(km) FROM trips JOIN drivers USING (driver) GROUP BY driver, name
                         | SELECT name, sum(km) FROM trips JOIN drivers USING (driver) GROUP BY name
            join-blow-up | SELECT a.id, b.id FROM trips a JOIN trips b USING (code)
                         | SELECT a.id, b.id FROM trips a JOIN trips b USING (code) WHERE code <> 'none'
            """)
    void aHotKeyIsAFindingUnlessAqeSplitsIt(String rule, String sql, SparkSession spark) {
        assertThat(String.join(" ", Fired.ids(PlanRules.recommended(), Plans.ofSql(spark, sql))))
                .isEqualTo(rule == null ? "" : rule);
    }

    @ParameterizedTest
    @CsvSource({"spark.sql.adaptive.enabled", "spark.sql.adaptive.skewJoin.enabled"})
    void nothingIsSplitWithoutAqe(String setting, SparkSession spark) {
        spark.conf().set(setting, false);
        Plan plan = Plans.ofSql(spark, "SELECT km, name FROM trips LEFT JOIN drivers USING (driver)");
        assertThat(Fired.ids(PlanRules.recommended(), plan)).containsExactly("hot-key");
    }
}
