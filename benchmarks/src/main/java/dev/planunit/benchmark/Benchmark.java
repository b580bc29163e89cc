package dev.planunit.benchmark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the measures of docs/performance.md and docs/evaluation.md. Each result is a ratio of figures from the same run. */
public final class Benchmark {
    private Benchmark() {}

    private interface Measure {
        void run() throws Exception;
    }

    public static void main(String[] names) throws Exception {
        Map<String, Measure> measures = new LinkedHashMap<>();
        measures.put("first-verdict", StartUp::firstVerdict);
        measures.put("suite", StartUp::suite);
        measures.put("own-work", () -> Jvm.show(OwnWork.class));
        measures.put("scale", () -> Jvm.show(Scale.class));
        measures.put("command-line", CommandLine::measure);
        measures.put("event-logs", EventLogs::measure);
        measures.put("declaring", () -> Jvm.show(Declaring.class));
        measures.put("interfaces", () -> Jvm.show(Interfaces.class));
        measures.put("prices", () -> Jvm.show(Prices.class));
        measures.put("cost", () -> CostModel.measure(false));
        measures.put("cost-held-out", () -> CostModel.measure(true));
        for (String name : names.length == 0 ? measures.keySet() : List.of(names)) {
            if (!measures.containsKey(name)) {
                throw new IllegalArgumentException(
                        "No measure is called " + name + "; choose from " + measures.keySet());
            }
            System.out.println("\n" + name);
            measures.get(name).run();
        }
    }
}
