package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.time.LocalDate;
import java.time.Period;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanCostTest extends OnDeclaredTables {
    private static final String AMOUNTS = "SELECT amount FROM orders WHERE ";

    @Test
    void allColumnsOfAllPartitionsAreTheDeclaredSize() {
        assertThat(read("SELECT * FROM orders")).isCloseTo(365 * GB, withinPercentage(0.1));
        assertThat(rows("SELECT * FROM orders")).isEqualTo(365 * ORDERS_A_DAY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            day >= '2025-12-25'                      | 7
            year(day) = 2025                         | 365
            dayofweek(day) IN (2, 3, 4, 5, 6)        | 261
            day = (SELECT max(d) FROM calendar)      | 1
            day > (SELECT max(day) - 7 FROM orders)  | 7
            day > (SELECT max(day) FROM orders) - 90 | 90
            """)
    void partitionFiltersSelectTheirShare(String filter, int days) {
        Plan plan = plan(AMOUNTS + filter);

        Amount read = PlanCost.of(plan).of(plan.scans("orders").get(0)).value().get(Measure.BYTES_READ);

        assertThat(read.likely()).isCloseTo(days * read(AMOUNTS + "day = '2025-03-03'"), withinPercentage(1));
    }

    @Test
    void foldersAndGlobsSelectTheirShare() {
        double day = read(AMOUNTS + "day = '2025-03-03'");

        assertThat(readOf("/day=2025-03-03")).isCloseTo(day, withinPercentage(1));
        assertThat(readOf("/day=2025-03-*")).isCloseTo(31 * day, withinPercentage(1));
        assertThat(readOf("")).isCloseTo(365 * day, withinPercentage(1));
    }

    private double readOf(String path) {
        Dataset<Row> amounts = spark.read().schema("amount DOUBLE").parquet("s3a://made-up/orders" + path);
        return Plans.of(amounts).cost().bytesRead().value().doubleValue();
    }

    @Test
    void weightsMakePartitionsUneven(Tables tables) {
        tables.table("uneven")
                .columns("id BIGINT, region STRING")
                .partitionValues("region", "eu, us, NULL")
                .partitionWeights("region", "70, 20, 10")
                .size("10 GB")
                .declare();

        assertThat(read("SELECT * FROM uneven WHERE region = 'eu'")).isCloseTo(7 * GB, withinPercentage(1));
        assertThat(read("SELECT * FROM uneven WHERE region IS NOT NULL")).isCloseTo(9 * GB, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"month_number = 600, 30.4, true", "month_number = 600, 30.4, false", "weekday = 1, 52.1, true"})
    void dynamicPruningKeepsTheDaysOfTheOtherSideAndIsCountedOnce(String filter, double days, boolean adaptive) {
        spark.conf().set("spark.sql.adaptive.enabled", adaptive);
        Plan plan = plan("SELECT amount FROM orders JOIN calendar ON day = d WHERE " + filter);

        assertThat(plan.cost().rowsOf(plan.scans("orders").get(0)).value().doubleValue())
                .isCloseTo(days * ORDERS_A_DAY, withinPercentage(2));
        assertThat(plan.cost().rowsOf(plan.root()).value().doubleValue())
                .isCloseTo(days * ORDERS_A_DAY, withinPercentage(2));
    }

    @Test
    void aMonthOfWeeklySnapshotsIsFourOfThem(Tables tables) {
        String mondays = LocalDate.of(2025, 1, 6)
                .datesUntil(LocalDate.of(2026, 1, 1), Period.ofWeeks(1))
                .map(LocalDate::toString)
                .collect(Collectors.joining(", "));
        tables.table("stock")
                .columns("sku BIGINT, day DATE")
                .partitionValues("day", mondays)
                .size("52 GB")
                .declare();

        assertThat(read("SELECT sku FROM stock JOIN calendar ON day = d WHERE month_number = 600"))
                .isCloseTo(4.4 * GB, withinPercentage(5));
    }

    @Test
    void eachFileCostsItsFooter(Tables tables) {
        tables.table("crumbs")
                .columns("flag BOOLEAN, text STRING")
                .size("20 MB")
                .files(20_000)
                .declare();
        tables.table("loaf").columns("flag BOOLEAN, text STRING").size("20 MB").declare();

        assertThat(read("SELECT flag FROM crumbs")).isGreaterThan(10 * read("SELECT flag FROM loaf"));
        assertThat(work("SELECT * FROM crumbs")).isGreaterThan(10 * work("SELECT * FROM loaf"));
    }

    @Test
    void aFilterOnTheBucketKeyReadsOneBucket() {
        assertThat(read("SELECT * FROM visits WHERE user_id = 7")).isCloseTo(GB, withinPercentage(1));
        assertThat(read("SELECT * FROM visits WHERE seconds = 7")).isCloseTo(64 * GB, withinPercentage(1));
    }

    @Test
    void columnsAndFieldsCostTheirWidth() {
        assertThat(read("SELECT note FROM orders")).isGreaterThan(50 * read("SELECT status FROM orders"));
        assertThat(read("SELECT device FROM clicks")).isGreaterThan(5 * read("SELECT device.width FROM clicks"));
    }

    @Test
    void aDeclaredColumnSizeIsTakenAsItIs(Tables tables) {
        tables.loadSql("""
                CREATE TABLE sized (a INT, b INT) USING parquet TBLPROPERTIES ('planunit.size' = '10 GB',
                  'planunit.rows' = '3000000000', 'planunit.column.a' = 'size=1 GB', 'planunit.column.b' = 'size=9 GB')""");

        assertThat(read("SELECT a FROM sized")).isCloseTo(GB, withinPercentage(1));
    }

    @Test
    void textIsReadWhole() {
        assertThat(read("SELECT level FROM logs")).isEqualTo(10 * GB);
    }

    @Test
    void aStaleCatalogSizeChangesNothing(Tables tables) {
        tables.table("stale")
                .columns("id BIGINT")
                .size("500 GB")
                .catalogSize("1 MB")
                .declare();

        assertThat(read("SELECT * FROM stale")).isCloseTo(500 * GB, withinPercentage(0.1));
    }

    @Test
    void aLimitAtTheEndReadsOneTasksFiles() {
        assertThat(read("SELECT * FROM clicks LIMIT 10")).isCloseTo(GB / 8, withinPercentage(10));
        assertThat(read("SELECT * FROM clicks ORDER BY url LIMIT 10")).isCloseTo(5120 * GB, withinPercentage(1));
    }

    @Test
    void aLimitInsideAQueryStopsEachTaskEarly() {
        String write = "INSERT INTO stage SELECT order_id FROM clicks";

        assertThat(work(write)).isGreaterThan(10 * work(write + " LIMIT 1000"));
    }

    @Test
    void aPushedFilterMaySkipOnlyWhatItDrops() {
        Amount selective = PlanCost.of(plan(AMOUNTS + "amount < 300")).knownPart(Measure.BYTES_READ);
        Amount keepsAll = PlanCost.of(plan(AMOUNTS + "amount >= 0")).knownPart(Measure.BYTES_READ);

        assertThat(selective.likely()).isEqualTo(keepsAll.likely()).isEqualTo(keepsAll.low());
        assertThat(selective.low()).isLessThan(0.3 * selective.likely());
    }

    @Test
    void aGlobalSortReadsItsInputTwice() {
        assertThat(read("SELECT * FROM items ORDER BY qty")).isCloseTo(1000 * GB, withinPercentage(1));
    }

    @Test
    void aScanOfNoDeclaredPartitionIsUnknownAndSaysWhy() {
        Plan plan = plan("SELECT qty FROM items, orders WHERE day = '2026-03-03'");

        assertThat(plan.cost().bytesRead().whyUnknown())
                .isEqualTo("day = DATE '2026-03-03' selects none of the declared partitions of orders"
                        + " (day: 365 values from 2025-01-01 to 2025-12-31)");
        assertThat(plan.cost().rowsOf(plan.root()).isKnown()).isFalse();
        assertThat(plan.cost().rowsOf(plan.scans("items").get(0)).isKnown()).isTrue();
    }

    @Test
    void fixturesEmptyTablesAndTextsAreUnknown() {
        Dataset<Row> items = spark.table("items");

        assertThat(Plans.of(spark.range(10)).cost().work().whyUnknown()).contains("reads no declared table");
        assertThat(plan("SELECT * FROM stage").cost().work().whyUnknown())
                .isEqualTo("stage is declared with the size 0");
        assertThat(Plans.parse(items.queryExecution().executedPlan().toString()).cost())
                .hasToString("The cost is unknown, because a plan text does not show the sizes of its tables.");
    }

    @Test
    void rowsInTheCodeCountBesideADeclaredTable() {
        assertThat(rows("SELECT qty FROM items CROSS JOIN VALUES (1), (2), (3)"))
                .isCloseTo(3 * rows("SELECT qty FROM items"), withinPercentage(0.1));
    }
}
