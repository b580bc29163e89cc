package dev.planunit.internal.read.log;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ning.compress.lzf.LZFOutputStream;
import dev.planunit.Plans;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Plan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyOutputStream;

/** One run, in each form that a cluster or a person leaves it in. */
class LogFormsTest {
    private static final String LOG = NightlyLogs.text(NightlyLogs.SLOW);
    private static final List<String> LINES = LOG.lines().toList();
    private static final List<String> EXPECTED = NightlyLogs.measurements(NightlyLogs.read(LOG));

    @TempDir
    Path folder;

    /** With the libraries that Spark writes with. */
    static byte[] packed(String codec, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out =
                switch (codec) {
                    case "zstd" -> new com.github.luben.zstd.ZstdOutputStream(bytes, 1);
                    case "zstd --long" -> new com.github.luben.zstd.ZstdOutputStream(bytes, 3).setLong(27);
                    case "lz4" -> new LZ4BlockOutputStream(bytes, 32 << 10);
                    case "snappy" -> new SnappyOutputStream(bytes, 32 << 10);
                    case "lzf" -> new LZFOutputStream(bytes);
                    case "gz" -> new GZIPOutputStream(bytes);
                    default -> bytes;
                }) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static String part(int index, int parts) {
        return String.join("\n", LINES.subList(index * LINES.size() / parts, (index + 1) * LINES.size() / parts))
                + "\n";
    }

    private Path write(String name, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.write(folder.resolve(name), content);
    }

    private Path zip(Map<String, byte[]> entries) throws IOException {
        Path zip = folder.resolve("eventLogs-app.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return zip;
    }

    private static void assertWhole(Path log) {
        JobPlans plans = Plans.fromEventLog(log);
        assertThat(plans.whyIncomplete()).isEmpty();
        assertThat(NightlyLogs.measurements(plans)).hasSizeGreaterThan(15).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "zstd", "zstd --long", "lz4", "snappy", "lzf", "gz"})
    void eachCodecIsReadWholeJoinedOrCutOff(String codec) throws IOException {
        byte[] whole = packed(codec, LOG);
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(packed(codec, part(0, 2)));
        joined.write(packed(codec, part(1, 2)));

        assertWhole(write("renamed", whole));
        assertWhole(write("joined", joined.toByteArray()));
        JobPlans cut = Plans.fromEventLog(write("cut", Arrays.copyOf(whole, whole.length * 4 / 5)));
        assertThat(cut.whyIncomplete()).isPresent();
        assertThat(cut.writes()).hasSize(1);
    }

    @Test
    void aLogThatAnEditorSavedIsTheSame() throws IOException {
        String saved = "\uFEFF" + LOG.replace("\n", "\r\n\r\n").replace("{\"Event\":\"", "{ \"Event\": \"");

        assertWhole(write("log.json", saved.getBytes(UTF_8)));
    }

    @Test
    void aRollingLogIsReadInTheOrderOfItsNumbers() throws IOException {
        Map<String, byte[]> files = new HashMap<>(Map.of("eventlog_v2_app/appstatus_app", new byte[0]));
        for (int i = 0; i < 12; i++) {
            files.put("eventlog_v2_app/events_" + (i + 1) + "_app.zstd", packed("zstd", part(i, 12)));
        }
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            write("logs/" + file.getKey(), file.getValue());
        }

