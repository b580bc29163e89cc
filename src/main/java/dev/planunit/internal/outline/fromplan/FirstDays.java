package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.Values;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the first day that a scan's conditions ask for, whether or not its table has that day. */
final class FirstDays {

    private FirstDays() {}

    /** The latest of the lower bounds counts, since a row has to meet them all. */
    static Optional<LocalDate> of(List<Expression> conditions, List<String> partitionColumns) {
        List<Expression> tests = conditions.stream()
                .flatMap(condition -> earliestAlternative(condition, partitionColumns))
                .toList();
        return Stream.concat(
                        tests.stream().flatMap(test -> DateTexts.earliestIn(lowerBound(test)).stream()),
                        ofCalendar(tests, partitionColumns).stream())
                .max(Comparator.naturalOrder());
    }

    /** The tests that must all hold, with each {@code OR} cut down to the alternative that starts first. */
    private static Stream<Expression> earliestAlternative(Expression condition, List<String> partitionColumns) {
        if (condition.kind() == Kind.AND) {
            return condition.conjuncts().stream().flatMap(part -> earliestAlternative(part, partitionColumns));
        } else if (condition.kind() != Kind.OR) {
            return Stream.of(condition);
        }
        return condition.outermost(part -> part.kind() != Kind.OR).stream()
                .map(part -> earliestAlternative(part, partitionColumns).toList())
                .min(Comparator.comparing(tests -> sortKey(tests, partitionColumns)))
                .orElseThrow()
                .stream();
    }

    /** Spark takes the year out of alternatives that share it, so these may not make a whole date. */
    private static String sortKey(List<Expression> tests, List<String> partitionColumns) {
        StringBuilder key = new StringBuilder();
        tests.forEach(test -> DateTexts.earliestIn(lowerBound(test)).ifPresent(key::append));
        numbers(tests, partitionColumns).forEach(number -> key.append(10_000 + number));
        return key.toString();
    }

    /** For partition columns that hold a year, then a month and then a day. */
    private static Optional<LocalDate> ofCalendar(List<Expression> tests, List<String> partitionColumns) {
        List<Integer> parts = new ArrayList<>(numbers(tests, partitionColumns).stream()
                .dropWhile(number -> number < 2000 || number > 2099)
                .toList());
        parts.addAll(List.of(1, 1));
        boolean isDate = parts.size() > 2 && parts.get(1) <= 12 && parts.get(2) <= 31;
        return isDate ? Optional.of(DateTexts.date(parts.get(0), parts.get(1), parts.get(2))) : Optional.empty();
    }

    /** The lower bound of each partition column; 1 if it has none that is a number. */
    private static List<Integer> numbers(List<Expression> tests, List<String> partitionColumns) {
        return partitionColumns.stream()
                .map(column -> tests.stream()
                        .filter(test -> test.references().size() == 1
                                && test.references().get(0).name().equalsIgnoreCase(column))
                        .mapToInt(test -> leastNumber(lowerBound(test)))
                        .reduce(1, Math::max))
                .toList();
    }

    private static int leastNumber(String list) {
        return (int) Stream.of(list.replace("'", "").split(", ", -1))
                .mapToDouble(item -> Values.ofSql(item).number())
                .min()
                .orElse(0);
    }

    /** The text of the constant or list that bounds a value from below; empty if the test has none. */
    private static String lowerBound(Expression test) {
        if ((test.kind() != Kind.COMPARISON && test.kind() != Kind.IN)
                || test.children().size() != 2) {
            return "";
        }
        boolean isFlipped = test.children().get(0).kind() == Kind.LITERAL;
        Expression constant = test.children().get(isFlipped ? 0 : 1);
        boolean isUpperBound = test.name().matches(isFlipped ? ">=?" : "<=?");
        return constant.kind() == Kind.LITERAL && !isUpperBound ? constant.name() : "";
    }
}
