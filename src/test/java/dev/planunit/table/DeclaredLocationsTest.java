package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.ddl.TableDeclarer;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("spark")
@SparkPlanTest
class DeclaredLocationsTest {
    private static final String NESTED =
            "id BIGINT, amount DECIMAL(12,2), tags ARRAY<STRUCT<k: STRING, v: INT>>, at TIMESTAMP";

    @ParameterizedTest
    @ValueSource(strings = {"s3a://", "gs://", "abfss://container@", "hdfs://", "webhdfs://"})
    void aRemoteLocationIsPlannedButNeverContacted(String scheme, SparkSession spark, Tables tables)
            throws IOException {
        try (ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String lake = scheme + "127.0.0.1:" + server.getLocalPort() + "/lake";
            tables.loadSql("CREATE DATABASE sales LOCATION '" + lake + "'");
            orders(tables, "sales.orders", lake + "/orders").declare();

            Dataset<Row> orders = spark.read().parquet(lake + "/orders/");
            assertThat(Planned.text(orders.where("day = '2025-01-02'"))).contains("PartitionFilters: [isnotnull(day");
            assertThat(Planned.bytes(orders)).isEqualTo(3L << 30);
            assertRefused(
                    "sales.orders",
                    () -> spark.range(1).write().mode("overwrite").parquet(lake + "/orders"));
            assertRefused(
                    "no table is declared at", () -> spark.range(1).write().parquet(lake + "/other"));
            assertThatThrownBy(() -> spark.read().parquet(lake + "/order")).hasMessageContaining("does not exist");

            // As a job does that tidies up with the context's Hadoop configuration.
            org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(lake + "/orders");
            try (FileSystem files = path.getFileSystem(spark.sparkContext().hadoopConfiguration())) {
                assertThat(files.exists(path)).isTrue();
                assertRefused("sales.orders", () -> files.delete(path, true));
            }
            assertThat(spark.newSession()
                            .read()
                            .schema("id BIGINT")
                            .parquet(lake + "/orders")
                            .inputFiles())
                    .hasSize(24);
            spark.sql("DROP DATABASE sales CASCADE");

            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void aColumnarReadFindsTheDeclaredSchemaButNoRows(String format, SparkSession spark, Tables tables) {
        tables.table("t")
                .columns(NESTED)
                .format(format)
                .location("nowhere://lake/t")
                .size("200 MB")
                .declare();

        Dataset<Row> read =
                spark.read().format(format).option("mergeSchema", "true").load("nowhere://lake/t");

        assertThat(read.schema()).isEqualTo(StructType.fromDDL(NESTED));
        assertThat(spark.read().format(format).load("nowhere://lake/t").schema())
                .isEqualTo(read.schema());
        assertThatThrownBy(read::count).hasMessageContaining("Cannot read rows of t");
        assertThatThrownBy(spark.table("t")::first).hasMessageContaining("Cannot read rows of t");
    }

    @Test
    void textFormatsAreInferredAsInProductionWithoutGoingThroughTheirSize(SparkSession spark, Tables tables) {
        tables.table("j")
                .columns("id INT, tags ARRAY<STRING>, price DOUBLE")
                .format("json")
                .location("nowhere://lake/j")
                .size("200 GB")
                .declare();
        tables.table("c")
                .columns("id BIGINT, name STRING, day DATE")
                .format("csv")
                .location("nowhere://lake/c")
                .size("200 GB")
                .declare();

        Dataset<Row> json = spark.read().json("nowhere://lake/j");
        Dataset<Row> csv = spark.read()
                .options(Map.of("header", "true", "inferSchema", "true", "sep", ";"))
                .csv("nowhere://lake/c");

        assertThat(json.schema()).isEqualTo(StructType.fromDDL("id BIGINT, price DOUBLE, tags ARRAY<STRING>"));
        assertThat(csv.schema()).isEqualTo(StructType.fromDDL("id BIGINT, name STRING, day DATE"));
        assertThat(Planned.bytes(csv)).isEqualTo(200L << 30);
        assertThatThrownBy(json::first).hasMessageContaining("Cannot read rows of j");
    }

    @Test
    void multiLineTextIsInferredToo(SparkSession spark, Tables tables) {
        tables.table("j")
                .columns("id INT")
                .format("json")
                .location("nowhere://lake/j")
                .size("1 GB")
                .declare();
        tables.table("c")
                .columns("id INT")
                .format("csv")
                .location("nowhere://lake/c")
                .size("1 GB")
                .declare();

        assertThat(spark.read()
                        .option("multiLine", "true")
                        .json("nowhere://lake/j")
                        .columns())
                .containsExactly("id");
        assertThat(spark.read()
                        .option("multiLine", "true")
                        .option("header", "true")
                        .csv("nowhere://lake/c")
                        .columns())
                .containsExactly("id");
    }

    @Test
    void partitionsCanBeReadByPathAndPattern(SparkSession spark, Tables tables) {
        orders(tables, "orders", "nowhere://lake/raw data/orders").declare();

        assertThat(Stream.of("raw data/orders/day=2025-01-01", "raw data/orders/day=2025-01-0[12]", "*/ord*")
                        .map(path -> Planned.bytes(spark.read().parquet("nowhere://lake/" + path)) >> 30))
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void whatIsAtALocalLocationIsNeitherReadNorChanged(SparkSession spark, Tables tables, @TempDir Path folder)
            throws IOException {
        Path location = folder.resolve("lake/orders");
        Files.writeString(
                Files.createDirectories(location.resolve("day=2025-01-01")).resolve("part-0.parquet"), "precious");
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("lake"));
        Map<Path, String> before = contents(folder.resolve("lake"));
        orders(tables, "orders", location.toString()).declare();
        Dataset<Row> row = spark.sql("SELECT 1L id, DATE '2025-01-01' day");

        assertThat(Planned.bytes(spark.read().parquet(location.toUri().toString())))
                .isEqualTo(3L << 30);
        assertRefused(
                "Cannot read rows of orders",
                () -> spark.read().parquet(location.toString()).first());
        for (Path target :
                List.of(location, location.resolve("day=2025-01-01"), location.getParent(), link.resolve("orders"))) {
            assertRefused(
                    "Cannot change the files of orders",
                    () -> row.write().mode("overwrite").parquet(target.toString()));
        }
        assertRefused(
                "orders", () -> row.write().mode("append").partitionBy("day").parquet(location.toString()));
        assertRefused(
                "orders",
                () -> spark.newSession().range(1).write().mode("overwrite").json(location.toString()));
        assertRefused("orders", () -> row.write().insertInto("orders"));
        assertRefused("orders", () -> row.write().mode("overwrite").insertInto("orders"));
        assertRefused("orders", () -> spark.sql("TRUNCATE TABLE orders"));
        spark.sql("ALTER TABLE orders DROP PARTITION (day = '2025-01-01')");
        spark.sql("DROP TABLE orders PURGE");

        assertThat(contents(folder.resolve("lake"))).isEqualTo(before);
    }

    @Test
    void codeThatKnowsNothingOfALocalLocationCannotChangeIt(SparkSession spark, Tables tables, @TempDir Path folder)
            throws IOException {
        Path location = Files.createDirectories(folder.resolve("lake/orders"));
        Files.writeString(location.resolve("part-0.parquet"), "precious");
        Files.writeString(folder.resolve("other"), "other");
        Map<Path, String> before = contents(folder);
        Dataset<Long> earlier = spark.newSession().range(1);
        FileSystem files = FileSystem.get(spark.sparkContext().hadoopConfiguration());
        var orders = new org.apache.hadoop.fs.Path(location.toString());
        var other = new org.apache.hadoop.fs.Path(folder.resolve("other").toUri());
        orders(tables, "orders", location.toString()).declare();

        String refusal = "Cannot change the files of orders";
        assertRefused(refusal, () -> earlier.write().mode("overwrite").json(location.toString()));
        assertRefused(refusal, () -> earlier.write().mode("append").json(location.toString()));
        assertRefused(refusal, () -> files.delete(orders, true));
        assertRefused(refusal, () -> files.delete(orders.getParent(), true));
        assertRefused(refusal, () -> files.rename(orders, orders.suffix("_old")));
        assertRefused(refusal, () -> files.rename(other, new org.apache.hadoop.fs.Path(orders, "part-1.parquet")));
        assertRefused(
                refusal,
                () -> files.create(new org.apache.hadoop.fs.Path(orders, "_SUCCESS"))
                        .close());

        assertThat(contents(folder)).isEqualTo(before);
        assertThat(files.delete(other, false)).isTrue();
    }

    @Test
    void theLocalFolderOfAPastedDatabaseIsLeftAlone(SparkSession spark, Tables tables, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve("data.csv"), "precious");
        Map<Path, String> before = contents(folder);

        tables.loadSql("CREATE DATABASE sales LOCATION '" + folder + "'; CREATE TABLE sales.t (id INT) USING csv");
        assertThat(contents(folder)).isEqualTo(before);
        spark.sql("DROP DATABASE sales CASCADE");

        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void otherLocalPathsAndRealTablesStillWork(SparkSession spark, Tables tables, @TempDir Path folder) {
        orders(tables, "orders", folder.resolve("not/there").toString()).declare();
        String beside = folder.resolve("not/there_either").toString();

        spark.range(3).write().parquet(beside);
        tables.table("real").columns("id INT").create(RowFactory.create(1));

        assertThat(spark.read().parquet(beside).collectAsList()).hasSize(3);
        assertThat(spark.table("real").collectAsList()).hasSize(1);
        assertThat(spark.read().parquet(folder.resolve("not/ther?").toString()).inputFiles())
                .hasSize(24);
        assertThat(folder.resolve("not/there")).doesNotExist();
    }

    @Test
    void aWriteToADeclaredTableCanBePlanned(SparkSession spark, Tables tables) {
        orders(tables, "orders", "nowhere://lake/orders").declare();

        Plan plan = Plans.ofSql(spark, "INSERT OVERWRITE orders SELECT id, current_date() FROM range(9)");

        assertThat(plan.nodes(Write.class)).hasSize(1);
        assertThat(plan.outline()).contains("orders").doesNotContain("planunit:");
    }

    @Test
    void twoSessionsDeclareDifferentTablesAtOneLocation(SparkSession spark, Tables tables) {
        SparkSession other = PlanSessions.create();
        orders(tables, "orders", "nowhere://lake/orders").declare();
        Tables.of(other)
                .table("orders")
                .columns("name STRING")
                .location("nowhere://lake/orders")
                .size("1 MB")
                .declare();

        assertThat(Stream.of(spark, other, spark, other)
                        .parallel()
                        .map(session -> Planned.bytes(session.read().parquet("nowhere://lake/orders"))))
                .containsExactly(3L << 30, 1L << 20, 3L << 30, 1L << 20);
        assertThat(other.read().parquet("nowhere://lake/orders").columns()).containsExactly("name");
    }

    @Test
    void aScanIsTracedToItsDeclarationWithoutThePassword(SparkSession spark, Tables tables) {
        orders(tables, "sales.orders", "nowhere://me:hunter2@lake/orders").declare();
        var partition = new org.apache.hadoop.fs.Path("nowhere://lake/orders/day=2025-01-01");

        DeclaredTables.Declared declared =
                DeclaredTables.find(spark, null, List.of(partition)).orElseThrow();

        assertThat(declared.name()).contains("sales.orders");
        assertThat(declared.location()).contains("nowhere://lake/orders");
        assertThat(declared.layout().partitions()).isEqualTo(3);
        assertThat(DeclaredTables.find(
                        spark, null, List.of(new org.apache.hadoop.fs.Path("nowhere://lake/orders_archive"))))
                .isEmpty();
        assertThat(tables.export("sales.orders").ddl() + spark.conf().getAll()).doesNotContain("hunter2");
    }

    @Test
    void outputWithUnknownPartitionValuesIsNotPrunedToNothing(SparkSession spark) {
        TableDefinition output = new TableDefinition();
        output.name = List.of("output");
        output.location = "nowhere://lake/output";
        output.schema = StructType.fromDDL("id BIGINT, day DATE");
        output.partitionColumns.add("day");
        output.partitionValuesKnown = false;
        output.properties.put("planunit.size", "1 GB");
        TableDeclarer.declare(spark, output);

        assertThat(List.of(spark.table("output"), spark.read().parquet("nowhere://lake/output")))
                .allSatisfy(read -> {
                    assertThat(read.schema()).isEqualTo(output.schema);
                    assertThat(Planned.bytes(read.where("day = '2025-01-01'"))).isEqualTo(1L << 30);
                });
    }

    private static TableBuilder orders(Tables tables, String name, String location) {
        return tables.table(name)
                .columns("id BIGINT, day DATE")
                .partitionValues("day", "2025-01-01..2025-01-03")
                .location(location)
                .size("3 GB");
    }

    private static void assertRefused(String message, ThrowingCallable action) {
        assertThat(Planned.messages(catchThrowable(action))).contains(message);
    }

    private static Map<Path, String> contents(Path folder) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                contents.put(path, Files.isRegularFile(path) ? Files.readString(path) : "");
            }
        }
        return contents;
    }
}
