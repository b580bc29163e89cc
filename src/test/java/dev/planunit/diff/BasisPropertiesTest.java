package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.table.Tables;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for snapshots over queries, edits, declarations and the machine's dates. */
@Tag("spark")
@SparkPlanTest
class BasisPropertiesTest {
    private static final String TODAY = "2026-12-31";
    private static final int ROUNDS = Boolean.getBoolean("all.rounds") ? 200 : 15;

    private static final List<String> WINDOWS = List.of(
            "day > current_date() - 7",
            "day >= trunc(current_date(), 'MM')",
            "day >= trunc(current_date(), 'QUARTER')",
            "day BETWEEN add_months(current_date(), -1) AND current_date() - 1",
            "day IN (current_date() - 1, current_date() - 8)",
            "day = '2026-11-05'");

    /** Each has places for more columns and for a window. */
    private static final List<String> QUERIES = List.of(
            "SELECT id %s FROM orders WHERE %s DISTRIBUTE BY id",
            "SELECT DISTINCT country %s FROM orders JOIN customers USING (id) WHERE %s AND amount > 5",
            "INSERT INTO totals SELECT count(*) FROM (SELECT DISTINCT id %s FROM orders WHERE %s)");

    private record Commit(String query, String columns, String window, int gigabytes, int ids, String today) {
        Commit edited(Random random) {
            return switch (random.nextInt(4)) {
                case 0 -> new Commit(query, ", note", window, gigabytes, ids, today);
                case 1 -> new Commit(query, ", sha2(repeat(note, 99), 512)", window, gigabytes, ids, today);
                case 2 -> new Commit(query, columns, "day >= trunc(current_date(), 'YEAR')", gigabytes, ids, today);
                default -> new Commit(query, columns, window + " AND id <> " + random.nextInt(), gigabytes, ids, today);
            };
        }

        Commit rebased(Random random) {
            return switch (random.nextInt(4)) {
                case 0 -> new Commit(query, columns, window, gigabytes + 1, ids, today);
                case 1 -> new Commit(query, columns, window, gigabytes / 4, ids, today);
                case 2 -> new Commit(query, columns, window, gigabytes, ids * 2, today);
                default -> new Commit(query, columns, window, gigabytes, ids, "2027-0" + random.nextInt(1, 9) + "-09");
            };
        }

        Commit withWindow(String other) {
            return new Commit(query, columns, other, gigabytes, ids, today);
        }
    }

    private final Random random = new Random(24);
    private final SparkSession spark;

    BasisPropertiesTest(SparkSession spark) {
        this.spark = spark;
    }

    @Test
    void noEditPassesBecauseTheBasisChangedWithIt() {
        for (int i = 0; i < ROUNDS; i++) {
            Commit commit = anyCommit();
            Commit rebased = commit.rebased(random);
            String snapshot = outline(commit, anyDate());

            assertThat(diff(snapshot, rebased.edited(random)).changes())
                    .as("%s", rebased)
                    .singleElement()
                    .returns(Verdict.INCONCLUSIVE, Change::verdict)
                    .asString()
                    .contains("the costs cannot be compared");
            assertThat(diff(snapshot, rebased).changes())
                    .as("%s", rebased)
                    .singleElement()
                    .returns(Verdict.INCONCLUSIVE, Change::verdict)
                    .asString()
                    .contains("out of date");
        }
    }

    @Test
    void aCommitGivesTheSameResultOnAnyDate() {
        List<Verdict> verdicts = new ArrayList<>();
        for (int i = 0; i < ROUNDS; i++) {
            Commit commit = anyCommit();
            Commit edited = commit.edited(random);
            LocalDate taken = anyDate();
            String snapshot = outline(commit, taken);
            PlanDiff sameDay = PlanDiff.betweenOutlines(snapshot, outline(edited, taken));

            assertThat(diff(snapshot, commit).changes()).as("%s", commit).isEmpty();
            assertThat(diff(snapshot, edited).changes()).as("%s", edited).isEqualTo(sameDay.changes());
            verdicts.add(sameDay.verdict());
        }
        assertThat(verdicts).contains(Verdict.WORSE, Verdict.NEUTRAL);
    }

