package dev.planunit.internal.diff;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.plan.Write;
import java.util.List;

/** Judges how much of its target a write replaces. More is worse whatever it costs, since those rows are lost. */
record ReplacedChanges(Direction direction, MatchedNode write, MatchedNode cheap) {
    static void check(Direction direction, double factor) {
        for (MatchedNode write : direction.matched(WriteLine.class)) {
            MatchedNode cheap = write.other();
            // Whoever turns an append into an overwrite means to.
            boolean comparable = !cheap.get(Detail.REPLACES).isEmpty()
                    || cheap.get(Detail.STATEMENT).contains(Write.Statement.DELETE);
            if (comparable && write.table().equals(cheap.table())) {
                new ReplacedChanges(direction, write, cheap).check(factor);
            }
        }
    }

    private void check(double factor) {
        List<Shape> more = write.get(Detail.REPLACES);
        List<Shape> less = cheap.get(Detail.REPLACES);
        boolean sameShape = more.equals(less);
        if (write.has(Quantity.REPLACED) && cheap.has(Quantity.REPLACED)) {
            double was = cheap.measure(Quantity.REPLACED);
            double is = write.measure(Quantity.REPLACED);
            if (was > 0 && is >= factor * was && is - was >= Thresholds.NOTABLE_BYTES) {
                report(Phrases.amount(Quantity.REPLACED, was), Phrases.amount(Quantity.REPLACED, is));
                return;
            }
        }
        if (!sameShape && (more.contains(Symbol.WHOLE_TABLE) || (!more.isEmpty() && less.containsAll(more)))) {
            report(rows(less), rows(more));
        }
    }

    private void report(String less, String more) {
        direction.report(
                ChangeKind.REPLACED_ROWS,
                Phrases.the(write) + " replaces " + direction.either(more, less) + " instead of "
                        + direction.either(less, more),
                "a write replaces " + direction.either("more", "less") + " of its table",
                List.of(write));
    }

    private static String rows(List<Shape> replaced) {
        if (replaced.isEmpty()) {
            return "the rows that it finds";
        } else if (replaced.contains(Symbol.WHOLE_TABLE)) {
            return "the whole table";
        }
        return (replaced.contains(Symbol.WRITTEN_PARTITIONS) ? "" : "the rows where ") + Phrases.items(replaced);
    }
}
