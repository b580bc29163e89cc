package dev.planunit.benchmark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;

/** The measures that start JVMs: the first verdict, a whole suite, and what JVM flags add. */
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
        for (List<String> flags : List.of(List.<String>of(), List.of(QUICK_JIT))) {
            System.out.println(flags.isEmpty() ? " default JIT" : " " + QUICK_JIT);
            Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
            contenders.put("PlanUnit", run.apply(flags, PlanUnitSuite.class));
            contenders.put("hand-written", run.apply(flags, HandWrittenSuite.class));
            contenders.put("spark-testing-base, context reused", run.apply(flags, TestingBaseSuite.class));
            Timing.print(Timing.alternate(rounds, contenders));
        }
    }

    static void flags() throws Exception {
        String archive = "target/classes.jsa";
        verdict(List.of(QUICK_JIT, "-XX:+UseSerialGC", "-XX:ArchiveClassesAtExit=" + archive), PlanUnitSuite.class)
                .call();
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        contenders.put("no flags", verdict(List.of(), PlanUnitSuite.class));
        contenders.put(QUICK_JIT, verdict(List.of(QUICK_JIT), PlanUnitSuite.class));
        contenders.put("and -XX:+UseSerialGC", verdict(List.of(QUICK_JIT, "-XX:+UseSerialGC"), PlanUnitSuite.class));
        contenders.put(
                "and class-data sharing",
                verdict(
                        List.of(QUICK_JIT, "-XX:+UseSerialGC", "-XX:SharedArchiveFile=" + archive),
                        PlanUnitSuite.class));
        Timing.print(Timing.alternate(Timing.ROUNDS, contenders));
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