    @Test
    void aJobOnTheMachinesClockNeverPassesBySlidingOffTheDeclaredDays() {
        for (int i = 0; i < ROUNDS; i++) {
            Commit commit = anyCommit().withWindow(WINDOWS.get(i % 5));
            LocalDate taken = LocalDate.parse(TODAY).minusDays(random.nextInt(20));
            LocalDate later = taken.plusDays(1 + random.nextInt(i % 2 == 0 ? 30 : 400));
            UnaryOperator<String> before = text -> text.replace("current_date()", "DATE'" + taken + "'");
            UnaryOperator<String> after = text -> text.replace("current_date()", "DATE'" + later + "'");
            String snapshot = outline(commit.withWindow(before.apply(commit.window)), taken);
            String actual = outline(commit.withWindow(after.apply(commit.window)), later);

            PlanDiff diff = PlanDiff.betweenOutlines(snapshot, actual);

            if (diff.regressions().isEmpty()) {
                assertThat(selectedDays(actual))
                        .as("%s from %s to %s", commit, taken, later)
                        .isGreaterThanOrEqualTo(selectedDays(snapshot));
            } else if (diff.verdict() == Verdict.INCONCLUSIVE) {
                assertThat(diff.toString()).contains("Clock");
            }
        }
    }

    @Test
    void withNowARollingWindowHoldsStillAndMonthToDateAdvisesAFixedDay() {
        spark.conf().set("spark.sql.session.timeZone", "+14:00");
        Commit rolling = new Commit(QUERIES.get(0), "", WINDOWS.get(0), 4000, 1000, "now");
        LocalDate east = LocalDate.now(ZoneOffset.ofHours(14));
        String snapshot = outline(rolling, east);
        String month = outline(rolling.withWindow("day >= current_date() - 9"), east);
        spark.conf().set("spark.sql.session.timeZone", "-12:00");
        LocalDate west = LocalDate.now(ZoneOffset.ofHours(-12));

        assertThat(PlanDiff.betweenOutlines(snapshot, outline(rolling, west)).changes())
                .isEmpty();
        // A start that stays while the date moves is what month-to-date gives on all days but the first.
        String sameStart = outline(rolling.withWindow("day >= '" + east.minusDays(9) + "'"), west);
        assertThat(PlanDiff.betweenOutlines(month, sameStart).toString()).contains("planunit.today to a fixed day");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7 | 300 | SELECT a.note FROM orders a JOIN orders b USING (id) WHERE a.day > current_date() - %s AND b.day > current_date() - %s
            7 | 300 | SELECT note FROM orders WHERE day > current_date() - %s UNION SELECT string(id) FROM orders WHERE day > current_date() - %s
            o | c   | SELECT hash(%s.id), %s.id FROM orders o JOIN customers c ON o.id > c.id
            """)
    void swappingTwoPartsOfAQueryIsAnEdit(String one, String other, String query) {
        declare(spark, 4000, 1000);
        String snapshot = Plans.ofSql(spark, query.formatted(one, other)).outline();
        declare(spark, 4040, 1000);

        assertThat(afterRebasing(
                        snapshot,
                        Plans.ofSql(spark, query.formatted(one, other)).outline()))
                .contains("out of date");
        assertThat(afterRebasing(
                        snapshot,
                        Plans.ofSql(spark, query.formatted(other, one)).outline()))
                .contains("the plan differs");
    }

    @Test
    void anEditOfAStepThatReadsNoDeclaredTableIsAnEditOfItsJob() {
        declare(spark, 4000, 1000);
        String snapshot = afterCheckpoint(rows -> rows);
        declare(spark, 4040, 1000);

        assertThat(afterRebasing(snapshot, afterCheckpoint(rows -> rows))).contains("out of date");
        assertThat(afterRebasing(snapshot, afterCheckpoint(rows -> rows.coalesce(1))))
                .contains("the plan differs");
    }

    private String afterCheckpoint(UnaryOperator<Dataset<Row>> step) {
        return JobOutline.of(Plans.dryRun(
                spark,
                () -> step.apply(spark.table("orders").localCheckpoint())
                        .write()
                        .parquet("s3a://lake/out")));
    }

    private static String afterRebasing(String snapshot, String actual) {
        return PlanDiff.betweenOutlines(snapshot, actual).toString();
    }

    @Test
    void anAddedColumnIsAnEditAndNoNewBasis() {
        Commit commit = anyCommit();
        String snapshot = outline(commit, anyDate());
        Tables.of(spark).loadSql("ALTER TABLE orders ADD COLUMNS (coupon INT)");

        String actual =
                Plans.ofSql(spark, commit.query.formatted("", commit.window)).outline();

        assertThat(PlanDiff.betweenOutlines(snapshot, actual).regressions()).isEmpty();
    }

    @Test
    @Tag("slow")
    void theOutlineIsTheSameInAnotherJvmFolderAndTimeZone(@TempDir Path folder) throws IOException {
        List<String> outlines = new ArrayList<>();
        for (String zone : List.of("Asia/Tokyo", "America/Lima")) {
            Path directory = Files.createDirectories(folder.resolve(zone));
            List<String> flags = new ArrayList<>(ChildJvm.OPENS);
            flags.add("-Duser.timezone=" + zone);
            String output = ChildJvm.output(directory, flags, Printer.class);
            assertThat(output).contains("; query ");
            outlines.add(output.substring(output.indexOf("planunit outline"), output.indexOf("THE END")));
        }
        assertThat(outlines.get(0)).isEqualTo(outlines.get(1));
    }

    /** Prints the outline of a job that is full of what differs between two runs. */
    static final class Printer {
        private Printer() {}

        public static void main(String[] none) throws IOException {
            SparkSession spark = PlanSessions.create();
            declare(spark, 4000, 1000);
            spark.udf().register("clean", (UDF1<String, String>) text -> text, DataTypes.StringType);
            Path file =
                    Files.writeString(Path.of("rates.csv"), "id,rate\n1,2\n").toAbsolutePath();
            spark.read().option("header", true).csv(file.toString()).createOrReplaceTempView("rates");
            String query = "SELECT uuid() u, rand() r, shuffle(array(id)) s, clean(note) c, '%s' run, now() t, rate,"
                    + " transform(array(id), x -> x + 1) l, (SELECT max(id) FROM customers) m,"
                    + " rank() OVER (PARTITION BY id ORDER BY amount) k FROM orders TABLESAMPLE (50 PERCENT)"
                    + " JOIN rates USING (id) WHERE day > now() - INTERVAL 7 DAYS";
            Path out = file.resolveSibling("out");
            System.out.println(JobOutline.of(Plans.dryRun(
                            spark,
                            () -> spark.sql(query.formatted(UUID.randomUUID()))
                                    .write()
                                    .parquet(out.toString())))
                    + "THE END");
            spark.stop();
        }
    }

    private Commit anyCommit() {
        return new Commit(
                QUERIES.get(random.nextInt(QUERIES.size())),
                "",
                WINDOWS.get(random.nextInt(WINDOWS.size())),
                random.nextInt(20_000, 40_000),
                random.nextInt(1_000_000, 90_000_000),
                TODAY);
    }

    private LocalDate anyDate() {
        return LocalDate.of(2026, 1, 1).plusDays(random.nextInt(1500));
    }

    private PlanDiff diff(String snapshot, Commit commit) {
        return PlanDiff.betweenOutlines(snapshot, outline(commit, anyDate()));
    }

    private String outline(Commit commit, LocalDate machineDate) {
        Settings settings = Settings.of(Map.of(Settings.TODAY, commit.today));
        CurrentTest.Binding binding =
                new CurrentTest(settings, "Job", "test", new CurrentTest.Execution("id", 0)).bind();
        try (binding) {
            declare(spark, commit.gigabytes, commit.ids);
            return Outliner.on(machineDate, Plans.ofSql(spark, commit.query.formatted(commit.columns, commit.window)))
                    .toString();
        }
    }

    private static void declare(SparkSession spark, int gigabytes, int ids) {
        Tables.of(spark).loadSql("""
                CREATE OR REPLACE TABLE orders (id BIGINT, amount DOUBLE, note STRING, day DATE) USING parquet
                PARTITIONED BY (day) TBLPROPERTIES ('planunit.size' = '%d GB',
                'planunit.partitions.day' = 'today-399..today', 'planunit.column.id' = 'distinctCount=%d');
                CREATE OR REPLACE TABLE customers (id BIGINT, country STRING) USING parquet
                TBLPROPERTIES ('planunit.size' = '9 GB');
                CREATE OR REPLACE TABLE totals (n BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '1 MB')
                """.formatted(gigabytes, ids));
    }

    private static int selectedDays(String outline) {
        return Integer.parseInt(outline.replaceFirst("(?s).*selects: (\\d+) of 400 days.*", "$1"));
    }
}
