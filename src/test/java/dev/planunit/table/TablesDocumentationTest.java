package dev.planunit.table;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.junit.SparkPlanTest;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/tables.md. */
@Tag("spark")
@SparkPlanTest
class TablesDocumentationTest {
    @Test
    void fromAFile(SparkSession spark, Tables tables) {
        tables.loadResource("dev/planunit/table/tables.sql");
        String query = "SELECT * FROM sales.orders JOIN sales.customers ON customer_id = id";
        assertThatPlan(spark.sql(query)).usesJoin(BROADCAST_HASH);

        tables.table("sales.customers")
                .columns("id BIGINT, segment STRING")
                .size("48 MB")
                .replace();
        assertThatPlan(spark.sql(query)).usesJoin(SORT_MERGE);
    }

    @Test
    void byPath(SparkSession spark, Tables tables) {
        tables.table("orders")
                .columns("order_id BIGINT, event_date DATE")
                .partitionValues("event_date", "today-1095..today")
                .location("s3a://lake/orders")
                .size("200 GB")
                .declare();

        Dataset<Row> df = spark.read().parquet("s3a://lake/orders").where("event_date = current_date()");
        assertThatPlan(df).scan("orders").hasPartitionFilter("event_date");
        assertThatPlan(df).scan("s3a://lake/orders").hasPartitionFilter("event_date");
    }

    @Test
    void frequentValues(Tables tables) {
        tables.table("trips")
                .columns("status STRING, rider BIGINT, km DOUBLE")
                .size("80 GB")
                .frequentValues("status", "completed=91%, cancelled=8.5%, fraud=0.05%")
                .frequentValues("rider", "?=30%, -1=2%")
                .quantiles("km", "0.1, 2.4, 4.1, 7.0, 240")
                .declare();

        assertThat(tables.export("trips").ddl()).contains("'planunit.frequent.rider' = '?=30%, -1=2%'");
    }

    @Test
    void realTablesAndTheirExport(SparkSession spark, Tables tables, @TempDir Path folder) {
        tables.table("regions").columns("id BIGINT, name STRING").create(RowFactory.create(1, "eu"));
        tables.table("numbers").bucketedBy(4, "id").create(spark.range(100));

        Path file = folder.resolve("tables.sql");
        Tables.of(spark).export("regions", "numbers").writeTo(file);

        assertThat(file).content().contains("CREATE TABLE `regions`", "INTO 4 BUCKETS");

        Tables.of(spark).export("regions", "numbers").withSample().writeTo(file);

        assertThat(file).content().contains("distinctCount=100");
    }
}
