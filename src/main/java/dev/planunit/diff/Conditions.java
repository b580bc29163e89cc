package dev.planunit.diff;

import dev.planunit.internal.outline.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The conditions of one detail line, by the columns that they test. */
final class Conditions {
    private static final int LOWER = 1;
    private static final int UPPER = 2;
    // More than an outline holds, unless it was edited by hand.
    private static final int DEEPEST_LOGIC = 16;

    private final Map<String, List<String>> byColumn = new TreeMap<>();

    Conditions(Op scan, String label) {
        for (String condition : scan.detail(label)) {
            for (String column : new TreeSet<>(Names.in(condition))) {
                byColumn.computeIfAbsent(column, name -> new ArrayList<>()).add(condition);
            }
        }
    }

    Set<String> columns() {
        return byColumn.keySet();
    }

    boolean tests(String column) {
        return byColumn.containsKey(column);
    }

    List<String> on(String column) {
        return byColumn.getOrDefault(column, List.of());
    }

    /** The conditions on any of the columns. */
    Set<String> on(List<String> columns) {
        Set<String> found = new TreeSet<>();
        columns.forEach(column -> found.addAll(on(column)));
        return found;
    }

    /** At how many ends they bound the column's values: two for {@code d = ?}, one for {@code d >= ?}, none for {@code d != ?}. */
    int boundedEnds(String column) {
        int ends = 0;
        for (String condition : on(column)) {
            ends |= ends(condition, column, 0);
        }
        return Integer.bitCount(ends);
    }

    /** Whether they only look for text inside the column's values, by which no statistics can skip anything. */
    boolean searchInside(String column) {
        return on(column).stream().allMatch(test -> test.startsWith("contains(") || test.startsWith("endswith("));
    }

    private static int ends(String condition, String column, int depth) {
        List<String> words = Names.split(condition, " ");
        if (depth > DEEPEST_LOGIC || !Names.in(condition).contains(column)) {
            return 0;
        } else if (words.size() == 1 && condition.startsWith("(") && condition.endsWith(")")) {
            return ends(condition.substring(1, condition.length() - 1), column, depth + 1);
        } else if (words.contains("OR") || words.contains("AND")) {
            boolean either = words.contains("OR");
            return Names.split(condition, either ? " OR " : " AND ").stream()
                    .mapToInt(part -> ends(part, column, depth + 1))
                    .reduce((one, other) -> either ? one & other : one | other)
                    .orElse(0);
        } else if (words.contains("NOT") || words.contains("!=")) {
            return 0;
        }
        return switch (words.size() == 3 ? words.get(1) : "") {
            case ">", ">=" -> LOWER;
            case "<", "<=" -> UPPER;
            default -> LOWER | UPPER;
        };
    }
}
