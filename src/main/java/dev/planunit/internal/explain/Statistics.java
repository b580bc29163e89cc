package dev.planunit.internal.explain;

import dev.planunit.plan.Estimate;
import dev.planunit.plan.Fact;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code Statistics(sizeInBytes=2.3 GiB, rowCount=1.20E+7)} that ends the line of a logical operator. */
final class Statistics {
    static final String START = "Statistics(sizeInBytes=";

    private static final String NUMBER = "(\\d{1,19}(?:\\.\\d{1,2})?(?:E\\+\\d{1,6})?)";
    private static final Pattern FIGURES =
            Pattern.compile(Pattern.quote(START) + NUMBER + " (B|[KMGTPE]iB)(?:, rowCount=" + NUMBER + ")?\\)$");
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);
    // Selecting few columns scales Spark's stand-in for an unknown size down, but never below this.
    private static final long SMALLEST_STAND_IN = Long.MAX_VALUE / 1_000_000;

    private Statistics() {}

    static Fact<Estimate> of(Entry operator) {
        Matcher figures = FIGURES.matcher(operator.label);
        if (!figures.find()) {
            return Fact.unknown(
                    "the text has no estimate for the " + operator.name + " at line " + operator.line.number());
        }
        BigDecimal size = new BigDecimal(figures.group(1));
        BigDecimal unit = BigDecimal.valueOf(
                1L << (10 * "BKMGTPE".indexOf(figures.group(2).charAt(0))));
        long bytes = whole(size.multiply(unit));
        if (bytes >= SMALLEST_STAND_IN && hasLeaf(operator, leaf -> leaf.label.contains(START + "8.0 EiB"))) {
            return Fact.unknown("Spark does not know the size of what it reads, and assumes the worst");
        } else if (figures.group(3) == null) {
            return Fact.of(new Estimate(bytes, OptionalLong.empty(), margin(size, unit), 0));
        }
        BigDecimal rows = new BigDecimal(figures.group(3));
        return Fact.of(
                new Estimate(bytes, OptionalLong.of(whole(rows)), margin(size, unit), margin(rows, BigDecimal.ONE)));
    }

    static boolean restsOnEmptyTable(Entry operator) {
        return hasLeaf(operator, leaf -> !leaf.name.equals("LocalRelation") && leaf.label.contains(START + "0.0 B"));
    }

    private static boolean hasLeaf(Entry top, Predicate<Entry> wanted) {
        Deque<Entry> open = new ArrayDeque<>(List.of(top));
        while (!open.isEmpty()) {
            Entry entry = open.pop();
            if (entry.children.isEmpty() && wanted.test(entry)) {
                return true;
            }
            open.addAll(entry.children);
        }
        return false;
    }

    /** Half of the last digit printed, rounded up, unless that digit counts single bytes or rows. */
    private static long margin(BigDecimal printed, BigDecimal unit) {
        long digit = whole(printed.ulp().multiply(unit));
        return digit <= 1 ? 0 : digit / 2 + 1;
    }

    private static long whole(BigDecimal value) {
        return value.min(LARGEST).setScale(0, RoundingMode.HALF_DOWN).longValue();
    }
}
