package dev.planunit.table;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("spark")
@SparkPlanTest
class ProductionDdlTest {
    private static final Path WAREHOUSE = Path.of("src/test/resources/dev/planunit/table/warehouse");

    @BeforeAll
    static void load(Tables tables) {
        tables.withParameter("env", "hourly").load(WAREHOUSE);
    }

    @Test
    void aHiveTextTableIsPrunedByItsCalendarAndTakesNoFilter(SparkSession spark) {
        Dataset<Row> day =
                spark.sql("SELECT url FROM web.hits WHERE make_date(y, m, d) = DATE'2025-02-28' AND url > 'a'");

        assertThatPlan(day).scan("web.hits").readsAtMostPartitions(1);
        assertThat(Plans.of(day).nodes(Scan.class).get(0).table().format()).isEqualTo("hive");
        assertThat(Plans.of(day).nodes(Scan.class).get(0).pushedFilters().value())
                .isEmpty();
        assertThat(Planned.bytes(spark.table("web.hits").where("m = 2"))).isEqualTo(28L << 30);
        assertThat(spark.table("web.hits").columns()).containsExactly("url", "agent", "referrer", "y", "m", "d");
        assertThat(Plans.ofSql(spark, "INSERT OVERWRITE web.hits SELECT * FROM web.hits WHERE m = 1")
                        .outline())
                .contains("Write web.hits hive");
    }

    @Test
    void aTableThatSparkCreatedHasTheColumnsAndBucketsOfItsProperties(SparkSession spark) {
        assertThat(spark.table("web.visits").columns()).containsExactly("visitor", "seconds");
        assertThat(Planned.text(spark.table("web.visits").groupBy("visitor").count()))
                .doesNotContain("Exchange");
        assertThat(Planned.bytes(spark.read().parquet("hdfs://hourly/visits"))).isEqualTo(1L << 30);
    }

    @Test
    void anAddedColumnIsAddedOrRefusedButNeverLost(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE phones (id INT, home STRUCT<city: STRING>) USING parquet TBLPROPERTIES ('planunit.size' = '1 GB');
                ALTER TABLE phones ADD COLUMNS (primary BOOLEAN, foreign BOOLEAN)""");

        assertThat(spark.table("phones").columns()).containsExactly("id", "home", "primary", "foreign");
        assertThatThrownBy(() -> tables.loadSql("ALTER TABLE phones ADD COLUMN home.zip STRING"))
                .hasMessageContaining("line 1");
        assertThatThrownBy(() -> tables.loadSql("ALTER TABLE phones ADD COLUMNS (untyped)"))
                .hasMessageContaining("line 1");
    }

    @Test
    void avroTablesHaveTheirSchemasColumns(SparkSession spark) {
        assertThat(spark.table("web.taps").columns()).containsExactly("screen", "at", "dt");
        assertThat(spark.read().format("avro").load("s3://hourly/swipes").columns())
                .containsExactly("id", "hour");
        assertThat(Planned.bytes(spark.table("web.swipes").where("hour = '2025-03-02-23'")))
                .isEqualTo(1 << 20);
    }

    @Test
    void aViewMayComeBeforeItsTablesAndAFilesSettingsAreItsOwn(SparkSession spark) {
        assertThatPlan(spark.table("main.crm.active")).hasScan("main.crm.people");
        assertThat(spark.catalog().currentDatabase()).isEqualTo("default");
        assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isNotEqualTo("3");
    }

    @Test
    void aTableWithoutASizeCanBeWrittenAndIsReadOnceItHasOne(SparkSession spark, Tables tables) {
        assertThatPlan(Plans.ofSql(spark, "INSERT INTO web.errors SELECT url FROM web.hits"))
                .hasScan("web.hits");
        assertThatThrownBy(() -> Plans.dryRun(spark, () -> spark.sql("INSERT INTO web.errors TABLE web.errors")))
                .hasMessageContaining("ALTER TABLE web.errors SET TBLPROPERTIES ('planunit.size'");

        tables.loadSql("ALTER TABLE web.errors SET TBLPROPERTIES ('planunit.size' = '3 GB')");

        assertThatPlan(spark.table("web.errors")).hasScan("web.errors");
        assertThat(Planned.bytes(spark.table("web.errors"))).isEqualTo(3L << 30);
    }

    @Test
    void whatCannotBeDeclaredIsRefusedOnceItGetsASize(Tables tables) {
        String size = "ALTER TABLE %s SET TBLPROPERTIES ('planunit.size' = '%s')";

        assertThatThrownBy(() -> tables.loadSql(size.formatted("web.profiles", "1 GB")))
                .hasMessageContainingAll("others.hql, line", "HBaseStorageHandler' cannot be declared");
        assertThatThrownBy(() -> tables.loadSql(size.formatted("web.ledger", "1 GB")))
                .hasMessageContaining("transactional tables");
        assertThatThrownBy(() -> tables.loadSql(size.formatted("web.hist", "1 GB")))
                .hasMessageContaining("no CREATE TABLE web.hist");
        assertThatThrownBy(() -> tables.loadSql("\n" + size.formatted("web.hits", "1 XB")))
                .hasMessageStartingWith("SQL text, line 2: cannot declare web.hits");
    }

    @Test
    void whatAFolderCannotCreateIsAbsentAndNotEmpty(SparkSession spark) {
        assertThat(List.of("mixed", "copied", "located", "balances", "ledger"))
                .noneMatch(name -> spark.catalog().tableExists("web." + name));
    }

    @Test
    void aViewOfAnEarlierDeclarationDoesNotPassForTheNewOne(SparkSession spark, Tables tables) {
        spark.table("web.visits").createOrReplaceTempView("before");
        Plan taken = Plans.of(spark.table("before"));

        tables.loadSql("ALTER TABLE web.visits SET TBLPROPERTIES ('planunit.size' = '1 TB')");

        assertThatThrownBy(() -> Plans.of(spark.table("before")).outline())
                .hasMessageContaining("web.visits as it was before");
        assertThat(taken.outline()).contains("selects: all 1 GB");
        assertThat(Plans.of(spark.table("web.visits")).outline()).contains("selects: all 1 TB");
    }

    @Test
    void aSizeInALaterLoadReplacesAnEmptyTableButNoRows(SparkSession spark, Tables tables) {
        tables.loadSql(
                "CREATE TABLE none (id INT) USING parquet; CREATE TABLE some (id INT) USING parquet; INSERT INTO some VALUES (1)");

        tables.loadSql("ALTER TABLE none SET TBLPROPERTIES ('planunit.size' = '1 GB')");

        assertThat(Planned.bytes(spark.table("none"))).isEqualTo(1 << 30);
        assertThatThrownBy(() -> tables.loadSql("ALTER TABLE some SET TBLPROPERTIES ('planunit.size' = '1 GB')"))
                .hasMessageContaining("a real table with rows");
        assertThat(spark.table("some").inputFiles()).hasSize(1);
    }
}
