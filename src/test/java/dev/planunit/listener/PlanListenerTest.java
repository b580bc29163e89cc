package dev.planunit.listener;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.cli.Main;
import dev.planunit.internal.record.ApplicationRecords;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs applications that know nothing of PlanUnit, in a JVM of their own. */
@Tag("spark")
@Tag("slow")
@Tag("every-line")
class PlanListenerTest {
    @TempDir
    Path folder;

    /** One application for each argument, which is a setting. */
    public static void main(String[] settings) {
        for (String setting : settings) {
            SparkSession spark = SparkSession.builder()
                    .master("local[2]")
                    .appName("nightly")
                    .config("spark.ui.enabled", "false")
                    .config("spark.driver.host", "127.0.0.1")
                    .config("spark.log.level", "ERROR")
                    .config("spark.sql.queryExecutionListeners", "dev.planunit.listener.PlanListener")
                    .config(setting.split("=")[0], setting.split("=")[1])
                    .getOrCreate();
            spark.range(3).write().mode("overwrite").csv("out");
            spark.newSession().read().schema("id INT").csv("out").collectAsList();
            if (setting.endsWith("=reversed")) {
                spark.read().schema("id INT").csv("out").where("id > 1").collectAsList();
            }
            spark.read().schema("id INT").csv("out").distinct().collectAsList();
            if (!setting.endsWith("=reversed")) {
                spark.read().schema("id INT").csv("out").where("id > 1").collectAsList();
            }
            System.out.println(setting + " counted " + spark.read().csv("out").count());
            spark.stop();
        }
    }

    @Test
    void recordsEachActionUnderAStableNameAndNeverFailsTheJob() throws IOException {
        Files.writeString(folder.resolve("a-file"), "");
        String[] settings = {
            "spark.planunit.dir=plans",
            "spark.planunit.dir=reversed",
            "spark.planunit.dir=a-file",
            "spark.planunit.rules=nope",
            "spark.planunit.dri=x"
        };

        String output = ChildJvm.output(folder, ChildJvm.OPENS, PlanListenerTest.class, settings);

        assertThat(settings).allSatisfy(setting -> assertThat(output).contains(setting + " counted 3"));
        assertThat(output)
                .contains("PlanUnit could not record", "a-file", "'nope'", "Unknown setting 'spark.planunit.dri'");
        try (Stream<Path> outlines = Files.list(folder.resolve("plans/actual/nightly"))) {
            assertThat(outlines.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder(
                            "write-out.plan",
                            "query-out.plan",
                            "query-out[2].plan",
                            "query-out[3].plan",
                            "query-out[4].plan");
        }
        assertThat(OutputFolder.filesBelow(folder.resolve("plans/actual"), OutputFolder.PLAN))
                .allSatisfy(file -> assertThat(file)
                        .hasSameTextualContentAs(
                                folder.resolve("reversed/actual/nightly").resolve(file.getFileName())));
        assertThat(ApplicationRecords.incomplete(folder.resolve("plans"))).isEmpty();
        String stored =
                Path.of("src/test/resources/stored/listener").toAbsolutePath().toString();
        assertThat(ChildJvm.output(folder, List.of(), Main.class, "diff", stored, "reversed"))
                .startsWith("1 of 5 plans changed, none for the worse.");
    }
}
