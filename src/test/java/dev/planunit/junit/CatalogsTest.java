package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Static settings give a class another kind of catalog, in which its tests are undone all the same. */
@Tag("spark")
class CatalogsTest {
    @TempDir
    Path folder;

    @SparkPlanTest
    abstract static class Inserts {
        static void create(SparkSession spark, String format) {
            spark.sql("CREATE TABLE orders (id INT, day INT) USING " + format + " PARTITIONED BY (day)");
            spark.sql("INSERT INTO orders VALUES (1, 1)");
        }

        @RepeatedTest(2)
        void findsOneRowAndNoOtherTable(SparkSession spark) {
            assertThat(spark.table("orders").collectAsList()).hasSize(1);
            spark.sql("INSERT INTO orders VALUES (2, 2)");
            assertThat(spark.table("orders").collectAsList()).hasSize(2);
            spark.sql("CREATE TABLE extra (id INT) USING parquet");
        }
    }

    @SparkSetting(key = "spark.sql.extensions", value = "io.delta.sql.DeltaSparkSessionExtension")
    @SparkSetting(key = "spark.sql.catalog.spark_catalog", value = "org.apache.spark.sql.delta.catalog.DeltaCatalog")
    @SparkSetting(key = "spark.databricks.delta.snapshotPartitions", value = "1")
    static class Delta extends Inserts {
        @BeforeAll
        static void prepare(SparkSession spark) {
            create(spark, "delta");
        }
    }

    @SparkSetting(key = "spark.sql.catalog.lake", value = "org.apache.iceberg.spark.SparkCatalog")
    @SparkSetting(key = "spark.sql.defaultCatalog", value = "lake")
    static class Iceberg extends Inserts {
        @BeforeAll
        static void prepare(SparkSession spark) {
            create(spark, "iceberg");
        }
    }

    @SparkSetting(key = "spark.sql.catalogImplementation", value = "hive")
    @SparkSetting(key = "spark.hadoop.hive.exec.dynamic.partition.mode", value = "nonstrict")
    static class Hive extends Inserts {
        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.sql("CREATE DATABASE sales");
            spark.sql("USE sales");
            create(spark, "hive");
        }
    }

    static class OtherHive extends Hive {}

    @Test
    @Tag("slow")
    void delta() {
        assumeTrue(has("/io/delta/sql/DeltaSparkSessionExtension.class"));
        new Engine(folder).passes(2, Delta.class);
    }

    @Test
    void iceberg() {
        assumeTrue(has("/org/apache/iceberg/spark/SparkCatalog.class"));
        new Engine(folder).passes(2, Iceberg.class);
    }

    @Test
    @Tag("slow")
    @Tag("every-line")
    void twoHiveClassesInParallel() {
        new Engine(folder).inParallel().passes(4, Hive.class, OtherHive.class);

        assertThat(new Path[] {Path.of("metastore_db"), Path.of("derby.log"), Path.of("spark-warehouse")})
                .allSatisfy(litter -> assertThat(litter).doesNotExist());
    }

    private static boolean has(String resource) {
        return CatalogsTest.class.getResource(resource) != null;
    }
}
