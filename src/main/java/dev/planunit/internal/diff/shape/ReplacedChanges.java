package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.plan.Write;
import java.util.List;

/** Judges how much of its target a write replaces. More is worse whatever it costs, since those rows are lost. */
public record ReplacedChanges(Direction direction, MatchedNode write, MatchedNode cheap) {
    public static void check(Direction direction, double factor) {
        for (MatchedNode write : direction.matched(WriteLine.class)) {
            MatchedNode cheap = write.other();
            // Format 1 and plan texts may not tell what an overwrite replaces.
            boolean isKnown = !cheap.get(Detail.REPLACES).isEmpty()
                    || !cheap.get(Detail.STATEMENT).isEmpty()
                    || appends(cheap);
            if (isKnown && write.table().equals(cheap.table())) {
                new ReplacedChanges(direction, write, cheap).check(factor);
            }
        }
    }

    private void check(double factor) {
        List<Shape> more = write.get(Detail.REPLACES);
        List<Shape> less = cheap.get(Detail.REPLACES);
        if (write.has(Quantity.REPLACED) && cheap.has(Quantity.REPLACED)) {
            double was = cheap.measure(Quantity.REPLACED);
            double is = write.measure(Quantity.REPLACED);
            if (was > 0 && is >= factor * was && is - was >= Thresholds.NOTABLE_BYTES) {
                report(Phrases.amount(Quantity.REPLACED, was), Phrases.amount(Quantity.REPLACED, is));
                return;
            }
        }
        boolean isWider = more.contains(Symbol.WHOLE_TABLE) || less.containsAll(more) || appends(cheap);
        if (!more.equals(less) && !more.isEmpty() && isWider) {
            report(rows(cheap), rows(write));
        }
    }

    private static boolean appends(MatchedNode write) {
        return write.line instanceof WriteLine line && line.mode() == Write.Mode.APPEND;
    }

    private void report(String less, String more) {
        direction.report(
                ChangeKind.REPLACED_ROWS,
                Phrases.the(write) + " replaces " + direction.either(more, less) + " instead of "
                        + direction.either(less, more),
                "a write replaces " + direction.either("more", "less") + " of its table",
                List.of(write));
    }

    private static String rows(MatchedNode write) {
        List<Shape> replaced = write.get(Detail.REPLACES);
        if (replaced.isEmpty()) {
            return appends(write) ? "no rows" : "the rows that it finds";
        } else if (replaced.contains(Symbol.WHOLE_TABLE)) {
            return "the whole table";
        }
        return (replaced.contains(Symbol.WRITTEN_PARTITIONS) ? "" : "the rows where ") + Phrases.items(replaced);
    }
}
