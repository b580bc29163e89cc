package dev.planunit.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times contenders in turn, so that a change in the machine's speed hits all alike. */
final class Timing {
    static final int ROUNDS = Integer.getInteger("rounds", 5);

    private Timing() {}

    /** The median of each contender's seconds. */
    static Map<String, Double> alternate(int rounds, Map<String, Callable<Double>> contenders) throws Exception {
        Map<String, List<Double>> samples = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Callable<Double>> contender : contenders.entrySet()) {
                samples.computeIfAbsent(contender.getKey(), name -> new ArrayList<>())
                        .add(contender.getValue().call());
            }
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        samples.forEach((name, seconds) -> medians.put(name, median(seconds)));
        return medians;
    }

    static double median(List<Double> samples) {
        return samples.stream().sorted().toList().get(samples.size() / 2);
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static Callable<Double> timed(Runnable work) {
        return () -> seconds(work);
    }

    /** Prints each time with its ratio to the first. */
    static void print(Map<String, Double> seconds) {
        double first = seconds.values().iterator().next();
        seconds.forEach(
                (name, time) -> System.out.printf(Locale.ROOT, "  %-58s %9.3f s %8.2fx%n", name, time, time / first));
    }
}
