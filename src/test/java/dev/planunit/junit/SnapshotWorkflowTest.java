package dev.planunit.junit;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.table.Tables;
import java.io.File;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

/** A snapshot's life, on real plans. */
@Tag("spark")
@Tag("junit")
class SnapshotWorkflowTest {
    private static String condition;

    @TempDir
    Path folder;

    static Dataset<Row> revenue(SparkSession spark) {
        return spark.table("orders").where(condition).groupBy("region").sum("amount");
    }

    @SparkPlanTest
    static class RevenueJobTest {
        @BeforeAll
        static void productionSizes(Tables tables) {
            tables.table("orders")
                    .columns("amount BIGINT, region STRING, day INT")
                    .partitionValues("day", "1..30")
                    .size("2 TB")
                    .declare();
        }

        @Test
        void weekly(SparkSession spark) {
            assertThatPlan(revenue(spark)).matchesSnapshot();
        }
    }

    static class Lenient extends RevenueJobTest {
        @Override
        @Test
        void weekly(SparkSession spark) {
            assertThatPlan(revenue(spark)).isNoWorseThanSnapshot();
        }
    }

    @BeforeEach
    void takeTheSnapshots() {
        condition = "day <= 7";
        new Engine(folder).with("planunit.update", "new").passes(2, RevenueJobTest.class, Lenient.class);
    }

    @Test
    void anotherLiteralMatchesUntilItCostsMore() {
        condition = "day <= 9";
        new Engine(folder).passes(2, RevenueJobTest.class, Lenient.class);

        condition = "day <= 14";
        assertThat(new Engine(folder).failure(Lenient.class))
                .hasMessageContaining("selects 14 partitions instead of 7");
        new Engine(folder).with("planunit.cost.factor", "3").passes(2, RevenueJobTest.class, Lenient.class);
    }

    @Test
    void aRegressionFailsUntilItIsAcceptedAndReachesTheReport() {
        condition = "day <= 7 OR amount < 0";
        Engine engine = new Engine(folder);

        Throwable failure = engine.failure(RevenueJobTest.class);

        assertThat(failure.getMessage()
                        .replace(folder + File.separator + "plans", "src/test/resources/plans")
                        .replace(folder + File.separator + "out", "target/planunit")
                        .replace(RevenueJobTest.class.getName(), "com.acme.RevenueJobTest")
                        .replace(File.separatorChar, '/')
                        // These rest on a guess at the number of regions.
                        .replaceAll("work [^,\\n]+(, read [^,]+), shuffled .*", "work ...$1, ...")
                        .replace("\n   \n", "\n\n")
                        .replaceFirst("[34](\\.\\d)?x", "3.6x"))
                .isEqualTo("""
                        The plan is worse than its snapshot: about 3.6x the work.

                          worse    orders lost its partition filter on day
                                     the scan of orders selects 30 partitions instead of 7
                                     Spark now applies amount < ? OR day <= ? after reading the rows
                                     read      478 GB -> 2 TB

                          --- snapshot
                          +++ actual
                          @@ -1,12 +1,13 @@
                           planunit outline 3
                          -cost: work ..., read 478 GB, ...
                          +cost: work ..., read 2 TB, ...

                           Aggregate hash by region
                           | functions: sum
                           Shuffle hash on region
                           Aggregate partial hash
                           Scan orders parquet
                          -| partition filters: day <= ?
                          +| partition filters: none
                          +| residual filters: amount < ? OR day <= ?
                           | columns: amount, region
                           | reads all of: the table
                          -| selects: 7 of 30 partitions, 478 GB
                          +| selects: 30 of 30 partitions, 2 TB

                          snapshot src/test/resources/plans/com.acme.RevenueJobTest/weekly.plan
                          actual   target/planunit/actual/com.acme.RevenueJobTest/weekly.plan
                          report   target/planunit/report.html

                        If the change is intended, run with -Dplanunit.update and commit the snapshot.""");
        assertThat(((AssertionFailedError) failure).getActual().getStringRepresentation())
                .startsWith("planunit outline");
        assertThat(folder.resolve("out/summary.md")).content().contains("lost its partition filter");
        assertThat(engine.failure(Lenient.class)).hasMessageStartingWith("The plan is worse");

        engine.with("planunit.update", "true").passes(1, RevenueJobTest.class);
        engine.with("planunit.update", "false").passes(1, RevenueJobTest.class);
    }

    @Test
    void aPlanThatSparkReducedToNothingIsNoImprovement() {
        condition = "1 = 0";

        assertThat(new Engine(folder).failure(Lenient.class)).hasMessageContaining("reduced the plan to local rows");
    }
}
