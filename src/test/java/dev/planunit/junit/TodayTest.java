package dev.planunit.junit;

import static dev.planunit.PlanAssertions.assertThatJob;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("spark")
@Tag("quick")
@SparkPlanTest
class TodayTest {
    private static final String IDS = "SELECT id FROM visits WHERE ";

    private static String size;
    private static String filter;
    private static LocalDate clockDate;

    @TempDir
    Path folder;

    @SparkPlanTest
    static class Visits {
        @Test
        void job(SparkSession spark, Tables tables, Clock clock) {
            clockDate = LocalDate.now(clock);
            declare(tables);
            assertThatJob(Plans.dryRun(
                            spark, () -> spark.sql(IDS + filter).write().parquet("s3a://lake/out")))
                    .isNoWorseThanSnapshot();
        }
    }

    @BeforeEach
    void startWithAWeek() {
        size = "4 TB";
        filter = "day > current_date() - 7";
    }

    private static void declare(Tables tables) {
        tables.table("visits")
                .columns("id BIGINT, day DATE")
                .partitionValues("day", "today-399..today")
                .size(size)
                .replace();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            day >= trunc(current_date(), 'WEEK') | 4
            day >= trunc(current_date, 'MM') | 31
            day >= date_trunc('QUARTER', now()) | 92
            year(day) = year(current_timestamp()) | 365
            day >= to_date(localtimestamp()) - INTERVAL 2 DAYS | 3
            day >= to_date(from_unixtime(unix_timestamp())) | 1
            day >= DATE 'yesterday' | 2
            day >= 'yesterday' | 2
            day >= CAST('today' AS DATE) | 1
            day >= to_date('yesterday') | 2
            day > to_timestamp('now') - INTERVAL 7 DAYS | 7
            id IN (SELECT id FROM visits WHERE day > current_date() - 9) AND day = '2026-01-01' | 9
            """)
    void aPlanIsForTheLastDayOf2026(String condition, int days, SparkSession spark, Tables tables) {
        declare(tables);
        String selection = "selects: " + days + " of 400 days";

        assertThat(Plans.of(spark.sql(IDS + condition)).outline()).contains(selection);
        assertThat(Plans.ofSql(spark, "CREATE TABLE out USING parquet AS " + IDS + condition)
                        .outline())
                .contains(selection);
    }

    @Test
    void soIsACacheThatItReads(SparkSession spark, Tables tables) {
        declare(tables);
        Dataset<Row> week = spark.table("visits")
                .where(functions.col("day").gt(functions.date_sub(functions.current_date(), 7)))
                .cache();

        assertThat(Plans.of(week.groupBy("id").count()).outline()).contains("Cache", "selects: 7 of 400 days");
    }

    @Test
    void aLoadTimeFromTheMachinesClockLeavesTheOutlineAlone(SparkSession spark, Tables tables) {
        declare(tables);
        Supplier<String> outline =
                () -> Plans.of(spark.table("visits").withColumn("loaded", functions.lit(Instant.now())))
                        .outline();

        assertThat(outline.get()).isEqualTo(outline.get());
    }

    @Test
    void aDryRunAnswersWithThatDayAndARealRunWithTheRealOne(SparkSession spark, Tables tables, Clock clock) {
        declare(tables);
        List<String> answers = new ArrayList<>();
        Dataset<Row> date = spark.sql("SELECT string(current_date())");
        LocalDate before = LocalDate.now(ZoneId.of(spark.conf().get("spark.sql.session.timeZone")));

        Plans.dryRun(spark, () -> {
            answers.add(spark.sql("SELECT string(current_date())").first().getString(0));
            answers.add(spark.sql("SELECT string(max(day)) FROM visits WHERE day < current_date()")
                    .first()
                    .getString(0));
        });
        assertThat(Plans.of(date).outline()).contains("Input one-row");

        assertThat(answers).containsExactly("2026-12-31", "2026-12-30");
        assertThat(LocalDate.now(clock)).isEqualTo("2026-12-31");
        assertThat(LocalDate.parse(date.first().getString(0))).isBetween(before, before.plusDays(1));
    }

    @Test
    void anotherDayIsAnotherBasisAndNowIsNone() {
        Engine engine = new Engine(folder);
        engine.with("planunit.update", "new").passes(1, Visits.class);

        engine.with("planunit.today", "2030-03-03");
        assertThat(engine.failure(Visits.class)).hasMessageContainingAll("out of date: planunit.today changed");
        assertThat(clockDate).isEqualTo("2030-03-03");

        engine.with("planunit.today", "NOW").with("planunit.update", "cost").passes(1, Visits.class);
        assertThat(clockDate)
                .isBetween(LocalDate.now(Clock.systemUTC()).minusDays(1), LocalDate.now(Clock.systemUTC()));
        engine.with("planunit.update", "false").passes(1, Visits.class);
    }

    @Test
    void anEditWithANewDeclarationIsJudgedInTwoSteps() {
        Engine engine = new Engine(folder);
        engine.with("planunit.update", "new").passes(1, Visits.class);
        engine.with("planunit.update", "cost");

        size = "8 TB";
        filter = "day > current_date() - 8";
        assertThat(engine.failure(Visits.class))
                .hasMessageContainingAll(
                        "the declaration of visits changed", "on the old basis", "on the old declarations");

        size = "4 TB";
        engine.passes(1, Visits.class);
        size = "8 TB";
        assertThat(engine.printed(1, Visits.class)).containsPattern("(?s)renewed the figures.*grew most.*job");

        filter = "day > current_date() - 80";
        assertThat(engine.failure(Visits.class)).hasMessageContaining("visits is read for 80 days instead of 8");
    }
}
