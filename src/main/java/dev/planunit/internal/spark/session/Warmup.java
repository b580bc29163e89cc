package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.execution.SparkOptimizer;
import org.apache.spark.sql.execution.SparkSqlParser;

/** Loads Catalyst on a second thread while the SparkContext starts, which takes about as long and needs none of it. */
final class Warmup {
    private static final String QUERY = "SELECT a.k, b.v FROM VALUES (1, DATE '2025-01-01') a(k, d)"
            + " JOIN VALUES (1, 'x') b(k, v) ON a.k = b.k WHERE a.d >= '2025-01-01' GROUP BY a.k, b.v ORDER BY 1";
    private static final String DDL = "CREATE TABLE t (k BIGINT, v DECIMAL(9,2), d DATE) USING parquet"
            + " PARTITIONED BY (d) TBLPROPERTIES ('a' = 'b')";

    private Warmup() {}

    static <T> T during(Supplier<T> start) {
        // Two threads that enter a cycle of static initialisers from different ends deadlock. So what both sides need
        // is initialised first, and the caller gets on with SQL only once the other thread has finished.
        Reflect.scalaObject("org.apache.spark.internal.config.package");
        Reflect.scalaObject("org.apache.spark.util.Utils");
        CompletableFuture<?> catalyst = CompletableFuture.runAsync(Warmup::loadCatalyst, work -> {
            Thread thread = new Thread(work, "planunit-warmup");
            thread.setDaemon(true);
            thread.start();
        });
        T started = start.get();
        // A warm-up that fails, as it may on a vendor's Spark, has cost only time.
        catalyst.exceptionally(failure -> null).join();
        return started;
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
