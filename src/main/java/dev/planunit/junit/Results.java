package dev.planunit.junit;

import dev.planunit.internal.record.RunRecords;
import dev.planunit.internal.run.CurrentTest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Which tests of a class passed. Only such a test proves that a snapshot it did not ask for is unused. */
final class Results {
    private final Map<String, Boolean> passed = new ConcurrentHashMap<>();

    void add(CurrentTest test, boolean hasPassed) {
        passed.merge(test.testName(), hasPassed, Boolean::logicalAnd);
    }

    void record(Class<?> testClass, CurrentTest ofClass) {
        RunRecords.ofRun(ofClass.settings().outputDir())
                .classFinished(
                        testClass,
                        ofClass.settings(),
                        passed.keySet().stream().filter(passed::get).toList());
    }
}