        assertWhole(folder.resolve("logs/eventlog_v2_app"));
        assertWhole(folder.resolve("logs"));
        assertWhole(zip(files));
        Files.delete(folder.resolve("logs/eventlog_v2_app/events_7_app.zstd"));
        assertThat(Plans.fromEventLog(folder.resolve("logs")).whyIncomplete()).contains("its part 7 is missing");
    }

    @Test
    void databricksPartsComeByDateWithTheUndatedOneLast() throws IOException {
        String header =
                "{\"Event\":\"DBCEventLoggingListenerMetadata\",\"Spark Version\":\"3.5.0\",\"Rollover Number\":%d}\n";
        List<String> names = List.of("eventlog-2025-03-09--23-00.gz", "eventlog-2025-03-10--00-00.gz", "eventlog");
        for (int i = 0; i < 3; i++) {
            String events = header.formatted(i) + part(i, 3).replaceAll("(?m)^.*SparkListenerApplicationEnd.*", "");
            write("cluster/eventlog/node/123/" + names.get(i), packed(i < 2 ? "gz" : "plain", events));
        }
        write("cluster/driver/log4j-2025-03-09-23.log.gz", packed("gz", "25/03/09 23:00:00 INFO started"));

        assertWhole(folder.resolve("cluster"));
        Files.delete(folder.resolve("cluster/eventlog/node/123/" + names.get(1)));
        assertThat(Plans.fromEventLog(folder.resolve("cluster")).whyIncomplete())
                .contains("its part 1 is missing");
    }

    @Test
    void ofTheAttemptsInAZipTheLastCounts() throws IOException {
        assertWhole(zip(Map.of(
                "application_17_0042_1.lz4", packed("lz4", part(0, 2)),
                "application_17_0042_2.lz4", packed("lz4", LOG))));
    }

    @Test
    void aFolderOfSeveralApplicationsNamesThem() throws IOException {
        write("application_17_0041", LOG.getBytes(UTF_8));
        write("application_17_0042", LOG.getBytes(UTF_8));

        assertThatThrownBy(() -> Plans.fromEventLog(folder))
                .hasMessageEndingWith("give one of application_17_0041 and application_17_0042");
    }

    @Test
    void checksOnTheWholeJobFailOnALogThatIsStillBeingWritten() {
        JobPlans running = NightlyLogs.read(part(0, 2));

        assertThat(running.whyIncomplete()).contains("it ends before the application does");
        assertThat(running.get(0).cost().work().isKnown()).isFalse();
        assertThatJob(running).hasWrite("daily");
        assertThatThrownBy(() -> assertThatJob(List.copyOf(running)).writesOnlyTo("daily"))
                .hasMessageContaining("its event log is incomplete: it ends before the application does");
    }

    @Test
    void aPlanWhoseTextSparkCutShortIsReadFromItsTree() {
        String cut = LOG.replaceAll(
                "(\"physicalPlanDescription\":\")(?:[^\"\\\\]++|\\\\.)*+", "$1Truncated plan of 9000 characters");

        Plan plan = NightlyLogs.read(cut).get(0);

        assertThatPlan(plan).usesJoin(JoinStrategy.SORT_MERGE).scan("orders").hasPartitionFilter("day");
        assertThat(plan.cost().bytesShuffled().value())
                .isEqualTo(NightlyLogs.read(LOG).get(0).cost().bytesShuffled().value());
    }

    @Test
    void aLogWithoutMetricsHasNoCost() {
        String bare = LOG.replaceAll("(?m)^.*(StageCompleted|DriverAccumUpdates).*", "");

        assertThat(NightlyLogs.read(bare))
                .hasSize(2)
                .noneMatch(plan -> plan.cost().bytesRead().isKnown());
    }

    @Test
    void withoutTheAccumulatorsOfTaskMetricsTheTasksTellTimeAndSpill() {
        EventLog lean = NightlyLogs.read(LOG.replace("internal.metrics.", "internal.other."));

        assertThat(NightlyLogs.measurements(lean)).isEqualTo(EXPECTED);
        assertThat(lean.queries()).map(LoggedQuery::taskMillis).containsExactly(6_101L, 12L);
    }

    @Test
    void aLogWithoutItsTasksIsIncomplete() {
        assertThat(NightlyLogs.read(LOG.replaceAll("(?m)^.*SparkListenerTaskEnd.*", ""))
                        .whyIncomplete())
                .contains("it lacks the tasks of a stage, with their time and spill");
    }

    @Test
    void beforeSpark33TheJobsTellTheSettings() {
        String old = LOG.replaceAll("\"(rootExecutionId|modifiedConfigs|errorMessage)\"", "\"other\"")
                .replace("\"spark.sql.execution.id\"", "\"spark.sql.cbo.enabled\":\"true\",\"spark.sql.execution.id\"");

        EventLog log = NightlyLogs.read(old);

        assertThat(NightlyLogs.measurements(log)).isEqualTo(EXPECTED);
        assertThat(log.get(0).context().settings()).containsEntry("spark.sql.cbo.enabled", "true");
    }

    @Test
    void beforeSpark34AQueryHasFailedIfNoJobSucceedsAfterAFailedStage() {
        String retried = LOG.replace("errorMessage", "other")
                .replace("\"Completion Time\"", "\"Failure Reason\":\"lost\",\"Completion Time\"");
        String failed = retried.replaceAll("(?m)^.*SparkListenerJobEnd.*", "");

        assertThat(NightlyLogs.read(retried).queries())
                .hasSize(2)
                .allMatch(query -> query.failure().isEmpty());
        assertThat(NightlyLogs.read(failed).queries())
                .flatMap(query -> query.failure().stream().toList())
                .containsExactly("failed", "failed");
    }

    @Test
    void beforeSpark34WritesOfTwoThreadsStayApart() {
        String start = LINES.stream()
                .filter(line -> line.contains("SQLExecutionStart") && line.contains("InsertIntoHadoop"))
                .findFirst()
                .orElseThrow();
        String twin = start.replaceFirst("\"executionId\":\\d+", "\"executionId\":99");

        EventLog log = NightlyLogs.read(LOG.replace(start, start + "\n" + twin).replace("rootExecutionId", "other"));

        assertThat(log.writes()).hasSize(2);
    }

    @Test
    void aTestHoldsProductionToABudget() {
        Path log = NightlyLogs.GOOD;

        JobPlans plans = Plans.fromEventLog(log);
        assertThatJob(plans).writesOnlyTo("daily").shufflesAtMost("1 MB");
        assertThatPlan(plans.get(0)).usesJoin(JoinStrategy.BROADCAST_HASH);

        assertThatThrownBy(() ->
                        assertThatJob(Plans.fromEventLog(NightlyLogs.SLOW)).shufflesAtMost("1 MB"))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void theBudgetsOfAScanAreHeldAgainstWhatItReadInTheRun() {
        Plan plan = Plans.fromEventLog(NightlyLogs.GOOD).get(0);

        assertThatPlan(plan).scan("orders").readsAtMostPartitions(4).readsAtMostBytes("6 MB");
        assertThatPlan(plan).afterExecution().scan("orders").readsAtMostPartitions(4);
        assertThatThrownBy(() -> assertThatPlan(plan).scan("orders").readsAtMostPartitions(3))
                .hasMessageContaining("to read at most 3 partitions, but it reads 4");
        assertThatThrownBy(() -> assertThatPlan(NightlyLogs.read(part(0, 2)).get(0))
                        .scan("orders")
                        .readsAtMostPartitions(4))
                .hasMessageContaining("the query did not run to its end");
    }

    @Test
    @Tag("shared")
    void aDatabricksLogHasOneWriteAmongItsTwelveExecutions() {
        Path log = Path.of(System.getProperty("shared.dir"), "eventlogs", "databricks-11.3.zstd");

        JobPlans plans = Plans.fromEventLog(log);

        assertThat(NightlyLogs.text(log).lines().filter(line -> line.contains("SQLExecutionStart\"")))
                .hasSize(12);
        assertThatJob(plans).hasPlanCount(1).writesOnlyTo("people_large");
        assertThat(plans.get(0).scans("people_large_2")).hasSize(1);
        assertThat(plans.get(0).cost().bytesRead().value()).isEqualTo(7_686_570_572L);
    }
}
