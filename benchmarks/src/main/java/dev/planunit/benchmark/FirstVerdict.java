package dev.planunit.benchmark;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test of a suite's class through JUnit, and prints a marker the moment it has passed. */
public final class FirstVerdict {
    static final String MARKER = "PASSED";

    private FirstVerdict() {}

    public static void main(String[] testClass) {
        var request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectMethod(testClass[0], "prunesAndBroadcasts"))
                .build();
        boolean[] passed = {false};
        LauncherFactory.create().execute(request, new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                result.getThrowable().ifPresent(failure -> System.out.println("FAILED: " + failure));
                if (test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
                    System.out.println(MARKER);
                    passed[0] = true;
                }
            }
        });
        System.exit(passed[0] ? 0 : 1);
    }
}
