package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.job.Jobs.everything;
import static dev.planunit.job.Jobs.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.Evidence;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Join;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold on Delta and on Iceberg alike. A subclass creates the table {@code orders} with {@link #create}. */
@Tag("spark")
@Tag("slow")
@Tag("every-line")
@SparkPlanTest
abstract class OnTableFormat {
    static final String MERGE = "MERGE INTO orders USING (SELECT id, id AS day FROM range(3)) changes"
            + " ON orders.id = changes.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";

    @TempDir
    Path folder;

    abstract String format();

    static Dataset<Row> rows(SparkSession spark) {
        return spark.range(0, 2, 1, 1).selectExpr("id", "id AS day");
    }

    static void create(SparkSession spark, String format) {
        rows(spark).write().format(format).partitionBy("day").saveAsTable("orders");
    }

    static List<String> withoutCatalog(List<Plan> plans) {
        return summary(plans).stream().map(line -> line.replace("lake.", "")).toList();
    }

    @Test
    void eachWriteIsOnePlan(SparkSession spark) {
        Plans.Job job = () -> {
            rows(spark).writeTo("orders").append();
            spark.sql("CREATE TABLE copied USING " + format() + " PARTITIONED BY (day) AS SELECT * FROM orders");
            spark.sql(MERGE);
            spark.table("orders").where("day = 1").collectAsList();
        };

        List<Plan> dry = Plans.dryRun(spark, job);
        List<Plan> captured = Plans.capture(spark, job);

        assertThat(withoutCatalog(captured))
                .containsExactly("APPEND orders", "CREATE copied", "MODIFY orders", "read orders")
                .isEqualTo(withoutCatalog(dry));
        assertThat(captured.get(0).outline()).isEqualTo(dry.get(0).outline());
        assertThat(captured.get(2).nodes(Join.class)).isNotEmpty();
        for (int i = 0; i < captured.size(); i++) {
            assertThat(captured.get(i).nodes(Write.class))
                    .hasSize(i < 3 ? 1 : 0)
                    .allMatch(Write::complete);
            assertThat(captured.get(i).context().executed().whyUnknown()).isEmpty();
            if (Evidence.blindSpot(dry.get(i), Exchange.class).isEmpty()) {
                assertThat(dry.get(i).nodes(Exchange.class))
                        .hasSameSizeAs(captured.get(i).nodes(Exchange.class));
            }
        }
    }

    @Test
    void aDryRunChangesNothing(SparkSession spark) {
        Map<String, String> before = everything(spark, folder);

        List<Plan> plans = Plans.dryRun(spark, () -> {
            spark.sql(MERGE);
            spark.sql("UPDATE orders SET id = 7");
            spark.sql("DELETE FROM orders WHERE id = 1");
            spark.sql("INSERT OVERWRITE orders SELECT 1, 1");
            rows(spark).write().format(format()).mode("overwrite").saveAsTable("orders");
            rows(spark).writeTo("orders").using(format()).createOrReplace();
            spark.sql("DELETE FROM orders WHERE day = 1");
            spark.sql(format().equals("delta") ? "DELETE FROM orders" : "TRUNCATE TABLE orders");
            spark.sql("ALTER TABLE orders ADD COLUMN note STRING");
            spark.sql("DROP TABLE orders PURGE");
        });

        assertThat(plans).hasSize(format().equals("delta") ? 8 : 7);
        assertThat(everything(spark, folder)).isEqualTo(before);
        assertThat(spark.table("orders").collectAsList()).hasSize(2);
    }

    @Test
    void aJobMayCreateTheTableThatItMisses(SparkSession spark, Tables tables) {
        declareSource(tables);
        String name = format().equals("delta") ? "target" : "lake.target";
        Plans.Job create =
                () -> spark.table("source").writeTo(name).using(format()).create();

        for (boolean creates : List.of(true, false)) {
            JobPlans plans = Plans.dryRun(spark, () -> {
                if (!spark.catalog().tableExists(name) && creates) {
                    create.run();
                }
                rows(spark).writeTo("orders").append();
            });

            assertThat(plans.madeUpAnswers()).containsExactly("existence of target = false");
            assertThat(catchThrowable(() -> assertThatJob(plans).hasWrite("orders")) == null)
                    .isEqualTo(creates);
        }
    }

    @Test
    void aSwallowedWriteToAMissingTableFails(SparkSession spark, Tables tables) {
        declareSource(tables);
        String name = format().equals("delta") ? "nowhere" : "lake.nowhere";

        JobPlans plans = Plans.dryRun(spark, () -> {
            rows(spark).writeTo("orders").append();
            assertThat(catchThrowable(
                            () -> spark.table("source").write().format(format()).insertInto(name)))
                    .isNotNull();
        });

        assertThat(catchThrowable(() -> assertThatJob(plans).hasWrite("orders")))
                .hasMessageContaining("nowhere");
    }

    final void declareSource(Tables tables) {
        tables.loadSql("""
                CREATE TABLE source (id BIGINT, ts TIMESTAMP, day DATE, region STRING) USING %s PARTITIONED BY (day, region)
                TBLPROPERTIES ('planunit.size' = '40 GB', 'planunit.partitions.day' = '2025-03-01..2025-03-04',
                  'planunit.partitions.region' = 'eu, us')""".formatted(format()));
    }

    @Test
    void aJobGetsTheDeclaredAnswers(SparkSession spark, Tables tables) {
        declareSource(tables);
        JobPlans plans = Plans.dryRun(spark, () -> {
            spark.sql("SELECT max(day) AS day FROM source").first();
            spark.sql("SELECT date(max(ts)) AS ts FROM source").first();
            spark.sql("SELECT DISTINCT region, day FROM source WHERE day > '2025-03-02' AND region <> 'us'")
                    .collectAsList();
            assertThat(spark.table("source").count()).isGreaterThan(1_000_000_000);
        });

        assertThat(plans.madeUpAnswers())
                .map(answer -> answer.replace("lake.", ""))
                .startsWith(
                        "day of source = 2025-03-04",
                        "ts of source = 2025-03-03",
                        "region, day of source = eu, 2025-03-03; eu, 2025-03-04");
    }

    @Test
    void aLaterStepReadsWhatWasWrittenAtItsSize(SparkSession spark, Tables tables) {
        declareSource(tables);
        List<String> targets = List.of("inserted", "merged", "created", "selected", "orders");
        for (String empty : targets.subList(0, 2)) {
            tables.loadSql("CREATE TABLE " + empty + " (id BIGINT, ts TIMESTAMP, day DATE, region STRING) USING "
                    + format() + " TBLPROPERTIES ('planunit.size' = '0')");
        }
        Map<String, String> before = everything(spark, folder);

        JobPlans plans = Plans.dryRun(spark, () -> {
            spark.sql("CREATE TEMPORARY VIEW half AS SELECT * FROM source WHERE day > '2025-03-02'");
            spark.table("half").writeTo("inserted").append();
            spark.sql(
                    "MERGE INTO merged USING half ON merged.id = half.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
            spark.sql("CREATE TABLE created (id BIGINT, ts TIMESTAMP, day DATE, region STRING) USING " + format());
            spark.sql("INSERT INTO created SELECT * FROM half");
            spark.sql("CREATE TABLE selected USING " + format() + " PARTITIONED BY (day) AS SELECT * FROM half");
            spark.table("half").writeTo("orders").using(format()).createOrReplace();
            targets.forEach(table -> spark.table(table).collectAsList());
        });

        assertThat(plans.subList(5, 10))
                .allSatisfy(read -> assertThat(read.cost().bytesRead().value())
                        .as(read.outline())
                        .isBetween(15L << 30, 30L << 30));
        assertThat(everything(spark, folder)).isEqualTo(before);
        assertThat(spark.catalog().tableExists("selected")).isFalse();
        assertThat(spark.table("orders").collectAsList()).hasSize(2);
    }
}
