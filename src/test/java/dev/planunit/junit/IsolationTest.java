package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@Tag("quick")
@Tag("junit")
class IsolationTest {
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";

    private static Path scratch;

    @TempDir
    Path folder;

    /** Fails if an earlier call has left any trace. */
    static void leaveTraces(SparkSession spark) {
        assertThat(spark.conf().get("trace", "none")).isEqualTo("none");
        spark.conf().set("trace", "left");
        spark.sql("CREATE TEMP VIEW trace AS SELECT * FROM range(1)");
        spark.sql("CREATE TABLE default.traces (id INT) USING parquet");
        assertThat(SparkSession.active()).isSameAs(spark);
    }

    @SparkPlanTest
    static class ChangesEverything {
        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.conf().set(PARTITIONS, "3");
            spark.sql("CREATE TABLE orders (id INT, day INT) USING parquet PARTITIONED BY (day)");
            spark.sql("INSERT INTO orders VALUES (1, 1), (2, 2)");
            spark.sql("CREATE TABLE doomed USING json AS SELECT 7 AS id");
            spark.table("doomed").createOrReplaceTempView("resolved");
            spark.sql("CREATE TEMP VIEW five AS SELECT * FROM range(5)");
            spark.sql("CREATE GLOBAL TEMP VIEW six AS SELECT * FROM range(6)");
        }

        @RepeatedTest(2)
        void findsTheClassStateAndWrecksIt(SparkSession spark) {
            assertThat(spark.conf().get(PARTITIONS)).isEqualTo("3");
            assertThat(spark.catalog().currentDatabase()).isEqualTo("default");
            assertThat(spark.sql("SELECT id FROM orders UNION ALL SELECT id FROM doomed")
                            .collectAsList())
                    .extracting(row -> row.get(0).toString())
                    .containsExactlyInAnyOrder("1", "2", "7");
            assertThat(spark.table("resolved").inputFiles()).hasSize(1);
            assertThat(spark.catalog().isCached("five")).isFalse();
            assertThat(spark.catalog().functionExists("answer")).isFalse();
            assertThat(spark.table("orders").columns()).containsExactly("id", "day");
            leaveTraces(spark);

            spark.conf().unset(PARTITIONS);
            spark.sql("INSERT INTO orders VALUES (3, 2), (4, 4)");
            spark.sql("ALTER TABLE orders DROP PARTITION (day = 1)");
            spark.sql("ALTER TABLE orders ADD COLUMNS (note STRING)");
            spark.sql("DROP TABLE doomed");
            spark.catalog().refreshTable("resolved");
            spark.sql("DROP VIEW global_temp.six");
            spark.sql("CREATE GLOBAL TEMP VIEW seven AS SELECT * FROM range(7)");
            spark.catalog().cacheTable("five");
            spark.udf().register("answer", (UDF0<Integer>) () -> 42, DataTypes.IntegerType);
            spark.sql("CREATE DATABASE sales");
            spark.sql("USE sales");
            if (SparkVersion.isAtLeast("4.0")) {
                spark.sql("DECLARE VARIABLE v INT");
            }
        }

