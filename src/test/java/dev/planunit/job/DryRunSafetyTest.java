package dev.planunit.job;

import static dev.planunit.job.Jobs.everything;
import static dev.planunit.job.Jobs.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcUtils;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

/** Dry runs on real tables. After each test, the catalog and every file must be as they were. */
@Tag("spark")
@Tag("quick")
@SparkPlanTest
class DryRunSafetyTest {
    @TempDir
    static Path folder;

    private Map<String, String> before;

    private static Dataset<Row> rows(SparkSession spark) {
        return spark.range(0, 4, 1, 1).selectExpr("id", "id % 2 AS day");
    }

    private static String files() {
        return folder.resolve("files").toString();
    }

    @BeforeAll
    static void createRealData(SparkSession spark) {
        spark.sql("CREATE DATABASE sales");
        rows(spark).write().format("csv").partitionBy("day").saveAsTable("sales.orders");
        rows(spark).write().csv(files());
        spark.sql("CREATE TABLE outside (id BIGINT, day BIGINT) USING csv LOCATION '"
                + folder.resolve("files").toUri() + "'");
    }

    @BeforeEach
    void remember(SparkSession spark) {
        before = everything(spark, folder);
    }

    @AfterEach
    void nothingHasChanged(SparkSession spark) {
        assertThat(everything(spark, folder)).isEqualTo(before);
    }

    @Test
    void overwritesAndAppends(SparkSession spark) {
        List<Plan> plans = Plans.dryRun(spark, () -> {
            rows(spark).write().insertInto("sales.orders");
            rows(spark).write().mode("overwrite").insertInto("sales.orders");
            rows(spark).write().mode("overwrite").saveAsTable("sales.orders");
            rows(spark).write().mode("overwrite").saveAsTable("outside");
            rows(spark).write().mode("append").csv(files());
            rows(spark).write().mode("overwrite").csv(files());
            spark.sql("CREATE TABLE copied USING parquet AS SELECT * FROM sales.orders");
            spark.sql("INSERT OVERWRITE DIRECTORY '" + folder.toUri() + "' USING csv SELECT 1");
        });

        assertThat(plans).hasSize(8);
        assertThat(spark.table("sales.orders").collectAsList()).hasSize(4);
    }

    @Test
    void statementsThatDropAndAlter(SparkSession spark) {
        List<Plan> plans = Plans.dryRun(
                spark,
                () -> List.of(
                                "TRUNCATE TABLE sales.orders",
                                "ALTER TABLE sales.orders DROP PARTITION (day = 1)",
                                "ALTER TABLE sales.orders ADD PARTITION (day = 7)",
                                "ALTER TABLE sales.orders ADD COLUMNS (note STRING)",
                                "ALTER TABLE sales.orders SET TBLPROPERTIES ('a' = 'b')",
                                "ANALYZE TABLE sales.orders COMPUTE STATISTICS",
                                "MSCK REPAIR TABLE sales.orders",
                                "ALTER TABLE sales.orders RENAME TO sales.old",
                                "DROP TABLE sales.old PURGE",
                                "CREATE TABLE sales.orders (id BIGINT) USING parquet",
                                "CREATE TABLE sales.similar LIKE outside",
                                "DROP TABLE outside",
                                "DROP DATABASE sales CASCADE",
                                "CREATE DATABASE sales",
                                "CREATE TEMPORARY VIEW one AS SELECT 1",
                                "USE sales")
                        .forEach(spark::sql));

        assertThat(plans).isEmpty();
        assertThat(spark.catalog().currentDatabase()).isEqualTo("default");
        assertThat(spark.sql("SHOW PARTITIONS sales.orders").collectAsList()).hasSize(2);
    }

