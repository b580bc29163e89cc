package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.planunit.DryRunOptions;
import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each job here first refreshes a small table, so that its dry run has a sound plan even without the main query. */
@Tag("spark")
@Tag("quick")
@SparkPlanTest
class SkippedWorkTest {
    private static final String SKIPPED = "Expected to check the whole job, but it may have skipped its work:";
    private static final String READY = "s3a://lake/landing/_READY";

    @TempDir
    static java.nio.file.Path folder;

    private SparkSession spark;

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadSql("""
                CREATE TABLE sales (amount DOUBLE, note STRING, day DATE) USING parquet PARTITIONED BY (day)
                LOCATION 's3a://lake/sales'
                TBLPROPERTIES ('planunit.size' = '200 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-31');
                CREATE TABLE shops (id BIGINT) USING parquet TBLPROPERTIES ('planunit.size' = '20 MB')""");
    }

    @BeforeEach
    void keep(SparkSession session) {
        spark = session;
    }

    @TestFactory
    Stream<DynamicTest> aTableThatIsNotFound() {
        return Stream.of(
                failsUntilConfirmed(
                        "existence of database raw",
                        caught(() -> spark.catalog().setCurrentDatabase("raw"))),
                failsUntilConfirmed(
                        "existence of catalog prod",
                        caught(() -> spark.catalog().setCurrentCatalog("prod"))),
                failsUntilConfirmed(
                        "existence of function tokenize",
                        guardedBy(() -> spark.catalog().functionExists("tokenize"))),
                failsUntilConfirmed(
                        "existence of late",
                        guardedBy(() -> spark.newSession().catalog().tableExists("late"))),
                failsUntilConfirmed(
                        "existence of late", guardedBy(() -> spark.catalog().tableExists("late"))),
                failsUntilConfirmed(
                        "existence of late", guardedBy(() -> spark.catalog().tableExists("default", "late"))),
                failsUntilConfirmed(
                        "existence of raw.late", guardedBy(() -> spark.catalog().tableExists("raw.late"))),
                failsUntilConfirmed(
                        "existence of database raw",
                        guardedBy(() -> spark.catalog().databaseExists("raw"))),
                failsUntilConfirmed("existence of late", caught(() -> load(sales().union(spark.table("late"))))),
                failsUntilConfirmed("existence of raw.late", caught(() -> load(spark.sql("SELECT * FROM raw.late")))),
                failsUntilConfirmed("existence of late", caught(() -> spark.sql("DESCRIBE TABLE late"))),
                failsUntilConfirmed(
                        "existence of late", caught(() -> spark.catalog().getTable("late"))),
                failsUntilConfirmed(
                        "existence of late", caught(() -> sales().write().insertInto("late"))),
                failsUntilConfirmed(
                        "existence of rows of SHOW TABLES",
                        guardedBy(() -> !spark.sql("SHOW TABLES LIKE 'late'").isEmpty())),
                failsUntilConfirmed(
                        "existence of late",
                        guardedBy(() -> CompletableFuture.supplyAsync(
                                        () -> spark.catalog().tableExists("late"))
                                .join())));
    }

    @TestFactory
    Stream<DynamicTest> aPathThatIsNotFound() {
        String day = "s3a://lake/sales/day=2026-06-01";
        String glob = "s3a://lake/landing/*.csv";
        String local = "file:" + folder + "/landing";
        return Stream.of(
                failsUntilConfirmed("existence of " + READY, guardedBy(() -> exists(READY))),
                failsUntilConfirmed("existence of " + day, guardedBy(() -> exists(day))),
                failsUntilConfirmed("existence of " + local, guardedBy(() -> exists(local))),
                failsUntilConfirmed("existence of " + glob, guardedBy(() -> matches(glob))),
                failsUntilConfirmed("existence of " + local + "*", guardedBy(() -> matches(local + "*"))),
                failsUntilConfirmed(
                        "existence of " + READY, caught(() -> files(READY).getFileStatus(new Path(READY)))),
                failsUntilConfirmed(
                        "existence of " + READY, caught(() -> files(READY).open(new Path(READY)))),
                failsUntilConfirmed(
                        "existence of " + day, caught(() -> files(day).listStatus(new Path(day)))),
                failsUntilConfirmed(
                        "existence of " + local,
                        guardedBy(() -> FileContext.getFileContext().util().exists(new Path(local)))),
                failsUntilConfirmed(
                        "existence of " + day, caught(() -> load(spark.read().parquet(day)))),
                failsUntilConfirmed(
                        "existence of " + glob, caught(() -> load(spark.read().csv(glob)))),
                failsUntilConfirmed(
                        "existence of " + local, caught(() -> load(spark.read().json(local)))),
                failsUntilConfirmed(
                        "existence of " + day, caught(() -> load(spark.sql("SELECT * FROM parquet.`" + day + "`")))));
    }

    @TestFactory
    Stream<DynamicTest> aMadeUpValueThatNoWriteFollows() {
        return Stream.of(
                failsUntilConfirmed(
                        "count of shops", () -> loadIfEmpty(spark.table("shops").count())),
                failsUntilConfirmed(
                        "count of shops",
                        () -> Optional.of(spark.table("shops").count())
                                .filter(rows -> rows == 0)
                                .ifPresent(rows -> load(sales()))),
                failsUntilConfirmed("isEmpty of sales", guardedBy(() -> sales().isEmpty())),
                failsUntilConfirmed(
                        "existence of shops", guardedBy(() -> !spark.catalog().tableExists("shops"))));
    }

    @TestFactory
    Stream<DynamicTest> anyOtherErrorThatTheJobSwallows() {
        return Stream.of(
                swallows("amont", () -> load(sales().select("amont"))),
                swallows("UNRESOLVED_COLUMN", () -> load(sales().select(sales().col("amont")))),
                swallows("PARSE_SYNTAX_ERROR", () -> spark.sql("INSERT INTO result SELEC 1")),
                swallows("PARSE_SYNTAX_ERROR", () -> load(sales().where("amount >"))),
                swallows("UNSUPPORTED_DATATYPE", () -> StructType.fromDDL("id BIGINTT")),
                swallows("amont", () -> {
                    SparkSession own = spark.newSession();
                    load(own.table("sales").select("amont"));
                }),
                swallows("tokenize", () -> load(sales().selectExpr("tokenize(note)"))),
                swallows("columns", () -> load(sales().union(spark.table("shops")))),
                swallows("shops", () -> sales().write().insertInto("shops")),
                swallows("ALREADY_EXISTS", () -> sales().write().saveAsTable("shops")),
                swallows("", () -> sales().write().format("snowflake").save()),
                swallows("", () -> load(spark.read().format("snowflake").load())),
                swallows("", () -> load(spark.read().jdbc("jdbc:h2:mem:empty", "absent", new Properties()))));
    }

    @TestFactory
    Stream<DynamicTest> jobsThatSkipNothingPass() {
        String out = "s3a://lake/out";
        return Stream.of(
                passes("a count before the write", guardedBy(() -> sales().count() > 0)),
                passes("a table that is there", guardedBy(() -> spark.catalog().tableExists("sales"))),
                passes("a folder that is there", guardedBy(() -> exists("s3a://lake/sales/day=2025-03-02"))),
                passes("a glob that matches", guardedBy(() -> matches("s3a://lake/sales/day=2025-03-*"))),
                passes(
                        "a missing table that it creates",
                        guardedBy(() -> !spark.catalog().tableExists("result"))),
                passes("a missing table that it creates and drops", () -> {
                    guardedBy(() -> !spark.catalog().tableExists("result")).run();
                    spark.sql("DROP TABLE result");
                }),
                passes("a missing database that it creates", () -> {
                    if (!spark.catalog().databaseExists("marts")) {
                        spark.sql("CREATE DATABASE marts");
                    }
                    load(sales());
                }),
                passes("a failed read of what it then writes", () -> {
                    caught(() -> spark.read().parquet(out)).run();
                    caught(() -> spark.table("result")).run();
                    sales().write().parquet(out);
                    load(sales());
                }),
                passes("an output that it clears first", () -> {
                    if (exists(out)) {
                        files(out).delete(new Path(out), true);
                    }
                    sales().write().parquet(out);
                    load(spark.read().parquet(out));
                }),
                passes("a session of its own", () -> {
                    sales().write().parquet(out);
                    SparkSession own = spark.newSession();
                    own.read().parquet(out).createTempView("fresh");
                    if (own.catalog().tableExists("fresh")) {
                        load(own.table("fresh"));
                    }
                }),
                passes("names that Spark first tries as a catalog's", () -> {
                    sales().write().saveAsTable("default.result");
                    sales().write().insertInto("default.result");
                    spark.read()
                            .table("default.result")
                            .writeTo("default.other")
                            .using("parquet")
                            .create();
                }),
                passes("files that hold their partition column", () -> {
                    Files.writeString(
                            Files.createDirectories(folder.resolve("both/day=1"))
                                    .resolve("a.json"),
                            "{\"day\": 1, \"id\": 2}");
                    load(spark.read().json(folder + "/both"));
                }),
                passes("a lock file", () -> {
                    if (!exists(READY)) {
                        files(READY).create(new Path(READY)).close();
                        load(sales());
                        files(READY).delete(new Path(READY), false);
                    }
                }),
                passes("a look at what it wrote", () -> {
                    load(sales());
                    assertThat(spark.catalog().tableExists("result")).isTrue();
                    spark.table("result").show();
                }),
                passes("statements that allow for what is missing", () -> {
                    spark.sql("DROP TABLE IF EXISTS scratch");
                    spark.sql("DROP VIEW IF EXISTS scratch");
                    spark.catalog().dropTempView("scratch");
                    spark.sql("CREATE TABLE IF NOT EXISTS shops (id BIGINT) USING parquet");
                    files(out).delete(new Path(out), true);
                    files(out).mkdirs(new Path(out));
                    load(sales());
                }),
                passes(
                        "errors that Spark catches itself",
                        () -> load(sales().drop("absent")
                                .withColumnRenamed("gone", "here")
                                .withColumn(
                                        "a",
                                        from_json(col("note"), "a INT", Map.of())
                                                .getField("a"))
                                .withColumn("b", from_json(col("note"), lit("array<int>")))
                                .withColumn("c", expr("try_cast(note AS INT)"))
                                .na()
                                .fill(0)
                                .groupBy("day")
                                .agg(sum("amount").as("total"))
                                .orderBy(sum("amount")))));
    }

    @Test
    void theFailurePrintsTheLineThatConfirms() {
        JobPlans plans = dryRun(DryRunOptions.defaults(), () -> {
            guardedBy(() -> exists(READY)).run();
            loadIfEmpty(spark.table("shops").count());
        });

        assertThat(plans.madeUpAnswers())
                .containsExactly("existence of s3a://lake/landing/_READY = false", "count of shops = 5242770");
        assertThat(catchThrowable(() -> assertThatJob(plans).hasWrite("dim_shops"))
                        .getMessage()
                        .replaceAll("SkippedWorkTest.java:\\d+", "Nightly.java:21"))
                .isEqualTo("""
                Expected to check the whole job, but it may have skipped its work:
                  at Nightly.java:21, it found no s3a://lake/landing/_READY, and did not create it
                  at Nightly.java:21, it was told count of shops = 5242770, and no write followed

                Declare what production has, or give the job production's answer with DryRunOptions.withAnswer. If the job skips nothing there, run it with:
                  DryRunOptions.defaults().confirming("existence of s3a://lake/landing/_READY").confirming("count of shops")""");
    }

    @Test
    void theTestCanSayWhatProductionWouldAnswer() {
        DryRunOptions none = DryRunOptions.defaults();

        JobPlans marked = dryRun(none.withAnswer("existence of " + READY, true), guardedBy(() -> exists(READY)));
        JobPlans empty = dryRun(
                none.withAnswer("count of shops", 0),
                () -> loadIfEmpty(spark.table("shops").count()));

        assertThatJob(marked).hasWrite("result");
        assertThatJob(empty).hasWrite("result");
        assertThat(marked.madeUpAnswers()).isEmpty();
        assertThat(marked.fileChanges()).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> dryRun(
                        none.withAnswer("existence of late", true),
                        () -> spark.catalog().tableExists("late")))
                .withMessageContaining("Declare the table");
    }

    @Test
    void aConfirmationCoversOnlyItsQuestion() {
        DryRunOptions confirmed = DryRunOptions.defaults().confirming("existence of late");

        JobPlans plans = dryRun(confirmed, guardedBy(() -> spark.catalog().tableExists("late") || exists(READY)));

        assertThatThrownBy(() -> assertThatJob(plans).readsAtMost("1 GB"))
                .hasMessageContaining("it found no " + READY)
                .hasMessageNotContaining("it found no late");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> dryRun(confirmed, () -> exists(READY)))
                .withMessage("The test confirms \"existence of late\", which the job never asked for."
                        + " It asked for \"existence of s3a://lake/landing/_READY\".");
    }

    @Test
    void theFailureNamesEachTableAndEachPlace() {
        JobPlans plans = dryRun(DryRunOptions.defaults(), () -> {
            spark.catalog().tableExists("sales");
            spark.catalog().tableExists("shops");
        });
        JobPlans counts = dryRun(DryRunOptions.defaults(), () -> {
            loadIfEmpty(sales().where("amount > 0").count());
            sales().count();
        });

        assertThatThrownBy(() -> assertThatJob(plans).readsAtMost("1 GB"))
                .hasMessageEndingWith(".confirming(\"existence of sales\").confirming(\"existence of shops\")");
        assertThatThrownBy(() -> assertThatJob(counts).readsAtMost("1 GB"))
                .hasMessageFindingMatch("told count of sales.*\n.*told count of sales")
                .hasMessageEndingWith("defaults().confirming(\"count of sales\")");
    }

    @Test
    void aQuestionDoesNotMoveWithTheDeclaredSizes(Tables tables) {
        Plans.Job share = () -> {
            long total = spark.table("visits").count();
            spark.table("visits").agg(sum("id").divide(total)).first();
        };
        DryRunOptions confirmed =
                DryRunOptions.defaults().confirming("count of visits").confirming("(sum(id) / ?) of visits");

        for (String size : List.of("1 GB", "7 TB")) {
            spark.sql("DROP TABLE IF EXISTS visits");
            tables.table("visits").columns("id BIGINT").size(size).declare();

            assertThatJob(dryRun(confirmed, share)).hasWrite("dim_shops");
        }
    }

    private DynamicTest failsUntilConfirmed(String question, Plans.Job main) {
        return dynamicTest(question, () -> {
            JobPlans plans = dryRun(DryRunOptions.defaults(), main);

            assertThatThrownBy(() -> assertThatJob(plans).readsAtMost("1 TB"))
                    .hasMessageStartingWith(SKIPPED)
                    .hasMessageEndingWith("DryRunOptions.defaults().confirming(\"" + question + "\")");
            assertThatJob(dryRun(DryRunOptions.defaults().confirming(question), main))
                    .readsAtMost("1 TB");
        });
    }

    private DynamicTest swallows(String error, Plans.Job main) {
        return dynamicTest(error + " is swallowed", () -> {
            JobPlans plans = dryRun(DryRunOptions.defaults(), () -> {
                caught(main).run();
                spark.range(1).write().saveAsTable("audit");
            });

            assertThatThrownBy(() -> assertThatJob(plans).readsAtMost("1 TB"))
                    .hasMessageStartingWith(SKIPPED)
                    .hasMessageContaining("it went on after the error")
                    .hasMessageContaining(error);
        });
    }

    private DynamicTest passes(String name, Plans.Job main) {
        return dynamicTest(
                name,
                () -> assertThatJob(dryRun(DryRunOptions.defaults(), main)).hasWrite("result"));
    }

    private JobPlans dryRun(DryRunOptions options, Plans.Job main) {
        return Plans.dryRun(spark, options, () -> {
            spark.table("shops").write().saveAsTable("dim_shops");
            main.run();
        });
    }

    private Plans.Job guardedBy(Callable<Boolean> guard) {
        return () -> {
            if (guard.call()) {
                load(sales());
            }
        };
    }

    private static Plans.Job caught(Plans.Job step) {
        return () -> assertThat(catchThrowable(step::run)).isInstanceOf(Exception.class);
    }

    private void loadIfEmpty(long rows) {
        if (rows == 0) {
            load(sales());
        }
    }

    private static void load(Dataset<Row> rows) {
        rows.write().mode("overwrite").saveAsTable("result");
    }

    private Dataset<Row> sales() {
        return spark.table("sales");
    }

    private boolean exists(String path) throws IOException {
        return files(path).exists(new Path(path));
    }

    private boolean matches(String glob) throws IOException {
        return Optional.ofNullable(files(glob).globStatus(new Path(glob)))
                .filter(found -> found.length > 0)
                .isPresent();
    }

    private FileSystem files(String path) throws IOException {
        return new Path(path).getFileSystem(spark.sparkContext().hadoopConfiguration());
    }
}