        @AfterAll
        static void findsTheClassState(SparkSession spark) {
            assertThat(spark.catalog().tableExists("doomed")).isTrue();
            assertThat(spark.catalog().tableExists("traces")).isFalse();
        }
    }

    @Test
    void whatATestSetsCreatesDropsOrInsertsIsGoneAfterIt() throws IOException {
        new Engine(folder).passes(2, ChangesEverything.class);

        try (Stream<Path> left = Files.list(folder.resolve("out/spark"))) {
            assertThat(left).isEmpty();
        }
    }

    @SparkPlanTest
    static class FillsACache {
        static Object estimate;

        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.range(1000).cache().createOrReplaceTempView("unfilled");
            spark.range(2000).cache().createOrReplaceTempView("filled");
            spark.table("filled").collectAsList();
            estimate = estimates(spark);
        }

        static Object estimates(SparkSession spark) {
            return Stream.of("unfilled", "filled")
                    .map(view -> spark.table(view).queryExecution().optimizedPlan())
                    .map(plan -> plan.nodeName() + plan.stats().simpleString())
                    .toList();
        }

        @RepeatedTest(2)
        void seesTheSameEstimates(SparkSession spark) {
            assertThat(estimates(spark)).isEqualTo(estimate);
            spark.table("unfilled").collectAsList();
            spark.catalog().uncacheTable("filled");
            assertThat(estimates(spark)).isNotEqualTo(estimate);
        }
    }

    @Test
    void fillingOrDroppingACacheDoesNotReachTheNextPlan() {
        new Engine(folder).passes(2, FillsACache.class);
    }

    @SparkPlanTest
    static class PointsAtUserData {

        @RepeatedTest(2)
        void creates(SparkSession spark) {
            spark.sql("CREATE DATABASE mine LOCATION '" + scratch.toUri() + "'");
            spark.sql("CREATE TABLE external (id INT) USING csv LOCATION '" + scratch.toUri() + "'");
            spark.sql("CREATE TABLE managed (id INT, day INT) USING csv PARTITIONED BY (day)");
            spark.sql("ALTER TABLE managed ADD PARTITION (day = 1) LOCATION '" + scratch.toUri() + "'");
        }
    }

    @Test
    void cleaningUpNeverTouchesALocationOutsideTheWarehouse() throws IOException {
        scratch = Files.createDirectory(folder.resolve("data"));
        Path file = Files.writeString(scratch.resolve("rows.csv"), "1");

        new Engine(folder).passes(2, PointsAtUserData.class);

        assertThat(file).hasContent("1");
    }

    @SparkPlanTest
    static class KeepsTheSessionInAField {
        static SparkSession spark;
        static Dataset<Row> numbers;

        @BeforeAll
        static void keep(SparkSession injected) {
            spark = injected;
            numbers = spark.range(10).toDF();
        }

        @RepeatedTest(3)
        void isIsolated() {
            leaveTraces(spark);
        }

        @Test
        @SparkSetting(key = PARTITIONS, value = "7")
        void seesTheMethodsSettings() {
            assertThat(numbers.distinct()
                            .repartition(numbers.col("id").plus(1))
                            .queryExecution()
                            .executedPlan()
                            .toString())
                    .contains(", 7)");
        }
    }

    @SparkPlanTest
    static class WorksInItsConstructor {
        final SparkSession spark;

        WorksInItsConstructor(SparkSession spark) {
            this.spark = spark;
            leaveTraces(spark);
        }

        @RepeatedTest(3)
        void seesItsOwnWork() {
            assertThat(spark.catalog().tableExists("traces")).isTrue();
        }

        @Test
        @Disabled("JUnit constructs an instance all the same")
        void skipped() {}
    }

    @SparkPlanTest
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class HasOneInstance {
        final SparkSession spark;

        HasOneInstance(SparkSession spark) {
            this.spark = spark;
            spark.sql("CREATE TEMP VIEW shared AS SELECT * FROM range(1)");
        }

        @RepeatedTest(2)
        void seesTheConstructorsWork() {
            assertThat(spark.catalog().tableExists("shared")).isTrue();
            leaveTraces(spark);
        }
    }

    @SparkPlanTest
    static class EveryKindOfTest {
        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.sql("CREATE TEMP VIEW of_outer AS SELECT * FROM range(1)");
        }

        @BeforeEach
        void prepareEach(SparkSession spark) {
            spark.sql("CREATE TEMP VIEW of_each AS SELECT * FROM range(1)");
        }

        @AfterEach
        void stillSeesIt(SparkSession spark) {
            assertThat(spark.catalog().tableExists("of_each")).isTrue();
        }

        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        void parameterized(int unused, SparkSession spark) {
            leaveTraces(spark);
        }

        static Stream<Dataset<Row>> queries(SparkSession spark) {
            return Stream.of(spark.table("of_outer"));
        }

        @ParameterizedTest
        @MethodSource("queries")
        void withADatasetAsArgument(Dataset<Row> query, SparkSession spark) {
            assertThat(query.sparkSession()).isSameAs(spark);
        }

        @Test
        @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        void onAnotherThread(SparkSession spark) {
            leaveTraces(spark);
        }

        @TestFactory
        Stream<DynamicTest> dynamic(SparkSession spark) {
            spark.sql("CREATE TEMP VIEW factory AS SELECT * FROM range(1)");
            return Stream.of("a", "b", "c")
                    .map(name -> dynamicTest(name, () -> {
                        assertThat(spark.catalog().tableExists("factory")).isTrue();
                        leaveTraces(spark);
                    }));
        }

        @Test
        void doesNotSeeTheNestedClass(SparkSession spark) {
            assertThat(spark.catalog().tableExists("of_inner")).isFalse();
        }

        @Nested
        @TestInstance(TestInstance.Lifecycle.PER_CLASS)
        class Inner {
            @BeforeAll
            void prepareInner(SparkSession spark) {
                spark.sql("CREATE TEMP VIEW of_inner AS SELECT * FROM range(1)");
            }

            @RepeatedTest(2)
            void seesBoth(SparkSession spark) {
                assertThat(spark.catalog().tableExists("of_outer")).isTrue();
                assertThat(spark.catalog().tableExists("of_inner")).isTrue();
                leaveTraces(spark);
            }
        }
    }

    @SparkPlanTest
    static class ConstructsForANestedTest {
        ConstructsForANestedTest(SparkSession spark) {
            leaveTraces(spark);
        }

        @Nested
        @SparkSetting(key = PARTITIONS, value = "9")
        class Inner {
            @RepeatedTest(2)
            void seesBoth(SparkSession spark) {
                assertThat(spark.catalog().tableExists("traces")).isTrue();
                assertThat(spark.conf().get(PARTITIONS)).isEqualTo("9");
            }
        }
    }

    private static final Class<?>[] STYLES = {
        KeepsTheSessionInAField.class, WorksInItsConstructor.class, HasOneInstance.class, EveryKindOfTest.class
    };

    @Test
    void everyStyleOfTestIsIsolated() {
        new Engine(folder).passes(19, STYLES);
        new Engine(folder).passes(2, ConstructsForANestedTest.class);
    }

    @Test
    void everyStyleOfTestIsIsolatedInParallel() {
        new Engine(folder).inParallel().passes(19, STYLES);
        new Engine(folder).inParallel().passes(2, ChangesEverything.class);
    }

    @Test
    void aConstructorThatCannotBeMatchedToItsTestIsRefused() {
        assertThat(new Engine(folder).inParallel().failures(ConstructsForANestedTest.class))
                .hasSize(2)
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("Move that to @BeforeEach"));
    }

    @SparkPlanTest
    abstract static class CreatesOrders {
        static final Set<SparkSession> SESSIONS = ConcurrentHashMap.newKeySet();

        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.sql("CREATE DATABASE sales");
            spark.sql("CREATE VIEW sales.one AS SELECT 1");
            spark.sql("CREATE TEMP VIEW a AS SELECT * FROM range(1)");
            spark.sql("CREATE GLOBAL TEMP VIEW b AS SELECT * FROM range(1)");
        }

        @RepeatedTest(2)
        void hasItsOwnOrders(SparkSession spark) {
            String column = "c" + Thread.currentThread().getId();
            spark.sql("CREATE TABLE sales.orders USING json AS SELECT 1 AS " + column);
            SESSIONS.add(spark);
            assertThat(spark.table("sales.orders").columns()).containsExactly(column);
            assertThat(spark.sql("SELECT * FROM sales.one, a, global_temp.b").columns())
                    .hasSize(3);
            leaveTraces(spark);
        }
    }

    static class First extends CreatesOrders {}

    static class Second extends CreatesOrders {}

    /** JUnit's pool does not promise that the four overlap, so SessionScopeTest shows that they can. */
    @Test
    void concurrentTestsEachHaveASessionWithItsOwnOrders() {
        new Engine(folder).inParallel().passes(4, First.class, Second.class);

        assertThat(CreatesOrders.SESSIONS).hasSize(4);
    }

    @SparkPlanTest
    static class DeclaresTables {
        @BeforeAll
        static void prepare(Tables tables) {
            tables.loadSql("""
    CREATE TABLE sales.orders (id BIGINT, day INT) USING parquet PARTITIONED BY (day)
    TBLPROPERTIES ('planunit.size' = '100 GB', 'planunit.partitions.day' = '1..100')""");
        }

        @RepeatedTest(3)
        void seesTheDeclaredSizeAndDropsAPartition(SparkSession spark) {
            assertThat(spark.sql("SELECT * FROM sales.orders WHERE day <= 2")
                            .queryExecution()
                            .optimizedPlan()
                            .stats()
                            .sizeInBytes()
                            .longValue())
                    .isEqualTo(2L << 30);
            spark.sql("ALTER TABLE sales.orders DROP PARTITION (day = 1)");
        }
    }

    @Test
    void declaredTablesLastForTheClass() {
        new Engine(folder).passes(3, DeclaresTables.class);
        new Engine(folder).inParallel().passes(3, DeclaresTables.class);
    }

    @SparkPlanTest
    static class DeclaresALocalFolder {
        @TempDir
        static Path lake;

        @BeforeAll
        static void prepare(Tables tables) throws IOException {
            Files.writeString(lake.resolve("data.csv"), "precious");
            tables.table("orders")
                    .columns("id INT")
                    .location(lake.toString())
                    .size("1 GB")
                    .declare();
        }

        @RepeatedTest(2)
        void test(SparkSession spark) {
            assertThat(spark.newSession()
                            .read()
                            .schema("id INT")
                            .parquet(lake.toString())
                            .inputFiles())
                    .hasSize(8);
            assertThatThrownBy(() -> spark.newSession()
                            .range(1)
                            .write()
                            .mode("overwrite")
                            .csv(lake.toString()))
                    .hasStackTraceContaining("Cannot change the files of orders");
            assertThat(lake.resolve("data.csv")).hasContent("precious");
        }
    }

    @Test
    void aCopyOfTheSessionProtectsTheLocationsOfItsClass() {
        new Engine(folder).inParallel().passes(2, DeclaresALocalFolder.class);
    }

    @SparkPlanTest
    static class RunsAWholeJob {
        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.sql("CREATE TEMP VIEW input AS SELECT * FROM range(3)");
        }

        @RepeatedTest(2)
        void jobBuildsAndStopsItsSession() {
            for (int job = 0; job < 2; job++) {
                try (SparkSession spark = SparkSession.builder().master("yarn").getOrCreate()) {
                    assertThat(spark.table("input").collectAsList()).hasSize(3);
                }
            }
        }
    }

    @Test
    void aJobGetsTheTestsSessionAndCannotStopIt() {
        new Engine(folder).passes(2, RunsAWholeJob.class);
    }

    @SparkPlanTest
    static class LeavesAStreamRunning {
        @RepeatedTest(2)
        void starts(SparkSession spark) throws Exception {
            assertThat(spark.streams().active()).isEmpty();
            Object writer = spark.readStream().format("rate").load().writeStream();
            Reflect.call(Reflect.call(writer, "format", "noop"), "start");
        }
    }

    @Test
    void aStreamIsStoppedWithItsTest() {
        new Engine(folder).passes(2, LeavesAStreamRunning.class);
    }
}
