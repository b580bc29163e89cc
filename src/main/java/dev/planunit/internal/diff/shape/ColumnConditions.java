package dev.planunit.internal.diff.shape;

import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Call;
import dev.planunit.internal.outline.Shape.Logic;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Not;
import dev.planunit.internal.outline.Shape.Relation;
import dev.planunit.internal.outline.Shape.Suffix;
import dev.planunit.internal.outline.Shape.Suffixed;
import dev.planunit.internal.outline.Shape.Test;
import dev.planunit.internal.outline.ShapeCodec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The conditions of one detail line, by the columns that they test. */
final class ColumnConditions {
    private static final int LOWER = 1;
    private static final int UPPER = 2;

    private final Map<Name, List<Shape>> byColumn = new TreeMap<>();

    ColumnConditions(MatchedNode scan, Detail<Shape> detail) {
        List<Shape> conditions = new ArrayList<>(scan.get(detail));
        // To Spark, which has to apply both, an ignored filter is a residual one.
        conditions.addAll(detail == Detail.RESIDUAL_FILTERS ? scan.get(Detail.IGNORED_FILTERS) : List.of());
        for (Shape condition : conditions) {
            for (Name column : new HashSet<>(condition.columns())) {
                byColumn.computeIfAbsent(column, name -> new ArrayList<>()).add(condition);
            }
        }
    }

    Set<Name> columns() {
        return byColumn.keySet();
    }

    boolean tests(Name column) {
        return byColumn.containsKey(column);
    }

    /** Whether they pick values of the column. Like the rules, this does not count naming the values to drop. */
    boolean selects(Name column) {
        return !on(column).stream().allMatch(ColumnConditions::isExclusion);
    }

    List<Shape> on(Name column) {
        return byColumn.getOrDefault(column, List.of());
    }

    /** The conditions on any of the columns that the others lack. */
    List<Shape> beyond(ColumnConditions others, List<Name> columns) {
        return ShapeCodec.sorted(columns.stream()
                .flatMap(column ->
                        on(column).stream().filter(test -> !others.on(column).contains(test)))
                .toList());
    }

    /** At how many ends they bound the column: two for {@code d = ?}, one for {@code d >= ?}, none for {@code d != ?}. */
    int boundedEnds(Name column) {
        return Integer.bitCount(ends(new Logic(false, on(column)), column));
    }

    /** Whether they only look for text inside the column's values, by which no statistics can skip anything. */
    boolean searchInside(Name column) {
        return on(column).stream()
                .allMatch(test -> test instanceof Call call && FunctionTraits.searchesInside(call.function()));
    }

    /** Whether they test the column, and only by this relation. */
    boolean compareBy(Name column, Relation relation) {
        return tests(column)
                && on(column).stream()
                        .allMatch(condition -> condition instanceof Test test && test.relation() == relation);
    }

    private static boolean isExclusion(Shape condition) {
        return condition instanceof Not || (condition instanceof Test test && test.relation() == Relation.NOT_EQUAL);
    }

    private static int ends(Shape condition, Name column) {
        if (isExclusion(condition) || !condition.columns().contains(column)) {
            return 0;
        } else if (condition instanceof Logic logic) {
            return logic.parts().stream()
                    .mapToInt(part -> ends(part, column))
                    .reduce((one, other) -> logic.any() ? one & other : one | other)
                    .orElse(0);
        } else if (condition instanceof Suffixed test && test.suffix() == Suffix.IS_NOT_NULL) {
            return 0;
        }
        return switch (condition instanceof Test test ? test.relation() : Relation.EQUAL) {
            case GREATER, AT_LEAST -> LOWER;
            case LESS, AT_MOST -> UPPER;
            default -> LOWER | UPPER;
        };
    }
}
