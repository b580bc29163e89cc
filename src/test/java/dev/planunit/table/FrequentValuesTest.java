package dev.planunit.table;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.planunit.Plans;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution.Frequent;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.layout.DeclarationDigests;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.testing.OnDelta;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@SparkPlanTest
class FrequentValuesTest {
    private static final String TRIPS = """
            CREATE TABLE %s (status STRING, km DOUBLE, at TIMESTAMP, stops ARRAY<INT>, city STRING) %s
            PARTITIONED BY (city) TBLPROPERTIES (
              'planunit.size' = '1 GB',
              'planunit.partitions.city' = 'rome, oslo',
              'planunit.frequent.city' = 'rome=80%%',
              'planunit.frequent.STATUS' = 'done = 60 %%, ""=8.5%%, "?"=1%%, "a=1, ""b"" , today, c"=2%%, ?=3%%, ?=.05%%',
              'planunit.quantiles.km' = '0.1, 2.4, 2.4, 240',
              'planunit.frequent.at' = 'today-1 06:30:00=5%%',
              'planunit.quantiles.at' = '2020-01-01, today - 30, today 12:00:00',
              'planunit.column.stops' = 'avgElements=2.5')""";

    static Map<String, ColumnStats> statistics(SparkSession spark, String table) {
        ScanNode scan = (ScanNode) Plans.of(spark.table(table)).scans(table).get(0);
        return scan.selection().optional().orElseThrow().table().columns().stream()
                .collect(toMap(TableProfile.Column::name, TableProfile.Column::statistics));
    }

    static Map<String, Double> shares(ColumnStats column) {
        return column.distribution().frequent().stream()
                .collect(toMap(
                        entry -> entry.value().map(Value::toString).orElse("hidden"), Frequent::share, Double::sum));
    }

    private static void assertArrive(SparkSession spark, String name, String format, Clock clock) {
        Tables tables = Tables.of(spark).loadSql(TRIPS.formatted(name, format));
        LocalDate today = LocalDate.now(clock);

        Map<String, ColumnStats> columns = statistics(spark, name);

        assertThat(shares(columns.get("city"))).isEqualTo(Map.of("rome", 0.8));
        assertThat(shares(columns.get("status")))
                .isEqualTo(Map.of("done", 0.6, "", 0.085, "?", 0.01, "a=1, \"b\" , today, c", 0.02, "hidden", 0.0305));
        assertThat(columns.get("km").distribution().quantiles())
                .extracting(Value::number)
                .containsExactly(0.1, 2.4, 2.4, 240.0);
        assertThat(shares(columns.get("at"))).containsOnlyKeys(today.minusDays(1) + " 06:30:00");
        assertThat(columns.get("at").distribution().quantiles())
                .containsExactly(
                        new Value.Time(LocalDate.of(2020, 1, 1).atStartOfDay(), false),
                        new Value.Time(today.minusDays(30).atStartOfDay(), false),
                        new Value.Time(today.atTime(12, 0), false));
        assertThat(columns.get("stops").get(Statistic.AVERAGE_ELEMENTS, 0)).isEqualTo(2.5);
        assertThat(tables.export(name).ddl()).contains("done=60%", "?=3%, ?=0.05%", "avgElements=2.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"USING parquet", "USING orc", "USING json", "STORED AS SEQUENCEFILE"})
    void reachTheScansOfFiles(String format, SparkSession spark, Clock clock) {
        assertArrive(spark, "trips", format, clock);
    }

    @Test
    @EnabledIf("dev.planunit.job.Jobs#hasIceberg")
    void reachTheScansOfIceberg(SparkSession spark, Clock clock) {
        assertArrive(spark, "lake.db.trips", "USING iceberg", clock);
    }

    @Nested
    @OnDelta
    class Delta {
        @Test
        void reachItsScans(SparkSession spark, Clock clock) {
            assertArrive(spark, "trips", "USING delta", clock);
        }
    }

    @Test
    void sparksOptimizerDoesNotSeeThem(SparkSession spark, Tables tables) {
        tables.table("t")
                .columns("id INT, tags ARRAY<INT>")
                .size("1 GB")
                .rows(1000)
                .frequentValues("id", "0=50%")
                .quantiles("id", "0, 0, 9")
                .columnStatistics("tags", "avgElements=3")
                .declare();

        assertThat(spark.sessionState()
                        .catalog()
                        .externalCatalog()
                        .getTable("default", "t")
                        .stats()
                        .get()
                        .colStats()
                        .size())
                .isZero();
        assertThat(shares(statistics(spark, "t").get("id"))).isEqualTo(Map.of("0", 0.5));
    }

    @Test
    void sharesThatWereRoundedUpAreScaledToAllRows(SparkSession spark, Tables tables) {
        tables.table("t")
                .columns("paid BOOLEAN")
                .size("1 GB")
                .rows(1000)
                .columnStatistics("paid", "nullCount=100")
                .frequentValues("paid", "TRUE=45.5%, false=45.5%")
                .declare();

        assertThat(shares(statistics(spark, "t").get("paid")).get("true")).isCloseTo(0.45, within(1e-9));
    }

    @Test
    void refusesComplexColumnsAndEndlessLists(Tables tables) {
        String endless = String.join(
                ", ", IntStream.range(0, 5000).mapToObj(i -> i + "=0.001%").toList());
        TableBuilder table =
                tables.table("t").columns("id INT, tags ARRAY<INT>").size("1 GB");

        assertThatIllegalArgumentException()
                .isThrownBy(table.frequentValues("tags", "1=5%")::declare)
                .withMessageContaining("in 'planunit.frequent.tags', only numbers, strings");
        assertThatIllegalArgumentException()
                .isThrownBy(table.frequentValues("id", endless)::declare)
                .withMessageContaining("over the limit of 1,000 values");
    }

    @Test
    void belongToTheBasisOfTheirColumn() {
        String plain = DeclarationDigests.of(Map.of(), List.of("a"));
        String paid = digest("planunit.frequent.b", "paid=5%, \"a b\"=1%");

        assertThat(DeclarationDigests.differ(plain, paid)).isFalse();
        assertThat(digest("planunit.frequent.B", " paid = 5 %,\n\"a b\"=1%")).isEqualTo(paid);
        assertThat(List.of(
                        digest("planunit.frequent.b", "Paid=5%, \"a b\"=1%"),
                        digest("planunit.frequent.b", "paid=5%, \"ab\"=1%"),
                        digest("planunit.frequent.b", "paid=6%, \"a b\"=1%"),
                        digest("planunit.quantiles.b", "1, 2")))
                .allMatch(other -> DeclarationDigests.differ(paid, other));
    }

    private static String digest(String key, String value) {
        return DeclarationDigests.of(Map.of(key, value), List.of("a", "b"));
    }
}
