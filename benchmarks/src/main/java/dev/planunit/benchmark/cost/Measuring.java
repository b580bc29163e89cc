package dev.planunit.benchmark.cost;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/** Generates, exports and runs whatever has no measurement yet. It prints no figure, as some are held out. */
public final class Measuring {
    private boolean failed;

    private Measuring() {}

    public static void main(String[] none) throws Exception {
        Measuring measuring = new Measuring();
        for (Schema schema : Options.SCHEMAS) {
            SparkSession spark = RealTables.open(schema);
            RealTables.export(spark, schema);
            if (schema == Schema.TPCDS) {
                for (Query query : Query.all()) {
                    measuring.once(query.measurement(), () -> Meter.run(spark, query.sql()));
                }
            }
            measuring.edits(spark, schema);
        }
        System.exit(measuring.failed ? 1 : 0);
    }

    private void edits(SparkSession spark, Schema schema) throws IOException, TimeoutException {
        Edit.prepare(spark, schema);
        List<Edit> edits = Edit.of(schema);
        boolean warm = false;
        for (Edit edit : edits) {
            if (!warm && !edit.measurement().exists()) {
                warmUp(spark, edits);
                warm = true;
            }
            once(edit.measurement(), () -> EditRuns.measure(spark, edit));
        }
    }

    /** Runs a few edits, so that Spark's own code is compiled before the first one is measured. */
    static void warmUp(SparkSession spark, List<Edit> edits) throws TimeoutException {
        for (int index = 0; index < edits.size(); index += 20) {
            Meter.run(spark, edits.get(index).after());
        }
    }

    private void once(File file, Callable<Object> measurement) {
        if (!file.exists()) {
            System.out.println("  measuring " + file.getName());
            try {
                Runs.save(file, measurement.call());
            } catch (Exception e) {
                failed = true;
                System.out.println("  failed: " + e);
            }
        }
    }
}
