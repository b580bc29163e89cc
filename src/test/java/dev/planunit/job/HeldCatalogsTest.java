package dev.planunit.job;

import static dev.planunit.job.DryRunSafetyTest.assertRefused;
import static org.apache.commons.lang3.reflect.MethodUtils.invokeMethod;
import static org.apache.commons.lang3.reflect.MethodUtils.invokeStaticMethod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.plan.JobPlans;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Catalogs that keep their tables in a database, so that no guard of files would notice a change. */
@Tag("spark")
@Tag("quick")
class HeldCatalogsTest {
    private static final String JDBC_CATALOG = "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @EnabledIf("dev.planunit.job.Jobs#hasIceberg")
    void icebergsJdbcCatalogKeepsItsTables(boolean cached, @TempDir Path warehouse) throws Exception {
        try (SparkSession spark = PlanSessions.create(Map.of(
                "spark.sql.catalog.ice",
                "org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.ice.type",
                "jdbc",
                "spark.sql.catalog.ice.uri",
                "jdbc:h2:mem:iceberg_" + cached + ";DB_CLOSE_DELAY=-1",
                "spark.sql.catalog.ice.cache-enabled",
                String.valueOf(cached),
                "spark.sql.catalog.ice.warehouse",
                warehouse.toString()))) {
            spark.sql("CREATE TABLE ice.db.kept (id BIGINT) USING iceberg");
            Callable<Object> fetched = () -> invokeMethod(plugin(spark, "ice"), "icebergCatalog");
            Object kept = icebergName("db.kept");
            Object other = icebergName("db.other");

            assertRefused(spark, "dropTable", () -> invokeMethod(fetched.call(), "dropTable", kept, false));
            assertRefused(spark, "renameTable", () -> invokeMethod(fetched.call(), "renameTable", kept, other));
            assertRefused(
                    spark,
                    "dropTable",
                    () -> plugin(spark, "ice").dropTable(Identifier.of(new String[] {"db"}, "kept")));
            SparkSession older = spark.newSession();
            plugin(older, "ice");
            assertRefused(
                    spark,
                    "dropTable",
                    () -> plugin(older, "ice").dropTable(Identifier.of(new String[] {"db"}, "kept")));
            assertRefused(
                    spark,
                    "dropTable",
                    () -> plugin(spark.newSession(), "ice").dropTable(Identifier.of(new String[] {"db"}, "kept")));
            JobPlans looked = Plans.dryRun(spark, () -> invokeMethod(fetched.call(), "tableExists", other));
            Object held = fetched.call();
            assertThatIllegalStateException()
                    .isThrownBy(() -> Plans.dryRun(spark, () -> invokeMethod(held, "dropTable", kept, false)))
                    .withMessageContaining(cached ? "calls dropTable" : "JdbcCatalog from before the dry run");

            assertThat(looked.madeUpAnswers()).containsExactly("existence of ice.db.other = false");
            assertThat(spark.sql("SHOW TABLES IN ice.db").select("tableName").collectAsList())
                    .hasToString("[[kept]]");
            assertThat(invokeMethod(held, "dropTable", kept, false)).isEqualTo(true);
        }
    }

    @Test
    void anyOtherPluginKeepsItsTables() throws Exception {
        String url = "jdbc:h2:mem:held_plugin";
        try (Connection database = DriverManager.getConnection(url);
                SparkSession spark = PlanSessions.create(
                        Map.of("spark.sql.catalog.db", JDBC_CATALOG, "spark.sql.catalog.db.url", url))) {
            database.createStatement().execute("CREATE TABLE kept (id BIGINT)");
            Identifier kept = Identifier.of(new String[] {"PUBLIC"}, "KEPT");

            assertRefused(spark, "dropTable", () -> plugin(spark, "db").dropTable(kept));
            assertRefused(
                    spark, "dropTable", () -> plugin(spark.newSession(), "db").dropTable(kept));
            if (Jobs.hasIceberg()) {
                Class<?> helper = Class.forName("org.apache.iceberg.spark.Spark3Util");
                assertRefused(spark, "dropTable", () -> {
                    Object named = invokeStaticMethod(helper, "catalogAndIdentifier", spark, "db.PUBLIC.KEPT");
                    ((TableCatalog) invokeMethod(named, "catalog")).dropTable(kept);
                });
            }
            Plans.dryRun(
                    spark,
                    () -> assertThat(plugin(spark, "db").tableExists(kept)).isTrue());
            TableCatalog held = plugin(spark, "db");
            assertThatIllegalStateException()
                    .isThrownBy(() -> Plans.dryRun(spark, () -> held.dropTable(kept)))
                    .withMessageContaining("JDBCTableCatalog from before the dry run");

            assertThat(held.tableExists(kept)).isTrue();
        }
    }

    @Test
    void theSessionCatalogKeepsItsTables() {
        try (SparkSession spark = PlanSessions.create()) {
            spark.sql("CREATE TABLE kept (id BIGINT) USING parquet");

            Plans.dryRun(
                    spark,
                    () -> spark.sharedState().externalCatalog().unwrapped().dropTable("default", "kept", false, true));
            for (var held : List.of(
                    spark.sharedState().externalCatalog(),
                    spark.sharedState().externalCatalog().unwrapped())) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> Plans.dryRun(spark, () -> held.dropTable("default", "kept", false, true)))
                        .withMessageContaining("from before the dry run");
            }

            assertThat(spark.catalog().tableExists("kept")).isTrue();
        }
    }

    private static TableCatalog plugin(SparkSession spark, String name) throws Exception {
        return (TableCatalog) invokeMethod(invokeMethod(spark.sessionState(), "catalogManager"), "catalog", name);
    }

    private static Object icebergName(String name) throws Exception {
        return invokeStaticMethod(Class.forName("org.apache.iceberg.catalog.TableIdentifier"), "parse", name);
    }
}
