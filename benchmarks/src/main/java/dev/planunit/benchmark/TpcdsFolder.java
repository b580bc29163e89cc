package dev.planunit.benchmark;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SqlFolder;
import dev.planunit.table.Tables;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The TPC-DS queries as a SQL folder, from declaring the tables to writing the report. */
@SparkPlanTest
final class TpcdsFolder {
    @TestFactory
    List<DynamicNode> queries(SparkSession spark, Tables tables) {
        tables.load(TpcdsQueries.TABLES);
        return SqlFolder.at(TpcdsQueries.FOLDER).tests(spark);
    }

    static void run() {
        var request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(TpcdsFolder.class))
                .configurationParameters(
                        Map.of("planunit.update", "new", "planunit.snapshots.dir", "target/tpcds-plans"))
                .build();
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request, listener);
        // A few queries break a rule, which is part of the work.
        if (listener.getSummary().getTestsSucceededCount() < 90) {
            throw new IllegalStateException(
                    "The folder did not run",
                    listener.getSummary().getFailures().get(0).getException());
        }
    }
}
