package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.table.Tables;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Tag("slow")
class LongRunTest {
    private static final int TESTS_IN_A_CLASS = 25;

    @TempDir
    static Path folder;

    @SparkPlanTest
    static class Suite {
        @BeforeAll
        static void declare(Tables tables) {
            tables.loadSql("""
                    CREATE TABLE orders (id BIGINT, day INT) USING parquet PARTITIONED BY (day)
                    TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.partitions.day' = '1..20')""");
        }

        @RepeatedTest(TESTS_IN_A_CLASS)
        void plans(SparkSession spark, RepetitionInfo repetition) {
            spark.conf().set("spark.sql.shuffle.partitions", "7");
            // Planning in every test would take minutes, and mostly measure Spark.
            if (repetition.getCurrentRepetition() == 1) {
                assertThat(spark.sql("SELECT DISTINCT id FROM orders WHERE day = 1")
                                .queryExecution()
                                .executedPlan()
                                .toString())
                        .contains(", 7)");
            }
        }
    }

    @Test
    void fiveThousandTestsLeaveNoHeapOrThreadsBehind() throws InterruptedException {
        run(500);
        long heap = liveHeap();
        int threads = Thread.activeCount();

        run(5000);

        long growth = liveHeap() - heap;

        assertThat(growth).isLessThan(5_000_000);
        assertThat(Thread.activeCount()).isLessThanOrEqualTo(threads + 4);
    }

    /** Every fourth class runs its tests concurrently, on forks. */
    private static void run(int tests) {
        for (int round = 0; round < tests / TESTS_IN_A_CLASS; round++) {
            Engine engine = new Engine(folder);
            (round % 4 == 0 ? engine.inParallel() : engine).passes(TESTS_IN_A_CLASS, Suite.class);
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
