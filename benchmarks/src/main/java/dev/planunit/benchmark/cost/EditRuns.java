package dev.planunit.benchmark.cost;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/** Runs of both sides of an edit. The fastest of each counts, since the others include code that is not compiled yet. */
record EditRuns(List<Run> before, List<Run> after) {
    static final double HARMLESS_BELOW = 1.2;
    static final double DOUBLED_FROM = 2;

    /** The sides take turns, so that both meet the same JVM, and more of them if the factor is near a border. */
    static EditRuns measure(SparkSession spark, Edit edit) throws TimeoutException {
        EditRuns runs = new EditRuns(new ArrayList<>(), new ArrayList<>());
        while (runs.before.size() < 2 || runs.before.size() < runs.roundsNeeded()) {
            runs.before.add(Meter.run(spark, edit.before()));
            runs.after.add(Meter.run(spark, edit.after()));
        }
        return runs;
    }

    Run fastestBefore() {
        return fastest(before);
    }

    Run fastestAfter() {
        return fastest(after);
    }

    double factor() {
        return fastestAfter().cpuSeconds() / fastestBefore().cpuSeconds();
    }

    private int roundsNeeded() {
        double either = Math.max(factor(), 1 / factor());
        boolean nearBorder = Math.abs(either / HARMLESS_BELOW - 1) < 0.06 || Math.abs(either / DOUBLED_FROM - 1) < 0.08;
        return nearBorder ? 5 : 2;
    }

    private static Run fastest(List<Run> runs) {
        return runs.stream().min(Comparator.comparingDouble(Run::cpuSeconds)).orElseThrow();
    }
}
