package dev.planunit.diff;

import dev.planunit.internal.outline.Terms;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises several scans of a table that became one, which must fetch what all of them did. */
final class ScanCounts {
    private final Map<List<Object>, Set<String>> pushedByAll = new HashMap<>();

    /** Whether the costly side has fewer scans of this table than the cheap side. */
    static boolean areFewer(Direction direction, Op scan) {
        String table = scan.word(0);
        return direction.costly().scansOf(table).size()
                < direction.cheap().scansOf(table).size();
    }

    /** Whether the scans that this one replaces each took their own slice of the column. */
    boolean wereMerged(Direction direction, Op scan, String column) {
        return areFewer(direction, scan)
                && pushedByAll
                        .computeIfAbsent(
                                List.of(direction.isForward(), scan.word(0)),
                                key -> pushedByAll(direction.cheap().scansOf(scan.word(0))))
                        .contains(column);
    }

    private static Set<String> pushedByAll(List<Op> scans) {
        Set<String> columns = new HashSet<>(new Conditions(scans.get(0), Terms.PUSHED_FILTERS).columns());
        scans.forEach(scan -> columns.retainAll(new Conditions(scan, Terms.PUSHED_FILTERS).columns()));
        return columns;
    }
}