    @Test
    void jdbcWrites(SparkSession spark) throws SQLException {
        String url = "jdbc:h2:mem:dry_run";
        try (Connection database = DriverManager.getConnection(url)) {
            database.createStatement().execute("CREATE TABLE kept (\"id\" BIGINT, \"day\" BIGINT) AS VALUES (41, 1)");
            spark.conf()
                    .set("spark.sql.catalog.db", "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog");
            spark.conf().set("spark.sql.catalog.db.url", url);

            List<Plan> plans = Plans.dryRun(spark, () -> {
                rows(spark).write().mode("overwrite").jdbc(url, "kept", new Properties());
                rows(spark).write().mode("overwrite").option("truncate", true).jdbc(url, "kept", new Properties());
                rows(spark).write().mode("append").jdbc(url, "fresh", new Properties());
                rows(spark).writeTo("db.PUBLIC.KEPT").append();
                rows(spark).writeTo("db.PUBLIC.KEPT").createOrReplace();
                spark.sql("DROP TABLE db.PUBLIC.KEPT");
            });

            JdbcOptionsInWrite options = new JdbcOptionsInWrite(url, "kept", Scala.map(Map.<String, String>of()));
            assertRefused(spark, "", () -> JdbcUtils.saveTable(rows(spark), Option.empty(), false, options));

            assertThat(summary(plans)).hasSize(5).startsWith("OVERWRITE kept", "OVERWRITE kept", "APPEND fresh");
            ResultSet left = database.createStatement()
                    .executeQuery("SELECT sum(\"id\"), (SELECT count(*) FROM information_schema.tables"
                            + " WHERE table_schema = 'PUBLIC') FROM kept");
            assertThat(left.next()).isTrue();
            assertThat(List.of(left.getInt(1), left.getInt(2))).containsExactly(41, 1);
        }
    }

    @Test
    void threadsAndSessionsOfTheJob(SparkSession spark) throws Exception {
        ExecutorService older = Executors.newSingleThreadExecutor();
        older.submit(() -> {}).get();
        try {
            List<Plan> plans = Plans.dryRun(spark, () -> {
                rows(spark.newSession()).write().mode("overwrite").saveAsTable("sales.orders");
                older.submit(() -> rows(spark).write().mode("overwrite").saveAsTable("outside"))
                        .get();
                new Thread(() -> rows(spark).write().mode("overwrite").csv(files())).start();
            });

            assertThat(summary(plans))
                    .containsExactly("OVERWRITE sales.orders", "OVERWRITE outside", "OVERWRITE files");
        } finally {
            older.shutdown();
        }
    }

    @Test
    void anOlderPoolWithoutASessionIsHeldBackToo(SparkSession spark) throws Exception {
        ExecutorService older = Executors.newSingleThreadExecutor();
        older.submit(SparkSession::clearActiveSession).get();
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        FileSystem disk = FileSystem.get(context.hadoopConfiguration());
        org.apache.hadoop.fs.Path files = new org.apache.hadoop.fs.Path(files());
        try {
            assertRefused(
                    spark,
                    "delete",
                    () -> older.submit(() -> disk.delete(files, true)).get());
            assertRefused(
                    spark,
                    "RDD action",
                    () -> older.submit(() -> context.parallelize(List.of(1)).count())
                            .get());
        } finally {
            older.shutdown();
        }
    }

