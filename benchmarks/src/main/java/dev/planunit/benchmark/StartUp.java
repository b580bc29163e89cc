package dev.planunit.benchmark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;

/** The measures that start JVMs: the first verdict and a whole suite. */
final class StartUp {
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";

    private StartUp() {}

    static void firstVerdict() throws Exception {
        compare(Timing.ROUNDS, StartUp::verdict);
    }

    static void suite() throws Exception {
        compare(Math.min(3, Timing.ROUNDS), StartUp::surefire);
    }

    private static void compare(int rounds, BiFunction<List<String>, Class<?>, Callable<Double>> run) throws Exception {
        Map<String, List<String>> flagSets = new LinkedHashMap<>();
        flagSets.put("C1 only", List.of(QUICK_JIT));
        flagSets.put("no flags", List.of());
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        flagSets.forEach((name, flags) -> {
            contenders.put("PlanUnit, " + name, run.apply(flags, PlanUnitSuite.class));
            contenders.put("hand-written, " + name, run.apply(flags, HandWrittenSuite.class));
            contenders.put("spark-testing-base, " + name, run.apply(flags, TestingBaseSuite.class));
        });
        Timing.print(Timing.alternate(rounds, contenders));
    }

    private static Callable<Double> verdict(List<String> flags, Class<?> suite) {
        return () ->
                Jvm.seconds(Jvm.command(flags, FirstVerdict.class, suite.getName() + "$C01"), FirstVerdict.MARKER, 0);
    }

    private static Callable<Double> surefire(List<String> flags, Class<?> suite) {
        List<String> command = List.of(
                "mvn",
                "-B",
                "-q",
                "surefire:test",
                "-DargLine=" + String.join(" ", Jvm.FLAGS) + " " + String.join(" ", flags),
                "-Dtest=" + suite.getSimpleName() + "$C*");
        return () -> Jvm.seconds(command, FirstVerdict.MARKER, 0);
    }
}
