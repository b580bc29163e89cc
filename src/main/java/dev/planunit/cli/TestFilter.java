package dev.planunit.cli;

import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.record.UnusedFile;
import dev.planunit.internal.text.Words;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Selects snapshots as Maven selects tests, or by their names in the report. With no name it selects all. */
final class TestFilter {
    private final Map<String, Pattern> patterns = new LinkedHashMap<>();
    private final Set<String> unmatched;

    TestFilter(List<String> names) {
        names.forEach(name -> patterns.put(name, compile(name)));
        unmatched = new LinkedHashSet<>(names);
    }

    // The package may be left out. A class includes its nested classes, and a method its parameters and named
    // snapshots.
    private static Pattern compile(String name) {
        String[] parts = name.strip().split("[#/]", 2);
        String type = "(?:[^/]*\\.)?" + wildcards(parts[0]) + "(?:\\$[^/]*)?/";
        return Pattern.compile(
                type + (parts.length == 1 ? ".*" : wildcards(parts[1]) + "(?:[-\\[.(].*)?"), Pattern.DOTALL);
    }

    private static String wildcards(String text) {
        return Arrays.stream(text.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    }

    boolean selects(SnapshotRecord check) {
        return selects(List.of(check.name(), check.className() + "/" + check.testName()));
    }

    boolean selects(UnusedFile unused) {
        return selects(List.of(unused.name()));
    }

    private boolean selects(List<String> spellings) {
        List<String> matching = patterns.entrySet().stream()
                .filter(entry -> spellings.stream().anyMatch(entry.getValue().asMatchPredicate()))
                .map(Map.Entry::getKey)
                .toList();
        matching.forEach(unmatched::remove);
        return patterns.isEmpty() || !matching.isEmpty();
    }

    /** A misspelt name must not look like a test with nothing to accept. */
    void requireAllMatched() {
        if (!unmatched.isEmpty()) {
            throw new IllegalArgumentException(
                    "No snapshot check of the last run matches " + Words.list(unmatched) + ". Nothing was changed.");
        }
    }
}