    @Test
    void theTasksThatAFailedJobLeavesInItsPoolStayDry(SparkSession spark) throws Exception {
        ExecutorService daemons = new ForkJoinPool(1);
        Thread job = Thread.currentThread();
        AtomicBoolean over = new AtomicBoolean();
        try {
            assertThatThrownBy(() -> Plans.dryRun(spark, () -> {
                        daemons.submit(() -> rows(spark).count()).get();
                        daemons.execute(() -> {
                            while (!over.get()
                                    && !Arrays.toString(job.getStackTrace()).contains("JobThreads.await")) {
                                Thread.onSpinWait();
                            }
                            rows(spark).write().mode("overwrite").csv(files());
                        });
                        throw new IOException("a sibling failed");
                    }))
                    .hasMessage("a sibling failed");
        } finally {
            over.set(true);
            daemons.shutdown();
            assertThat(daemons.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    @Test
    void aSessionFromBeforeTheDryRun(SparkSession spark) {
        SparkSession sibling = spark.newSession();
        assertThat(sibling.catalog().tableExists("outside")).isTrue();

        // Spark 4.1 drops the table inside an execution, which is covered; earlier ones before it, which is refused.
        Throwable refusal = catchThrowable(() -> Plans.dryRun(
                spark, () -> rows(sibling).write().mode("overwrite").saveAsTable("outside")));

        assertThat(refusal == null || refusal.getMessage().contains("changes the catalog of another session"))
                .isTrue();
    }

    @Test
    void refusesAnUnrelatedSession(SparkSession spark) {
        SparkSession unrelated = PlanSessions.create();

        assertRefused(
                spark,
                "shares no catalog",
                () -> rows(unrelated).write().mode("overwrite").csv(files()));
    }

    @Test
    void refusesRddActions(SparkSession spark) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());

        assertRefused(spark, "RDD action", () -> context.parallelize(List.of(1)).count());
        assertRefused(spark, "foreach", () -> rows(spark).foreach((ForeachFunction<Row>) row -> {}));
        assertRefused(spark, "write", () -> context.parallelize(List.of(1)).saveAsTextFile(folder + "/text"));
        assertThat(context.parallelize(List.of(1)).count()).isOne();
    }

    @Test
    void pretendsChangesThroughHadoop(SparkSession spark) throws IOException {
        org.apache.hadoop.fs.Path files = new org.apache.hadoop.fs.Path(files());
        FileSystem opened = FileSystem.get(spark.sparkContext().hadoopConfiguration());

        assertPretended(spark, "delete", () -> opened.delete(files, true));
        assertPretended(
                spark,
                "rename",
                () -> FileSystem.newInstance(new Configuration()).rename(files, files.suffix("2")));
        assertPretended(
                spark, "create", () -> opened.create(files.suffix("/_SUCCESS")).close());
        assertPretended(spark, "mkdirs", () -> opened.mkdirs(files.suffix("/new")));
        assertPretended(spark, "change", () -> opened.setTimes(files, 0, 0));
        assertPretended(spark, "delete", () -> {
            rows(spark).write().csv(folder + "/declared-in-its-place");
            files.getFileSystem(spark.sessionState().newHadoopConf()).delete(files, true);
        });
    }

    @Test
    void pretendsChangesThroughFileSystemsOfTheJobsChoice(SparkSession spark) {
        org.apache.hadoop.fs.Path files = new org.apache.hadoop.fs.Path(files());
        for (boolean uncached : List.of(false, true)) {
            assertPretended(spark, "delete", () -> {
                Configuration own = new Configuration();
                own.set("fs.file.impl", RawLocalFileSystem.class.getName());
                own.setBoolean("fs.file.impl.disable.cache", uncached);
                (uncached ? FileSystem.get(own) : FileSystem.newInstance(own)).delete(files, true);
            });
        }
        assertPretended(
                spark,
                "delete",
                () -> FileContext.getFileContext(new Configuration()).delete(files, true));
    }

    @Test
    void handlesFromBeforeTheDryRunChangeNothing(SparkSession spark) throws IOException {
        org.apache.hadoop.fs.Path files = new org.apache.hadoop.fs.Path(files());
        FileSystem closed = FileSystem.newInstance(new Configuration());
        closed.close();
        Map<String, FileContext> contexts = Map.of("local", FileContext.getFileContext(new Configuration()));
        FileSystem raw = new LocalFileSystem().getRawFileSystem();

        assertPretended(spark, "delete", () -> closed.delete(files, true));
        assertPretended(spark, "delete", () -> contexts.get("local").delete(files, true));
        assertThatIllegalStateException()
                .isThrownBy(() -> Plans.dryRun(spark, () -> raw.delete(files, true)))
                .withMessageContaining("RawLocalFileSystem from before the dry run");
    }

    /** The job reaches it through a class of its own, so no variable of the job refers to it. */
    private static final class Storage {
        static FileContext context;

        static void clear(String folder) throws IOException {
            context.delete(new org.apache.hadoop.fs.Path(folder), true);
        }
    }

    private static final class Cleanup {
        static void run() throws IOException {
            Storage.clear(files());
        }
    }

    @Test
    void aStaticHandleOfAnotherClassChangesNothing(SparkSession spark) throws IOException {
        Storage.context = FileContext.getFileContext(new Configuration());

        assertPretended(spark, "delete", Cleanup::run);
    }

    @Test
    void aJobThatHoldsTooMuchToSearchIsRefused(SparkSession spark) {
        Object[] held = Stream.generate(Object::new).limit(1_000_001).toArray();

        assertThatIllegalStateException()
                .isThrownBy(() -> Plans.dryRun(spark, () -> assertThat(held).isEmpty()))
                .withMessageStartingWith("The job refers to over 1,000,000 objects");
    }

    @Test
    void aJobSeesItsOwnChangesToFiles(SparkSession spark) {
        for (String root : List.of(files(), "s3a://lake/work")) {
            Plans.dryRun(spark, () -> {
                org.apache.hadoop.fs.Path work = new org.apache.hadoop.fs.Path(root);
                FileSystem disk = work.getFileSystem(spark.sessionState().newHadoopConf());
                disk.delete(work, true);
                assertThat(disk.exists(work)).isFalse();
                try (var marker = disk.create(work.suffix("/draft/_DONE"))) {
                    marker.writeUTF("today");
                }
                disk.rename(work.suffix("/draft"), work.suffix("/final"));

                assertThat(disk.listStatus(work))
                        .extracting(child -> child.getPath().getName())
                        .containsExactly("final");
                assertThat(disk.listStatus(work.suffix("/final")))
                        .extracting(child -> child.getPath().getName())
                        .containsExactly("_DONE");
                assertThat(disk.open(work.suffix("/final/_DONE")).readUTF()).isEqualTo("today");
            });
        }
    }

    @Test
    void refusesAStreamingQuery(SparkSession spark) {
        spark.conf().set("spark.sql.streaming.checkpointLocation", folder + "/checkpoint");
        assertRefused(
                spark,
                "streaming query",
                () -> spark.readStream()
                        .format("rate")
                        .load()
                        .writeStream()
                        .format("noop")
                        .start());

        assertRefused(
                spark,
                "streaming query",
                () -> spark.readStream().format("rate").load().writeStream().start(folder + "/stream"));
    }

    @Test
    void theFewTasksThatRunCannotChangeFiles(SparkSession spark) {
        String target = files();
        UDF0<Boolean> delete = () -> catchThrowable(
                        () -> FileSystem.get(new Configuration()).delete(new org.apache.hadoop.fs.Path(target), true))
                == null;
        spark.udf().register("clean_up", delete, DataTypes.BooleanType);

        assertRefused(spark, "delete", () -> spark.sql("SELECT clean_up()").collectAsList());
    }

    @Test
    void cachedRowsSurviveTheJobsUnpersist(SparkSession spark) {
        Dataset<Row> random = spark.range(0, 2, 1, 1)
                .selectExpr("java_method('java.util.UUID', 'randomUUID') AS u")
                .cache();
        JavaRDD<UUID> rdd = rows(spark).javaRDD().map(row -> UUID.randomUUID()).cache();
        Supplier<List<?>> cached = () -> List.of(
                random.select("u").collectAsList(),
                rdd.collect(),
                random.select("u").queryExecution().optimizedPlan().stats());
        List<?> first = cached.get();

        Plans.dryRun(spark, () -> {
            random.unpersist(true);
            rdd.unpersist(true);
        });
        Plans.dryRun(spark, spark.catalog()::clearCache);

        assertThat(cached.get()).isEqualTo(first);
        rdd.unpersist(true);
        assertThat(rdd.collect()).isNotEqualTo(first.get(1));
    }

    @Test
    void hadoopSettingsAndDeletionsOnExitEndWithTheDryRun(SparkSession spark) throws IOException {
        Configuration settings = spark.sparkContext().hadoopConfiguration();
        String buffer = settings.get("io.file.buffer.size");
        try (FileSystem opened = FileSystem.newInstance(settings)) {
            Plans.dryRun(spark, () -> {
                settings.set("my.key", "x");
                settings.unset("io.file.buffer.size");
                opened.deleteOnExit(new org.apache.hadoop.fs.Path(files()));
            });
        }

        assertThat(settings.get("my.key")).isNull();
        assertThat(settings.get("io.file.buffer.size")).isNotNull().isEqualTo(buffer);
    }

    @Test
    void aJobCannotSwallowARefusal(SparkSession spark) {
        assertRefused(
                spark,
                "foreach",
                () -> assertThat(catchThrowable(() -> rows(spark).foreach((ForeachFunction<Row>) row -> {})))
                        .isNotNull());
    }

    @Test
    void saysWhatItCannotStandInFor(SparkSession spark) {
        assertThatIllegalStateException()
                .isThrownBy(() -> Plans.dryRun(spark, () -> {
                    rows(spark).write().jdbc("jdbc:h2:mem:absent", "lines", new Properties());
                    spark.read().jdbc("jdbc:h2:mem:absent", "lines", new Properties());
                }))
                .withMessageStartingWith("The job uses lines, which an earlier step would have created");
    }

    private static void assertPretended(SparkSession spark, String action, Plans.Job job) {
        assertThat(Plans.dryRun(spark, job).fileChanges())
                .singleElement()
                .asString()
                .startsWith(action + " file:" + files());
    }

    static void assertRefused(SparkSession spark, String deed, Plans.Job job) {
        assertThatIllegalStateException()
                .isThrownBy(() -> Plans.dryRun(spark, job))
                .withMessageStartingWith("The dry run stopped because the job")
                .withMessageContaining(deed);
    }
}
