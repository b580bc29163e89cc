package dev.planunit.diff;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts on declared tables, where the cost decides. */
@Tag("spark")
@SparkPlanTest
class CostVerdictsTest {
    private static final String TOTAL = "SELECT sum(amount) FROM orders WHERE ";
    private static final String JOIN = "SELECT %s url, qty FROM clicks JOIN %s i USING (order_id)";

    private final SparkSession spark;

    CostVerdictsTest(SparkSession spark) {
        this.spark = spark;
    }

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE orders (order_id BIGINT, amount DOUBLE, ordered_at TIMESTAMP, day DATE, region STRING) USING parquet
                  PARTITIONED BY (day, region) TBLPROPERTIES ('planunit.size' = '2 TB',
                  'planunit.partitions.day' = '2023-01-01..2023-12-31', 'planunit.partitions.region' = 'eu, us, apac');
                CREATE TABLE pings (device STRING, n INT, sent_on STRING, ds STRING) USING parquet PARTITIONED BY (ds)
                  LOCATION 's3a://made-up/verdicts/pings'
                  TBLPROPERTIES ('planunit.size' = '6 TB', 'planunit.files' = '600', 'planunit.partitions.ds' = '20230101..20230301');
                CREATE TABLE items (order_id BIGINT, qty INT, sku STRING) USING parquet
                  TBLPROPERTIES ('planunit.size' = '500 GB', 'planunit.column.sku' = 'distinctCount=1000');
                CREATE TABLE clicks (order_id BIGINT, url STRING) USING parquet TBLPROPERTIES ('planunit.size' = '5 TB');
                CREATE TABLE users (id BIGINT, code STRING) USING parquet TBLPROPERTIES ('planunit.size' = '60 GB');
                CREATE TABLE cal (d DATE, label STRING) USING parquet TBLPROPERTIES ('planunit.size' = '100 KB');
                CREATE TABLE stage (order_id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '0')""");
    }

    @Test
    void aWeekThatBecomesAYearLeadsWithTheFactor() {
        spark.conf().set("spark.sql.shuffle.partitions", 1000);
        String query = "SELECT order_id, sum(amount) FROM orders WHERE day >= '%s' GROUP BY 1";
        Plan week = plan(query.formatted("2023-12-25"));
        Plan year = plan(query.formatted("2023-01-01"));

        PlanDiff diff = diff(week, year);

        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff.workFactor().orElseThrow()).isBetween(45.0, 65.0);
        assertThat(diff.changes())
                .singleElement()
                .returns("orders is read for 365 days instead of 7", Change::sentence)
                .returns(ChangeKind.DATA_VOLUME, Change::kind)
                .satisfies(change -> assertThat(change.figures())
                        .extracting(Change.Figure::name)
                        .containsExactly("read", "shuffled", "largest task"));
        assertThatThrownBy(() -> assertThatPlan(year).isNoWorseThan(week))
                .hasMessageContainingAll(diff.costSummary().orElseThrow(), "365 days instead of 7");
        assertThat(diff(year, week).verdict()).isEqualTo(Verdict.BETTER);
        assertThat(PlanDiff.between(week, year, 100).changes()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a limit is dropped from a write | DATA_VOLUME | INSERT INTO stage SELECT order_id FROM clicks LIMIT 1000 | INSERT INTO stage SELECT order_id FROM clicks
            a limit is dropped before a join | DATA_VOLUME | SELECT count(*) FROM (SELECT * FROM clicks LIMIT 100) JOIN cal ON url = label | SELECT count(*) FROM clicks JOIN cal ON url = label
            a week becomes the year by a function | DATA_VOLUME | $day >= '2023-12-25' | $year(day) = 2023
            a week becomes all weekdays | DATA_VOLUME | $day >= '2023-12-25' | $dayofweek(day) IN (2, 3, 4, 5, 6)
            the last week becomes all before it | DATA_VOLUME | $day >= '2023-12-25' | $day <= '2023-12-25'
            a day becomes a pattern that keeps all | DATA_VOLUME | SELECT device FROM pings WHERE ds = '20230110' | SELECT device FROM pings WHERE ds LIKE '2023%'
            a day becomes a month | DATA_VOLUME | SELECT device FROM pings WHERE ds = '20230110' | SELECT device FROM pings WHERE ds BETWEEN '20230101' AND '20230131'
            a filter that keeps all replaces dynamic pruning | DYNAMIC_PRUNING | SELECT sum(amount) FROM orders JOIN cal ON day = d WHERE label = 'x' | SELECT sum(amount) FROM orders JOIN cal ON to_date(ordered_at) = d WHERE label = 'x' AND day >= '2000-01-01'
            a key lookup gets an OR | PUSHED_FILTER | SELECT qty FROM items WHERE order_id = 5 | SELECT qty FROM items WHERE order_id = 5 OR qty > 0
            a key lookup is negated | PUSHED_FILTER | SELECT qty FROM items WHERE order_id = 5 | SELECT qty FROM items WHERE order_id <> 5
            a window puts a whole day into one task | PARALLELISM | SELECT rank() OVER (PARTITION BY order_id ORDER BY amount) FROM orders WHERE day = '2023-03-03' | SELECT rank() OVER (PARTITION BY day ORDER BY amount) FROM orders WHERE day = '2023-03-03'
            a repartition leaves few tasks | PARALLELISM | SELECT /*+ REPARTITION(2000) */ qty, sku FROM items | SELECT /*+ REPARTITION(10) */ qty, sku FROM items
            a sort of all rows | SORT | SELECT qty FROM items | SELECT qty FROM items ORDER BY qty
            """)
    void aCostlyEditIsWorseAndUndoingItIsNot(String title, ChangeKind kind, String before, String after) {
        PlanDiff diff = diff(plan(before), plan(after));

        assertThat(diff.regressions())
                .as("%s%n%s%s", diff, plan(before), plan(after))
                .extracting(Change::kind)
                .contains(kind);
        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff(plan(after), plan(before)).regressions()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a sort of three groups | SELECT region, sum(amount) FROM orders GROUP BY 1 | SELECT region, sum(amount) FROM orders GROUP BY 1 ORDER BY 2
            a sort of a tiny table | SELECT * FROM cal | SELECT * FROM cal ORDER BY d
            three groups in one task | SELECT region, sum(amount) FROM orders GROUP BY 1 | SELECT /*+ COALESCE(1) */ region, sum(amount) FROM orders GROUP BY 1
            a second scan of a tiny table | $day > (SELECT min(d) FROM cal) | SELECT sum(amount), (SELECT max(label) FROM cal WHERE d > '2023-01-01') FROM orders WHERE day > (SELECT min(d) FROM cal)
            a filter that drops one day | $true | $day <> '2023-03-03'
            a filter that keeps every day | $true | $day >= '1970-01-01'
            a week becomes nine days | $day >= '2023-12-25' | $day >= '2023-12-23'
            the same week without its end | $day BETWEEN '2023-12-25' AND '2023-12-31' | $day >= '2023-12-25'
            a cast stays under a function | SELECT qty FROM items JOIN users ON order_id = code | SELECT qty FROM items JOIN users ON order_id = trim(code)
            """)
    void anEditThatIsSureToCostLittleIsNeutral(String title, String before, String after) {
        PlanDiff diff = diff(plan(before), plan(after));

        assertThat(diff.verdict())
                .as("%s%n%s%s", diff, plan(before), plan(after))
                .isEqualTo(Verdict.NEUTRAL);
        assertThat(diff(plan(after), plan(before)).verdict()).isEqualTo(Verdict.NEUTRAL);
    }

    @Test
    void anAppendThatBecomesAnOverwriteIsWorse() {
        String write = "INSERT %s users SELECT order_id, url FROM clicks";

        assertThat(diff(plan(write.formatted("INTO")), plan(write.formatted("OVERWRITE")))
                        .regressions())
                .extracting(Change::sentence)
                .containsExactly("the write to users replaces the whole table instead of no rows");
    }

    @Test
    void aWiderScanIsToldAndIsNeverTheReasonForBetter() {
        String ids = "SELECT order_id FROM orders WHERE day >= '2023-%s' %s";
        Plan week = plan(ids.formatted("12-25", ""));
        Plan sorted = plan(ids.formatted("12-25", "ORDER BY 1"));

        assertThat(diff(week, plan(ids.formatted("10-23", "LIMIT 10"))).improvements())
                .extracting(Change::sentence)
                .isNotEmpty()
                .noneMatch(sentence -> sentence.contains("instead of"));
        assertThat(diff(sorted, plan(ids.formatted("10-23", "ORDER BY 1 LIMIT 10")))
                        .toString())
                .contains("70 days instead of 7");
        assertThat(diff(week, plan(ids.formatted("12-25", "DISTRIBUTE BY order_id")))
                        .changes())
                .extracting(Change::kind)
                .containsExactly(ChangeKind.SHUFFLE);
    }

    @Test
    void aCastUnderInIsNamed() {
        String query = "SELECT qty FROM items WHERE order_id IN (SELECT %s FROM users)";

        assertThat(diff(plan(query.formatted("id")), plan(query.formatted("code")))
                        .changes())
                .extracting(Change::kind)
                .contains(ChangeKind.JOIN_KEYS);
    }

    @Test
    void aCastThatStaysUnderANullSafeComparisonIsNoImprovement() {
        String join = "SELECT qty FROM items JOIN users ON order_id %s code";

        assertThat(diff(plan(join.formatted("=")), plan(join.formatted("<=>"))).improvements())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (SELECT * FROM items WHERE qty > 0)
            (SELECT * FROM items WHERE qty IS NOT NULL)
            (SELECT DISTINCT order_id, qty FROM items)
            (SELECT order_id, explode(array(qty, 1)) qty FROM items)
            """)
    void aBroadcastThatMayNotFitIsWorseAlthoughItSavesWork(String side) {
        spark.conf().set("spark.sql.shuffle.partitions", 2000);
        Plan shuffled = plan(JOIN.formatted("", side));
        Plan hinted = plan(JOIN.formatted("/*+ BROADCAST(i) */", side));

        assertThat(diff(shuffled, hinted).regressions())
                .singleElement()
                .asString()
                .contains("may not fit");
        // If the guessed filter drops most rows, the broadcast was the cheaper way.
        assertThat(diff(hinted, shuffled).verdict())
                .isEqualTo(side.contains("qty > 0") ? Verdict.NEUTRAL : Verdict.BETTER);
    }

    @Test
    void aRewriteThatDoesLessWorkInAllIsBetter() {
        Plan threeScans = plan(
                "SELECT sum(qty) FROM items WHERE sku = 'a' UNION ALL SELECT sum(qty) FROM items WHERE sku = 'b' UNION ALL SELECT sum(qty) FROM items WHERE sku = 'c'");
        Plan oneScan = plan("SELECT sum(qty) FROM items WHERE sku IN ('a', 'b', 'c') GROUP BY sku ORDER BY sku");

        assertThat(diff(threeScans, oneScan).verdict())
                .as("%s%n%s%s", diff(threeScans, oneScan), threeScans, oneScan)
                .isEqualTo(Verdict.BETTER);
    }

    @Test
    void aHazardThatGoesDoesNotExcuseAWiderFilter() {
        String query = "SELECT /*+ REPARTITION(%d) */ order_id, amount FROM orders WHERE day >= '%s'";

        assertThat(diff(plan(query.formatted(2, "2023-12-25")), plan(query.formatted(2000, "2023-01-01")))
                        .verdict())
                .isEqualTo(Verdict.WORSE);
    }

    @Test
    void aShapeThatAGuessCannotExcuseNamesTheDeclarationThatMight() {
        String groups = "SELECT order_id, max(url) FROM clicks GROUP BY 1, url";

        assertThatThrownBy(() -> assertThatPlan(plan(groups + " ORDER BY 2")).isNoWorseThan(plan(groups)))
                .hasMessageContainingAll("a global sort", "distinctCount in 'planunit.column.order_id' of clicks");
    }

    @Test
    void aDroppedLimitIsWorseAndItsOneTaskWasNotOverloaded() {
        String insert = "INSERT INTO stage SELECT order_id FROM clicks";
        Plan limited = plan(insert + " LIMIT 20000");

        assertThat(Outline.parse(limited.outline()).total(Quantity.TASK_LOAD)).isZero();
        assertThat(diff(limited, plan(insert)).verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void aFolderThatBecomesTheWholeTableIsWorse() {
        String root = "s3a://made-up/verdicts/pings";
        Plan oneFolder = Plans.of(spark.read().parquet(root + "/ds=20230110").select("device"));

        assertThat(List.of(
                        spark.read().parquet(root),
                        spark.read().parquet(root + "/*"),
                        spark.read().option("basePath", root).parquet(root + "/ds=2023*"),
                        spark.read().parquet(root).where("ds >= '20230102'"),
                        spark.read().parquet(root).where("sent_on = '20230110'")))
                .map(wider -> diff(oneFolder, Plans.of(wider.select("device"))))
                .allSatisfy(diff -> assertThat(diff.verdict()).as("%s", diff).isEqualTo(Verdict.WORSE));
    }

    @Test
    void aFilterThatSelectsNoDeclaredPartitionIsInconclusive() {
        Plan inRange = plan(TOTAL + "day = '2023-03-03'");
        Plan outOfRange = plan(TOTAL + "day = '2021-03-03'");

        assertThat(diff(inRange, outOfRange).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThatThrownBy(() -> assertThatPlan(outOfRange).isNoWorseThan(inRange))
                .hasMessageContaining("selects none of the declared partitions");
    }

    private Plan plan(String query) {
        return Plans.ofSql(spark, query.replace("$", TOTAL));
    }

    private static PlanDiff diff(Plan before, Plan after) {
        PlanDiff diff = PlanDiff.between(before, after);
        assertThat(PlanDiff.betweenOutlines(before.outline(), after.outline()).changes())
                .isEqualTo(diff.changes());
        return diff;
    }
}
