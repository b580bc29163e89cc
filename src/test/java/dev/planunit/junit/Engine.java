package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs example test classes through JUnit, with their snapshots and output in a scratch folder. */
final class Engine {
    private final Map<String, String> parameters = new HashMap<>();

    Engine(Path folder) {
        with("planunit.output.dir", folder.resolve("out").toString());
        with("planunit.snapshots.dir", folder.resolve("plans").toString());
    }

    Engine with(String key, String value) {
        parameters.put(key, value);
        return this;
    }

    Engine inParallel() {
        return with("junit.jupiter.execution.parallel.enabled", "true")
                .with("junit.jupiter.execution.parallel.mode.default", "concurrent")
                .with("junit.jupiter.execution.parallel.config.strategy", "fixed")
                .with("junit.jupiter.execution.parallel.config.fixed.parallelism", "4");
    }

    /** Runs the classes, and requires that this many tests pass and nothing fails. */
    void passes(int tests, Class<?>... classes) {
        EngineExecutionResults results = run(classes);
        List<Throwable> failures = failures(results);
        if (!failures.isEmpty()) {
            throw new AssertionError(failures.size() + " failed, first: " + failures.get(0), failures.get(0));
        }
        assertThat(results.testEvents().succeeded().count()).isEqualTo(tests);
    }

    /** As {@link #passes}, and returns what the run printed to the error stream. */
    String printed(int tests, Class<?>... classes) {
        PrintStream console = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            passes(tests, classes);
        } finally {
            System.setErr(console);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }

    List<Throwable> failures(Class<?>... classes) {
        return failures(run(classes));
    }

    Throwable failure(Class<?> testClass) {
        List<Throwable> failures = failures(testClass);
        assertThat(failures).hasSize(1);
        return failures.get(0);
    }

    private EngineExecutionResults run(Class<?>... classes) {
        return EngineTestKit.engine("junit-jupiter")
                .configurationParameters(parameters)
                .selectors(Arrays.stream(classes)
                        .map(DiscoverySelectors::selectClass)
                        .toArray(DiscoverySelector[]::new))
                .execute();
    }

    private static List<Throwable> failures(EngineExecutionResults results) {
        return results.allEvents()
                .failed()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow())
                .toList();
    }
}
