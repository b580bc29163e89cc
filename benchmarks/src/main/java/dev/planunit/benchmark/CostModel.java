package dev.planunit.benchmark;

import dev.planunit.benchmark.cost.Accuracy;
import dev.planunit.benchmark.cost.Measuring;
import dev.planunit.benchmark.cost.StoredEdits;
import java.io.IOException;
import java.util.List;

/** Holds the estimated cost against real runs, and stores how much each edit changed it. */
final class CostModel {
    private CostModel() {}

    static void measure(boolean heldOut) throws IOException, InterruptedException {
        List<String> flags = List.of("-Xmx6g", "-XX:+UseParallelGC", "-Dcost.heldOut=" + heldOut);
        Jvm.show(Jvm.command(flags, Measuring.class), Measuring.class);
        Jvm.show(Jvm.command(flags, Accuracy.class), Accuracy.class);
        Jvm.show(StoredEdits.class);
    }
}
