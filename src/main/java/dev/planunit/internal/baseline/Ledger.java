package dev.planunit.internal.baseline;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.rule.Assessment;
import dev.planunit.rule.RuleSet;
import dev.planunit.rule.Violation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts the violations of one test against its baseline. The checks of one execution share the counts, so a
 * violation that is accepted once is new in a second check. Callers synchronize on the ledger.
 */
final class Ledger {

    private static final class State {
        final Map<CurrentTest.Execution, Ledger> ofExecutions = new WeakHashMap<>();
        final Map<Path, Ledger> withoutExtension = new HashMap<>();
        final Map<String, String> updatedBy = new ConcurrentHashMap<>();
    }

    private final Path file;
    private final String testId;
    private final boolean cumulative;
    private final boolean wholeClass;
    private final Baseline accepted;
    private final SortedMap<Baseline.Key, Integer> seen = new TreeMap<>();
    private final SortedMap<Baseline.Key, Integer> drawn = new TreeMap<>();
    private final Map<String, Map<Baseline.Key, Integer>> drawnByPlace = new HashMap<>();
    private final Set<String> evaluatedRules = new HashSet<>();
    private final Set<String> skippedRules = new HashSet<>();
    private SortedMap<Baseline.Key, Integer> stored;
    private Map<Baseline.Key, Integer> drawnHere = new HashMap<>();
    private int checks;

    private Ledger(CurrentTest test, Path file) {
        this.file = file;
        testId = test.execution().testId();
        cumulative = test.execution().number() != 0;
        wholeClass = test.testName().isEmpty();
        accepted = Baseline.read(file);
        stored = accepted.counts();
    }

    static synchronized Ledger of(CurrentTest test) {
        Path file = fileOf(test, test.testName());
        return test.execution().number() != 0
                ? state().ofExecutions
                        .computeIfAbsent(test.execution(), execution -> new Ledger(test, orNumbered(test, file)))
                : state().withoutExtension.computeIfAbsent(file, path -> new Ledger(test, file));
    }

    private static Path fileOf(CurrentTest test, String name) {
        return test.settings().baselineDir().resolve(OutputFolder.baselineOf(test.className(), name));
    }

    /** A parameterized test's baseline may still be named by its position, until an update renames it. */
    private static Path orNumbered(CurrentTest test, Path file) {
        Path numbered = test.numberedName() == null ? file : fileOf(test, test.numberedName());
        if (Files.exists(file) || Files.notExists(numbered)) {
            return file;
        } else if (test.settings().update() != Settings.Update.BASELINE) {
            return numbered;
        }
        TextFiles.move(numbered, file);
        return file;
    }

    Path file() {
        return file;
    }

    /** Starts a check, and returns its number within the test. */
    int startCheck(CurrentTest test) {
        if (!cumulative) {
            // Without the extension, only its place in the code tells a second check from a rerun of the first.
            boolean summed = accepted.isSummed() || test.settings().update() == Settings.Update.BASELINE;
            drawnHere = drawnByPlace.computeIfAbsent(summed ? test.execution().testId() : "", place -> new HashMap<>());
            drawnHere.forEach((key, count) -> drawn.merge(key, -count, Integer::sum));
            drawnHere.clear();
        }
        return ++checks;
    }

    void noteRules(RuleSet rules, Assessment assessment) {
        rules.rules().forEach(rule -> evaluatedRules.add(rule.id()));
        assessment.skipped().forEach(skipped -> skippedRules.add(skipped.ruleId()));
    }

    /** Counts the violation, and tells whether the baseline has room for it. */
    boolean accepts(Violation violation) {
        Baseline.Key key = Baseline.Key.of(violation);
        int count = drawn.merge(key, 1, Integer::sum);
        drawnHere.merge(key, 1, Integer::sum);
        seen.merge(key, count, Math::max);
        return count <= accepted.counts().getOrDefault(key, 0);
    }

    boolean hasAccepted() {
        return !accepted.counts().isEmpty();
    }

    /** The accepted violations that the checks so far have looked for and not found, with how many are gone. */
    SortedMap<Baseline.Key, Integer> fixed() {
        SortedMap<Baseline.Key, Integer> fixed = new TreeMap<>();
        accepted.counts().forEach((key, count) -> {
            int gone = count - seen.getOrDefault(key, 0);
            if (gone > 0 && evaluatedRules.contains(key.ruleId()) && !mayRemain(key)) {
                fixed.put(key, gone);
            }
        });
        return fixed;
    }

    /** Makes the file accept what the checks so far have found. Returns the violations that are new in it. */
    List<Baseline.Key> update() {
        SortedMap<Baseline.Key, Integer> counts = new TreeMap<>(seen);
        accepted.counts().forEach((key, count) -> {
            if (mayRemain(key)) {
                counts.merge(key, count, Math::max);
            }
        });
        // Some file systems ignore letter case.
        String first =
                state().updatedBy.putIfAbsent(file.toAbsolutePath().toString().toLowerCase(Locale.ROOT), testId);
        if (first != null && !first.equals(testId) && !(counts.isEmpty() && stored.isEmpty())) {
            throw new IllegalStateException(
                    "Two tests claim the baseline " + file + ": " + first + " and " + testId + ". Rename one.");
        }
        List<Baseline.Key> added = counts.keySet().stream()
                .filter(key -> counts.getOrDefault(key, 0) > stored.getOrDefault(key, 0))
                .toList();
        if (counts.equals(stored) && (cumulative || counts.isEmpty() || accepted.isSummed())) {
            return added;
        } else if (counts.isEmpty()) {
            OutputFolder.delete(file);
        } else {
            TextFiles.write(file, accepted.with(counts, !cumulative).text());
        }
        stored = counts;
        return added;
    }

    /** Not finding a violation proves nothing if its rule could not apply, or if other tests share the file. */
    private boolean mayRemain(Baseline.Key key) {
        return wholeClass || skippedRules.contains(key.ruleId());
    }

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
