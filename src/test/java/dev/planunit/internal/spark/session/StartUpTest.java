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
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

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

    public static class OwnExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
        @Override
        public BoxedUnit apply(SparkSessionExtensions extensions) {
            System.out.println("seen its extension");
            return BoxedUnit.UNIT;
        }
    }

    static class PrecedesOtherTests {
        public static void main(String[] arguments) {
            SparkContext first = planTest();
            SparkConf own = new SparkConf()
                    .setMaster("local[1]")
                    .setAppName("own")
                    .set("spark.ui.enabled", "false")
                    .set("spark.driver.host", "127.0.0.1");
            try (SparkSession spark = SparkSession.builder()
                    .config(own)
                    .config("spark.sql.extensions", OwnExtension.class.getName())
                    .getOrCreate()) {
                report(spark);
            }
            new SparkContext(own).stop();
            System.out.println("seen the same context: " + (planTest() == first));
        }

        private static SparkContext planTest() {
            try (SessionScope scope = SessionScope.open(SparkSettings.NONE, Path.of("target"))) {
                report(scope.spark());
                return scope.spark().sparkContext();
            }
        }

        private static void report(SparkSession spark) {
            long rows = spark.sql("SELECT DISTINCT a.id % 3 FROM range(9) a JOIN range(9) b USING (id)")
                    .count();
            System.out.println("seen " + rows + " on " + spark.sparkContext().master());
        }
    }

    @Test
    @Tag("slow")
    @Tag("every-line")
    void laterTestsStartTheirOwnContextAsIfPlanUnitHadNotRun() throws Exception {
        assertThat(ChildJvm.output(project, ChildJvm.OPENS, PrecedesOtherTests.class)
                        .lines())
                .filteredOn(line -> line.startsWith("seen") || line.contains("Exception"))
                .containsExactly(
                        "seen 3 on local[2]",
                        "seen its extension",
                        "seen 3 on local[1]",
                        "seen 3 on local[2]",
                        "seen the same context: true");
    }
}
