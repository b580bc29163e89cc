package dev.planunit.internal.spark.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.planunit.PlanSessions;
import dev.planunit.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
class StartUpTest {
    @TempDir
    Path project;

    /** Start-up itself ignores a failed warm-up. */
    @Test
    void theWarmUpFitsThisSpark() {
        PlanSessions.create();

        assertThatNoException().isThrownBy(Warmup::loadGrammar);
        assertThatNoException().isThrownBy(Warmup::loadCatalyst);
    }

    static class WritesATable {
        public static void main(String[] arguments) {
            SparkSession spark = PlanSessions.create(Map.of("spark.sql.catalogImplementation", arguments[0]));
            spark.sql("CREATE TABLE t USING parquet AS SELECT rank() OVER (ORDER BY id) AS r FROM range(3)");
            System.out.print(spark.table("t").count());
        }
    }

    @Test
    @Tag("slow")
    void leavesNoLogAndNoFileInTheProject() throws Exception {
        assertThat(ChildJvm.output(project, ChildJvm.OPENS, WritesATable.class, "hive")
                        .lines())
                .filteredOn(line -> !line.startsWith("WARNING: ") && !line.startsWith("SLF4J"))
                .containsExactly("3");

        try (Stream<Path> files = Files.walk(project)) {
            assertThat(files)
                    .allMatch(path -> project.resolve("target/planunit/spark").startsWith(path));
        }
    }

    @Test
    @Tag("slow")
    void aMissingFlagGivesTheLinesToPaste() throws Exception {
        assertThat(ChildJvm.output(project, List.of(), WritesATable.class, "in-memory"))
                .containsOnlyOnce("IllegalStateException")
                .contains("sun.util.calendar, which this JVM was started without")
                .containsSubsequence(
                        "<argLine>",
                        "    --add-opens=java.base/sun.nio.ch=ALL-UNNAMED\n",
                        "jvmArgs(",
                        "\"--add-opens=java.base/sun.nio.ch=ALL-UNNAMED\",")
                .doesNotContain("org.apache.spark");
    }

    static class FollowsAnotherTest {
        public static void main(String[] arguments) {
            SparkSession other = SparkSession.builder()
                    .master("local[1]")
                    .config("spark.ui.enabled", "false")
                    .config("spark.driver.host", "127.0.0.1")
                    .config("spark.sql.shuffle.partitions", "1")
                    .getOrCreate();
            report(PlanSessions.create());
            other.stop();
            report(PlanSessions.create());
        }

        private static void report(SparkSession spark) {
            System.out.println("seen " + spark.sparkContext().master() + " "
                    + spark.conf().get("spark.sql.shuffle.partitions") + " "
                    + spark.range(9).rdd().getNumPartitions());
        }
    }

    @Test
    @Tag("slow")
    void plansTheSameOnSomebodyElsesContextAndAfterItHasStopped() throws Exception {
        assertThat(ChildJvm.output(project, ChildJvm.OPENS, FollowsAnotherTest.class)
                        .lines())
                .filteredOn(line -> line.startsWith("seen"))
                .containsExactly("seen local[1] 200 2", "seen local[2] 200 2");
    }
}
