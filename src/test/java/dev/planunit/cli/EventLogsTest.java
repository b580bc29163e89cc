package dev.planunit.cli;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.internal.read.log.NightlyLogs.GOOD;
import static dev.planunit.internal.read.log.NightlyLogs.SLOW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.planunit.Plans;
import dev.planunit.internal.read.log.NightlyLogs;
import dev.planunit.plan.Input;
import dev.planunit.plan.Metric;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogsTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void showRanksTheQueriesAndDrawsTheFirst() {
        assertThat(Cli.run("show", SLOW).out()).startsWith("""
                2 queries on Spark 3.5.10, with 6.1 s of task time.

                query  work  task time      read  shuffled   spilled
                   18  100%      6.1 s   38.8 MB   39.4 MB     64 MB  write-daily, sql at Nightly.java:21
                   19    0%      12 ms     493 B         -         -  query-regions, collectAsList at Nightly.java:22

                query     18: write-daily, sql at Nightly.java:21
                reads     orders: 2 columns; partition filter on day
                          customers: 3 columns; no filter
                """);
        assertThat(Cli.run("show", "--query", 19, SLOW).out()).startsWith("query     19: query-regions");
        assertThat(Cli.run("show", "--query", 9, SLOW).err()).endsWith("has no query 9. It has 18 and 19.\n");
        assertThat(Cli.piping(NightlyLogs.text(SLOW), "show").out())
                .isEqualTo(Cli.run("show", SLOW).out());
        JsonObject run = Cli.run("show", "--format=json", SLOW)
                .json()
                .getAsJsonArray("plans")
                .get(0)
                .getAsJsonObject()
                .getAsJsonObject("run");
        assertThat(run.getAsJsonArray("queries")
                        .get(0)
                        .getAsJsonObject()
                        .get("bytesSpilled")
                        .getAsLong())
                .isPositive();
    }

    @Test
    void bytesThatSparkDidNotCountAreMarkedAsEstimates() {
        String log = NightlyLogs.text(SLOW).replace("size of files read", "something else");

        assertThat(Cli.piping(log, "show").out()).containsPattern("18 .* ~[\\d.]+ MB +~39.4 MB +64 MB  write-daily");
    }

    @Test
    void theColumnThatGlutenComputesForAShuffleHidesNoMetricsBelowIt() {
        String project = "ProjectExecTransformer [hash(id#1L, 42) AS hash_partition_key#2, id#1L]";
        String shuffle = "ColumnarExchange hashpartitioning(id#1L, 8), REPARTITION_BY_NUM, [id#1L], [plan_id=3]";
        String range = "ColumnarRange 0, 77, 1, 2, 77, [id#1L]";
        String log = """
                {"Event":"SparkListenerSQLExecutionStart","executionId":0,"physicalPlanDescription":"%1$s\\n+- ^(1) %2$s\\n   +- %3$s",\
                "sparkPlanInfo":{"nodeName":"ColumnarExchange","simpleString":"%1$s","children":[\
                {"nodeName":"ProjectExecTransformer","simpleString":"%2$s","children":[\
                {"nodeName":"ColumnarRange","simpleString":"%3$s","metrics":[{"name":"number of output rows","accumulatorId":5,"metricType":"sum"}]}]}]}}
                {"Event":"SparkListenerDriverAccumUpdates","accumUpdates":[[5,77]]}
                {"Event":"SparkListenerSQLExecutionEnd","executionId":0}
                """.formatted(shuffle, project, range);

        assertThat(NightlyLogs.read(log).queries().get(0).latest().nodes(Input.class))
                .map(input -> input.metric(Metric.OUTPUT_ROWS).value())
                .containsExactly(77L);
    }

    @Test
    void aReusedExchangeStandsForAnOriginalThatTheTreeNoLongerHas() {
        String log = """
                {"Event":"SparkListenerSQLExecutionStart","executionId":0,"physicalPlanDescription":"",\
                "sparkPlanInfo":{"nodeName":"Coalesce","simpleString":"Coalesce 2","children":[\
                {"nodeName":"ReusedExchange","simpleString":"ReusedExchange [id#1L], Exchange SinglePartition, [plan_id=3]","children":[\
                {"nodeName":"Exchange","simpleString":"Exchange SinglePartition, [plan_id=3]","children":[\
                {"nodeName":"Range","simpleString":"Range (0, 9, step=1, splits=2)"}]}]}]}}
                {"Event":"SparkListenerSQLExecutionEnd","executionId":0}
                """;

        assertThat(NightlyLogs.read(log).get(0).outline()).contains("Shuffle single", "Input range");
    }

    @Test
    void checkFindsTheSkewAndSpillOfTheSlowRunOnly() {
        Cli slow = Cli.run("check", SLOW);

        assertThat(slow.status()).isEqualTo(1);
        assertThat(slow.out())
                .contains("query 18: write-daily", "skew", "One partition of a shuffle holds", "Sort spilled");
        assertThat(Cli.run("check", GOOD).status()).isZero();
        assertThat(Cli.run("check", "--rule=skew,spill", GOOD).status()).isZero();
    }

    @Test
    void diffSaysWhetherThePlanTheDataOrASettingChanged() {
        Cli diff = Cli.run("diff", GOOD, SLOW);

        assertThat(diff.status()).isEqualTo(1);
        assertThat(diff.out()).startsWith("""
                1 of 2 plans got worse.

                Worse
                  query 18: write-daily, sql at Nightly.java:21
                    neutral  the plan changed
                    neutral  the data changed: customers 1.34 MB -> 33.5 MB
                    neutral  a setting changed: spark.shuffle.spill.numElementsForceSpillThreshold unset -> 400000 and spark.sql.adaptive.coalescePartitions.enabled unset -> false
                    neutral  the tasks ran differently: spill 0 B -> 64 MB
                    worse    the join of orders and customers went from broadcast to sort-merge, adding 2 shuffles
                               that adds 2 sorts
                """);
        assertThat(Cli.run("diff", SLOW, SLOW)).isEqualTo(new Cli(0, "2 plans unchanged.\n", ""));
    }

    @Test
    void aSettingAloneIsNoRegression() throws IOException {
        Path other = write(
                "other",
                NightlyLogs.text(GOOD)
                        .replace(
                                "\"modifiedConfigs\":{",
                                "\"modifiedConfigs\":{\"spark.sql.autoBroadcastJoinThreshold\":\"20m\"")
                        .replace("\"20m\"\"", "\"20m\",\""));

        Cli diff = Cli.run("diff", GOOD, other);

        assertThat(diff.status()).isZero();
        assertThat(diff.out())
                .contains(
                        "the plan is the same", "a setting changed: spark.sql.autoBroadcastJoinThreshold 2 MB -> 20 MB")
                .doesNotContain("the data changed");
    }

    @Test
    void nothingPassesOnAnIncompleteOrEmptyLog() throws IOException {
        String log = NightlyLogs.text(GOOD);
        Path cut = write("cut", log.substring(0, log.lastIndexOf("SQLExecutionEnd")));
        Path empty = write("empty", log.replaceAll("(?m)^.*SQL.*", ""));

        assertThat(Cli.run("show", cut).out()).contains("The log is incomplete: it is cut off", "(unfinished)");
        assertThat(Cli.run("check", cut).status()).isEqualTo(1);
        assertThat(Cli.run("check", cut).out()).contains("query 9: query-regions", "It did not finish");
        assertThat(Cli.run("diff", GOOD, cut).out()).contains("it did not finish", "1 recording incomplete");
        assertThat(Cli.run("check", empty).err()).endsWith("empty holds no query of Spark SQL\n");
        assertThatThrownBy(() -> assertThatJob(Plans.fromEventLog(empty)).shufflesAtMost("1 TB"))
                .hasMessageContaining("there is nothing to check");
        assertThat(Cli.run("tables", empty).status()).isEqualTo(2);
        assertThat(Cli.run("check", folder).status()).isEqualTo(2);
    }

    @Test
    void tablesDeclaresWhatTheScansSaw() {
        assertThat(Cli.run("tables", GOOD).out()).contains("""
                -- orders holds at least 5.92 MB: no scan saw all of it.
                -- Guessed: the type of day.
                -- Guessed: the values of day, so that the logged filters select as much as they did.
                CREATE TABLE `default`.`orders` (
                  `order_id` BIGINT,
                  `customer_id` BIGINT,
                  `day` DATE)
                USING parquet
                PARTITIONED BY (`day`)
                TBLPROPERTIES (
                  'planunit.size' = '6203717',
                  'planunit.partitions.day' = '2025-03-05..2025-03-08');
                """);
    }

    @Test
    void aDeclarationThatProductionHasOutgrownFails() throws IOException {
        Path declared = write("tables.sql", Cli.run("tables", GOOD).out());

        Cli check = Cli.run("tables", "--check", declared, SLOW);

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).startsWith("""
                Production has outgrown 1 of 3 declarations.

                  outgrown    customers is declared at 1.34 MB and holds 33.5 MB
                                tests can broadcast it for the join of orders and customers in query 18, but production shuffles it; the threshold is 2 MB
                  fits        orders is declared at 5.92 MB and holds at least 5.32 MB
                """);
        assertThat(Cli.run("tables", "--check", declared, GOOD).status()).isZero();
    }

    @Test
    void aDeclaredCatalogSizeDecidesWhetherTestsBroadcast() throws IOException {
        String customers =
                "CREATE TABLE customers TBLPROPERTIES ('planunit.size' = '30 MB', 'planunit.catalogSize' = '%s')";

        Cli crossed = Cli.run("tables", "--check", write("crossed.sql", customers.formatted("1.9 MB")), SLOW);
        Cli above = Cli.run("tables", "--check", write("above.sql", customers.formatted("3 MB")), SLOW);

        assertThat(crossed.out()).contains("outgrown    customers", "tests can broadcast it");
        assertThat(above.status()).isZero();
    }

    @Test
    void declarationsAreReadAsPeopleWriteThem() throws IOException {
        Path declared = write("tables.sql", """
                \uFEFF-- CREATE TABLE regions (id INT) TBLPROPERTIES ('planunit.size' = '1');\r
                create table if not exists `default`.`Orders` (day date) using parquet partitioned by (day);\r
                alter table orders set tblproperties ("planunit.size" = "20 MB", 'planunit.partitions.day' = 'today-99..today', 'planunit.frequent.id' = '?=5%', 'planunit.quantiles.id' = '1, 9');
                """);
        Path other = write("other.sql", "CREATE TABLE x (a INT) TBLPROPERTIES ('planunit.size' = '1 GB')");
        Path bad = write("bad.sql", "CREATE TABLE x (a INT)\nTBLPROPERTIES ('planunit.size' = 'large')");

        assertThat(Cli.run("tables", "--check", declared, GOOD).out())
                .contains("outgrown    Orders is declared with partitions of up to 205 KB", "regions is not declared");
        assertThat(Cli.run("tables", "--check", other, GOOD).err()).contains("Nothing to check");
        assertThat(Cli.run("tables", "--check", bad, GOOD).err()).contains("bad.sql, line 2: 'large' is not a size");
    }

    @Test
    void noSecretOfALogReachesAnyOutput() throws IOException {
        String settings =
                "\"spark.sql.catalog.pg.url\":\"jdbc:postgresql://u:hunter2@db/x\",\"spark.sql.license\":\"hunter2\","
                        + "\"spark.sql.db.password\":\"918273645\",\"spark.hadoop.fs.azure.account.key.a\":\"hunter2\",";
        Path log = write(
                "secret",
                NightlyLogs.text(SLOW)
                        .replace("\"Spark Properties\":{", "\"Spark Properties\":{" + settings)
                        .replace("s3a://lake", "s3a://key:hunter2@lake")
                        .replace(" spark_catalog.default.customers", " ")
                        .replaceAll("\"description\":\"", "$0CREATE USER x IDENTIFIED BY hunter2 ")
                        .replace("\"errorMessage\":\"", "\"errorMessage\":\"login hunter2 refused")
                        .replace("Condition : isnotnull(", "Condition : (api_token#99 = hunter2) AND isnotnull("));
        Path page = folder.resolve("page.html");
        Path declared = write("tables.sql", Cli.run("tables", GOOD).out());
        StringBuilder output = new StringBuilder();
        for (Format format : Format.values()) {
            for (List<?> command : List.of(
                    List.of("show"),
                    List.of("show", "--outline"),
                    List.of("check", "--all"),
                    List.of("diff", "--html", page, GOOD),
                    List.of("tables"),
                    List.of("tables", "--check", declared))) {
                Cli run = Cli.run(Stream.concat(command.stream(), Stream.of("--format=" + format, log))
                        .toArray());
                assertThat(run.err()).isEmpty();
                output.append(run.out());
            }
        }
        Plans.fromEventLog(log)
                .forEach(plan -> output.append(plan.context().settings()).append(plan));

        assertThat(output + Files.readString(page))
                .contains("s3a://lake/customers")
                .doesNotContain("hunter2", "918273645");
    }

    @Test
    void aClosedPipeIsNoErrorAndKeepsTheVerdict() throws Exception {
        List<String> asInTheManifest = List.of("--enable-native-access=ALL-UNNAMED");
        Process check = ChildJvm.builder(
                        folder,
                        asInTheManifest,
                        Main.class,
                        "check",
                        SLOW.toAbsolutePath().toString())
                .redirectErrorStream(false)
                .start();
        check.getInputStream().close();

        assertThat(new String(check.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(check.waitFor()).isEqualTo(1);
    }
}
