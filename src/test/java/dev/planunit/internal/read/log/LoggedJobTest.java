package dev.planunit.internal.read.log;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.production.runs.QueryFigures;
import dev.planunit.internal.production.tables.LoggedDeclaration;
import dev.planunit.internal.production.tables.SeenTable;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Filter;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Subquery;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what is read from a real log against what a capture saw of the same run. */
@Tag("spark")
@Tag("quick")
@SparkPlanTest
class LoggedJobTest {
    private static final Set<Metric> SPREAD = Set.of(Metric.LARGEST_PARTITION_BYTES, Metric.MEDIAN_PARTITION_BYTES);

    @TempDir
    Path folder;

    private static void createTables(SparkSession spark) {
        spark.range(0, 9000, 1, 1)
                .selectExpr("id", "id % 50 AS customer", "date_add(DATE '2025-01-01', int(id % 3)) AS day")
                .write()
                .format("parquet")
                .partitionBy("day")
                .saveAsTable("orders");
        spark.sql(
                "CREATE TABLE customers USING parquet AS SELECT id, 'n' || id AS name, date_add(DATE '2025-01-01', int(id % 3)) AS since FROM range(0, 50, 1, 1)");
    }

    private static void configure(SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", "3");
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "5k");
    }

    private JobPlans assertSameAsCaptured(SparkSession spark, Map<String, String> settings, Plans.Job job)
            throws Exception {
        List<Plan> captured = new ArrayList<>();
        JobPlans logged = Plans.fromEventLog(RecordedLog.of(
                spark, folder.resolve("log"), settings, () -> captured.addAll(Plans.capture(spark, job))));

        assertThat(logged.whyIncomplete()).isEmpty();
        assertThat(logged.stream().map(JobOutline::name))
                .isEqualTo(captured.stream().map(JobOutline::name).toList());
        for (int i = 0; i < logged.size(); i++) {
            Plan expected = captured.get(i).context().executed().value();
            Plan actual = logged.get(i).context().executed().value();
            assertThat(operators(logged.get(i))).isEqualTo(operators(captured.get(i)));
            assertThat(operators(actual)).isEqualTo(operators(expected));
            assertThat(actual.cost().bytesShuffled().value())
                    .isEqualTo(expected.cost().bytesShuffled().value());
            assertSameMetrics(actual, expected);
        }
        return logged;
    }

    private static List<String> operators(Plan plan) {
        return plan.nodes(Node.class).stream()
                .filter(node -> !(node instanceof Filter || node instanceof Project))
                .map(plan::describe)
                .toList();
    }

    private static void assertSameMetrics(Plan actual, Plan expected) {
        List<Node> nodes = actual.nodes(Node.class);
        assertThat(nodes).hasSameSizeAs(expected.nodes(Node.class));
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            for (Metric metric : Metric.values()) {
                Optional<Long> logged = node.metric(metric).optional();
                Optional<Long> seen =
                        expected.nodes(Node.class).get(i).metric(metric).optional();
                if (SPREAD.contains(metric) && logged.isPresent() && seen.isPresent()) {
                    // Spark keeps the sizes of partitions only to a tenth.
                    assertThat(logged.get())
                            .as("%s of %s", metric, node.name())
                            .isBetween(seen.get() * 89 / 100, seen.get());
                } else if (!SPREAD.contains(metric) && !(node instanceof Subquery)) {
                    assertThat(logged).as("%s of %s", metric, node.name()).isEqualTo(seen);
                }
            }
        }
    }

    @Test
    void aLogHasTheCapturedPlansAndMetrics(SparkSession spark) throws Exception {
        configure(spark);

        JobPlans logged = assertSameAsCaptured(spark, Map.of("compress", "true", "rolling.enabled", "true"), () -> {
            createTables(spark);
            spark.sql("SHOW TABLES").collectAsList();
            spark.sql("SELECT count(*) FROM orders JOIN customers ON day = since WHERE name = 'n1'")
                    .collectAsList();
            spark.conf().set("spark.sql.adaptive.coalescePartitions.enabled", "false");
            spark.sql(
                            "SELECT a.id FROM orders a JOIN orders b USING (id) WHERE a.customer > (SELECT avg(id) FROM customers)")
                    .write()
                    .parquet(folder.resolve("pairs").toString());
        });

        assertThat(logged).hasSize(4);
        assertThat(logged.get(3).context().settings()).containsEntry(QueryFacts.BROADCAST_THRESHOLD, "5120");
        assertThat(logged.get(3).context().executed().value().nodes(Exchange.class))
                .allMatch(
                        shuffle -> shuffle.metric(Metric.MEDIAN_PARTITION_BYTES).isKnown());
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void alsoWithReuseCachesInferenceAndWithoutAqe(SparkSession spark) throws Exception {
        configure(spark);
        createTables(spark);
        Path csv = Files.writeString(folder.resolve("codes.csv"), "code\n1\n");

        assertSameAsCaptured(spark, Map.of("compress", "true", "compression.codec", "lz4"), () -> {
            spark.sql(
                            "WITH x AS (SELECT customer, sum(id) s FROM orders GROUP BY 1) SELECT /*+ MERGE(a) */ a.s + b.s FROM x a JOIN x b USING (customer)")
                    .collectAsList();
            spark.table("orders").groupBy("customer").count().cache().count();
            spark.read()
                    .option("header", true)
                    .option("inferSchema", true)
                    .csv(csv.toString())
                    .isEmpty();
            spark.conf().set("spark.sql.adaptive.enabled", "false");
            spark.table("orders")
                    .repartition(3, col("customer"))
                    .write()
                    .format("noop")
                    .mode("overwrite")
                    .save();
            spark.sql("SELECT count(*) FROM orders JOIN customers ON day = since WHERE name = 'n1'")
                    .collectAsList();
        });
    }

    @Test
    @Tag("slow")
    void aNamedCacheWithSubqueriesIsReadThoughSparkMisprintsIt(SparkSession spark) throws Exception {
        configure(spark);
        createTables(spark);

        EventLog log = EventLog.read(
                RecordedLog.of(spark, folder, Map.of(), () -> {
                    spark.sql(
                            "CACHE TABLE sums AS SELECT customer, sum(id) s FROM orders WHERE id > (SELECT min(id) FROM customers) GROUP BY 1");
                    spark.sql(
                                    "SELECT count(*) FROM sums a JOIN sums b USING (customer) WHERE a.s > (SELECT min(s) FROM sums)")
                            .collectAsList();
                }),
                false);

        assertThat(log.get(1).scans("orders")).hasSize(1);
        // Only the query that filled the cache read the tables.
        assertThat(QueryFigures.ranked(log).stream()
                        .sorted(Comparator.comparing(QueryFigures::id))
                        .map(query -> query.bytesRead() > 0))
                .containsExactly(true, false);
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void skewShowsThroughMergedPartitionsAndEvenDataHasNone(SparkSession spark) throws Exception {
        spark.conf().set("spark.sql.shuffle.partitions", "20");
        spark.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1m");

        JobPlans logged = Plans.fromEventLog(RecordedLog.of(spark, folder, Map.of(), () -> {
            for (String key : List.of("if(id % 10 < 9, 0, id)", "id")) {
                spark.range(0, 100_000, 1, 2)
                        .selectExpr(key + " AS k", "sha1(string(id))")
                        .repartition(col("k"))
                        .write()
                        .format("noop")
                        .mode("overwrite")
                        .save();
            }
        }));

        assertThatThrownBy(() -> assertThatPlan(logged.get(0)).afterExecution().compliesWith(PlanRules.rule("skew")))
                .hasMessageContaining("One partition of a shuffle holds");
        assertThatPlan(logged.get(1)).afterExecution().compliesWith(PlanRules.rule("skew"));
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void declarationsFromALogGiveADryRunWithItsJoinsAndShuffles(SparkSession spark) throws Exception {
        configure(spark);
        createTables(spark);
        String wide = folder.resolve("wide").toString();
        Dataset<Row> padded =
                spark.range(0, 150, 1, 1).selectExpr("id", "sha1(string(id)) a", "md5(string(id)) b", "'x' c", "'y' d");
        padded.write().parquet(wide);
        padded.write().format("parquet").saveAsTable("products");
        spark.range(0, 5000, 1, 1).write().format("parquet").bucketBy(3, "id").saveAsTable("accounts");
        spark.sql(
                "CREATE TABLE events USING parquet PARTITIONED BY (hour, region) AS SELECT id, int(id % 2) hour, if(id < 20, 'eu', 'us') region FROM range(0, 9000, 1, 1)");
        spark.sql(
                "CREATE TABLE visits USING parquet PARTITIONED BY (dt) AS SELECT id, if(id < 20, '20250301', '20250228') dt FROM range(0, 9000, 1, 1)");
        spark.sql("CREATE TABLE totals (name STRING, total BIGINT) USING parquet");
        Consumer<SparkSession> job = session -> {
            session.sql(
                    "INSERT INTO totals SELECT name, count(*) FROM orders o JOIN customers c ON customer = c.id WHERE day >= '2025-01-02' GROUP BY name");
            session.sql("SELECT count(*) FROM orders JOIN customers ON day = since WHERE name = 'n1'")
                    .collectAsList();
            session.sql("SELECT count(*) FROM orders JOIN accounts USING (id) JOIN products USING (id)")
                    .collectAsList();
            session.sql("SELECT count(*) FROM orders JOIN events USING (id) WHERE region = 'eu' AND hour IN (0, 1)")
                    .collectAsList();
            session.sql("SELECT count(*) FROM orders JOIN visits USING (id) WHERE dt = '20250301'")
                    .collectAsList();
            session.sql("SELECT count(*) FROM orders JOIN visits USING (id)").collectAsList();
            session.table("orders").join(session.read().parquet(wide), "id").count();
        };
        EventLog log =
                EventLog.read(RecordedLog.of(spark, folder.resolve("log"), Map.of(), () -> job.accept(spark)), false);
        String declarations = LoggedDeclaration.of(SeenTable.in(Stream.of(log)), List.of());
        List.of("orders", "customers", "products", "accounts", "events", "visits", "totals")
                .forEach(table -> spark.sql("DROP TABLE " + table));

        Tables.of(spark).loadSql(declarations);
        JobPlans dry = Plans.dryRun(spark, () -> job.accept(spark));

        assertThat(declarations)
                .contains("Masked: the values of region", "PARTITIONED BY (`hour`)")
                .doesNotContain("'eu");
        assertThat(dry.stream().map(LoggedJobTest::joinsAndExchanges))
                .as(declarations)
                .hasSize(7)
                .isEqualTo(log.stream().map(LoggedJobTest::joinsAndExchanges).toList());
        assertThat(log.stream().flatMap(plan -> plan.nodes(Join.class).stream()).map(Join::strategy))
                .contains(JoinStrategy.BROADCAST_HASH, JoinStrategy.SORT_MERGE);
    }

    private static List<String> joinsAndExchanges(Plan plan) {
        return plan.nodes(Node.class).stream()
                .filter(node -> node instanceof Join || node instanceof Exchange)
                .map(plan::describe)
                .toList();
    }
}
