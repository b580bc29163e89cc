package dev.planunit.internal.spark.session;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** Says which JVM flags Spark lacks before Spark fails on them, deep inside a planner rule. */
final class JvmFlags {
    /** Enough to plan, and also to run queries, Kryo, Arrow and Hive. */
    private static final List<String> ADVISED =
            List.of("sun.nio.ch", "sun.util.calendar", "java.nio", "java.net", "java.lang.invoke", "java.util");

    private JvmFlags() {}

    static void require() {
        List<String> missing = (SparkVersion.isAtLeast("4.0")
                        ? Stream.of("sun.util.calendar")
                        : Stream.of("sun.nio.ch", "sun.util.calendar"))
                .filter(name -> !Object.class.getModule().isExported(name, JvmFlags.class.getModule()))
                .toList();
        if (!missing.isEmpty()) {
            throw new IllegalStateException(message(missing));
        }
    }

    private static String message(List<String> missing) {
        return "Spark needs access to " + Words.list(missing) + ", which this JVM was started without.\n\n"
                + "Maven, in the <properties> of pom.xml (or in Surefire's <argLine>, if you set one):\n\n"
                + flags().collect(joining("\n    ", "  <argLine>\n    ", "\n  </argLine>\n\n"))
                + "Gradle, in build.gradle or build.gradle.kts:\n\n"
                + flags().collect(joining("\",\n      \"", "  tasks.test {\n    jvmArgs(\n      \"", "\")\n  }\n"));
    }

    private static Stream<String> flags() {
        return ADVISED.stream().map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
}
