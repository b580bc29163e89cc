package dev.planunit.junit;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Tag("slow")
class LongRunTest {
    private static final int TESTS_IN_A_CLASS = 25;

    @SparkPlanTest
    static class Suite {
        @BeforeAll
        static void declare(Tables tables) {
            tables.loadSql("""
                    CREATE TABLE orders (id BIGINT, day INT) USING parquet PARTITIONED BY (day)
                    TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.partitions.day' = '1..20')""");
        }

        @RepeatedTest(TESTS_IN_A_CLASS)
        void plans(SparkSession spark) {
            spark.conf().set("spark.sql.shuffle.partitions", "7");
            assertThatPlan(spark.sql("SELECT id FROM orders WHERE day = 1"))
                    .compliesWith(PlanRules.recommended())
                    .matchesSnapshot()
                    .scan("orders")
                    .hasPartitionFilter("day");
        }
    }

    static class FiveThousandTests {
        public static void main(String[] arguments) throws InterruptedException {
            run(500);
            long heap = liveHeap();
            int threads = Thread.activeCount();

            run(5000);

            assertThat(liveHeap() - heap).isLessThan(5_000_000);
            assertThat(Thread.activeCount()).isLessThanOrEqualTo(threads + 4);
            System.out.println("no growth");
        }
    }

    @Test
    void fiveThousandTestsInOneGigabyteLeaveNoHeapOrThreadsBehind(@TempDir Path project) throws IOException {
        List<String> flags = new ArrayList<>(ChildJvm.OPENS);
        flags.add("-Xmx1g");

        assertThat(ChildJvm.output(project, flags, FiveThousandTests.class)).contains("no growth");
    }

    /** Every fourth class runs its tests concurrently, on forks. */
    private static void run(int tests) {
        for (int round = 0; round < tests / TESTS_IN_A_CLASS; round++) {
            Engine engine = new Engine(Path.of(".")).with("planunit.update", "new");
            (round % 4 == 1 ? engine.inParallel() : engine).passes(TESTS_IN_A_CLASS, Suite.class);
        }
    }

    private static long liveHeap() throws InterruptedException {
        // Spark's cleaners release more after each collection.
        for (int round = 0; round < 3; round++) {
            System.gc();
            Thread.sleep(300);
        }
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
