package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.execution.SparkOptimizer;
import org.apache.spark.sql.execution.SparkSqlParser;

/**
 * Loads Catalyst on a second thread while the SparkContext starts, which takes about as long and needs none of it.
 *
 * <p>Two threads that enter a cycle of static initialisers from different ends deadlock. So what both sides need is
 * initialised in between the two steps, and the caller gets on with SQL only after {@link #await}.
 */
final class Warmup {
    // Without VALUES or a table: evaluating rows would load the code generator, which planning does not need.
    private static final String QUERY = "SELECT b.v FROM (SELECT 1 AS k, DATE '2025-01-01' AS d) a"
            + " JOIN (SELECT 1 AS k, 'x' AS v) b ON a.k = b.k WHERE a.d >= '2025-01-01' GROUP BY b.v ORDER BY 1";
    private static final String DDL = "CREATE TABLE t (k BIGINT, v DECIMAL(9,2), d DATE) USING parquet"
            + " PARTITIONED BY (d) TBLPROPERTIES ('a' = 'b')";

    private CompletableFuture<Void> work = CompletableFuture.runAsync(Warmup::loadGrammar, Warmup::onNewThread);

    /** Call it once logging is configured. */
    void continueWithCatalyst() {
        Reflect.scalaObject("org.apache.spark.internal.config.package");
        Reflect.scalaObject("org.apache.spark.util.Utils");
        work = work.thenRunAsync(Warmup::loadCatalyst, Warmup::onNewThread);
    }

    void await() {
        // A warm-up that fails, as it may on a vendor's Spark, has cost only time.
        work.exceptionally(failure -> null).join();
    }

    private static void onNewThread(Runnable step) {
        Thread thread = new Thread(step, "planunit-warmup");
        thread.setDaemon(true);
        thread.start();
    }

    /** Generated Java, which touches nothing else of Spark. */
    static void loadGrammar() {
        Reflect.type("org.apache.spark.sql.catalyst.parser.SqlBaseLexer");
        for (Class<?> rule : Reflect.type("org.apache.spark.sql.catalyst.parser.SqlBaseParser")
                .getDeclaredClasses()) {
            Reflect.type(rule.getName());
        }
    }

    static void loadCatalyst() {
        Reflect.scalaObject("org.apache.spark.sql.catalyst.analysis.FunctionRegistry");
        SparkSqlParser parser = new SparkSqlParser();
        parser.parsePlan(DDL);
        Object analyzer = Reflect.scalaObject("org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer");
        Object catalogs = Reflect.call(analyzer, "catalogManager");
        Object optimizer = Reflect.create(
                SparkOptimizer.class, catalogs, Reflect.call(catalogs, "v1SessionCatalog"), new ExperimentalMethods());
        Reflect.run(optimizer, "execute", Reflect.call(analyzer, "execute", parser.parsePlan(QUERY)));
    }
}
