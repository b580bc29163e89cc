package dev.planunit.benchmark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The measures that start JVMs: the first verdict, a whole suite, and what JVM flags add. */
final class StartUp {
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";

    private StartUp() {}

    static void firstVerdict() throws Exception {
        for (List<String> flags : List.of(List.<String>of(), List.of(QUICK_JIT))) {
            System.out.println(flags.isEmpty() ? " default JIT" : " " + QUICK_JIT);
            Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
            contenders.put("PlanUnit", verdict(flags, PlanUnitSuite.C01.class));
            contenders.put("hand-written", verdict(flags, HandWrittenSuite.C01.class));
            contenders.put("spark-testing-base", verdict(flags, TestingBaseSuite.C01.class));
            Timing.print(Timing.alternate(Timing.ROUNDS, contenders));
        }
    }

    static void suite() throws Exception {
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        contenders.put("PlanUnit", surefire(PlanUnitSuite.class));
        contenders.put("hand-written", surefire(HandWrittenSuite.class));
        contenders.put("spark-testing-base, context reused", surefire(TestingBaseSuite.class));
        Timing.print(Timing.alternate(Math.min(3, Timing.ROUNDS), contenders));
    }

    static void flags() throws Exception {
        String archive = "target/classes.jsa";
        verdict(List.of(QUICK_JIT, "-XX:+UseSerialGC", "-XX:ArchiveClassesAtExit=" + archive), PlanUnitSuite.C01.class)
                .call();
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        contenders.put("no flags", verdict(List.of(), PlanUnitSuite.C01.class));
        contenders.put(QUICK_JIT, verdict(List.of(QUICK_JIT), PlanUnitSuite.C01.class));
        contenders.put(
                "and -XX:+UseSerialGC", verdict(List.of(QUICK_JIT, "-XX:+UseSerialGC"), PlanUnitSuite.C01.class));
        contenders.put(
                "and class-data sharing",
                verdict(
                        List.of(QUICK_JIT, "-XX:+UseSerialGC", "-XX:SharedArchiveFile=" + archive),
                        PlanUnitSuite.C01.class));
        Timing.print(Timing.alternate(Timing.ROUNDS, contenders));
    }

    static Callable<Double> verdict(List<String> flags, Class<?> test) {
        return () -> Jvm.seconds(Jvm.command(flags, FirstVerdict.class, test.getName()), FirstVerdict.MARKER, 0);
    }

    private static Callable<Double> surefire(Class<?> suite) {
        List<String> command = List.of(
                "mvn",
                "-B",
                "-q",
                "surefire:test",
                "-DargLine=" + String.join(" ", Jvm.FLAGS),
                "-Dtest=" + suite.getSimpleName() + "$C*");
        return () -> Jvm.seconds(command, FirstVerdict.MARKER, 0);
    }
}
