package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.text.TextFiles;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("spark")
class DbtProjectTest {
    private static final Path MANIFEST = Path.of("src/test/resources/dev/planunit/table/manifest.json");
    private static final String SOURCE = """
            CREATE TABLE main.raw.orders (order_id BIGINT, country STRING, amount DECIMAL(12,2), order_ts TIMESTAMP, order_date DATE)
            USING parquet PARTITIONED BY (order_date)
            TBLPROPERTIES ('planunit.size' = '2 TB', 'planunit.partitions.order_date' = '2024-03-10..2025-03-09',
              'planunit.column.country' = 'distinctCount=2')""";

    private static Path project;

    @TempDir
    Path folder;

    @SparkPlanTest
    static class Shop {
        @TestFactory
        List<DynamicNode> models(SparkSession spark, Tables tables) {
            tables.loadSql(SOURCE);
            return SqlFolder.ofDbt(project.resolve("target/manifest.json")).tests(spark);
        }
    }

    @SparkSetting(key = "spark.sql.extensions", value = "io.delta.sql.DeltaSparkSessionExtension")
    @SparkSetting(key = "spark.sql.catalog.spark_catalog", value = "org.apache.spark.sql.delta.catalog.DeltaCatalog")
    static class ShopOnDelta extends Shop {}

    @BeforeEach
    void createProject() throws IOException {
        project = folder.resolve("shop");
        TextFiles.write(project.resolve("seeds/countries.csv"), "code,name\n49,Germany\n33,France\n");
        compile("", "");
    }

    private static void compile(String from, String to) throws IOException {
        TextFiles.write(
                project.resolve("target/manifest.json"),
                Files.readString(MANIFEST).replace(from, to));
    }

    private String snapshot(Class<?> test, String mart) throws IOException {
        return Files.readString(folder.resolve("plans")
                .resolve(test.getName())
                .resolve("models[models][marts][" + mart + ".sql].plan"));
    }

    @Test
    void anEditInStagingFailsTheMartThatItMakesReadEverything() throws IOException {
        new Engine(folder).with("planunit.update", "true").passes(4, Shop.class);
        assertThat(snapshot(Shop.class, "week")).contains("Scan main.raw.orders", "selects: 7 of 365 days");
        assertThat(snapshot(Shop.class, "revenue"))
                .contains(
                        "Write main.shop.revenue",
                        "Scan main.shop.week",
                        "selects: 3 of 7 days",
                        "Scan main.shop.countries")
                .doesNotContain("Scan main.raw.orders");

        compile("order_date as day", "to_date(order_ts) as day");

        assertThat(new Engine(folder).failures(Shop.class))
                .anySatisfy(failure -> assertThat(failure)
                        .hasMessageContainingAll(
                                "week.sql\n", "worse than its snapshot", "models/staging/stg_orders.sql", "order_ts"));
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void anIncrementalModelOnDatabricksIsItsMerge() throws IOException {
        Assumptions.assumeTrue(getClass().getResource("/io/delta/sql/DeltaSparkSessionExtension.class") != null);
        TextFiles.write(
                project.resolve("target/manifest.json"),
                Files.readString(MANIFEST)
                        .replace("\"spark\"", "\"databricks\"")
                        .replace("\"insert_overwrite\"", "null"));

        new Engine(folder).with("planunit.update", "true").passes(4, ShopOnDelta.class);

        assertThat(snapshot(ShopOnDelta.class, "revenue"))
                .containsIgnoringCase("merge")
                .contains("Scan main.shop.week delta", "Scan main.shop.revenue delta");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            manifest/v12      | catalog/v1  | is not the manifest.json of dbt 1.3 or later
            "nodes": {        | "nodes": [  | is no manifest of dbt
            compiled_code     | other       | Write it with dbt compile
            insert_overwrite  | upsert      | has the incremental_strategy upsert
            (select max(day) from {{ this }}) | 0 | was compiled without its is_incremental() part
            """)
    @Tag("slow")
    void whatCannotBePlannedSaysWhy(String from, String to, String cause) throws IOException {
        compile(from, to);

        assertThat(new Engine(folder).with("planunit.update", "true").failures(Shop.class))
                .anySatisfy(failure -> assertThat(failure).hasMessageContaining(cause));
    }
}
