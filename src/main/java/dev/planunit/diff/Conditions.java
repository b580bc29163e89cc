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

    /** Whether they leave the column's values open at one end or both, as {@code d >= ?} and {@code d != ?} do. */
    boolean leaveOpen(String column) {
        boolean lower = false;
        boolean upper = false;
        for (String condition : on(column)) {
            List<String> words = Names.split(condition, " ");
            String operator = words.size() == 3 ? words.get(1) : words.get(0);
            lower |= operator.startsWith(">");
            upper |= operator.equals("<") || operator.equals("<=");
            if (!Set.of(">", ">=", "<", "<=", "!=", "NOT").contains(operator)) {
                return false;
            }
        }
        return !(lower && upper);
    }
}
