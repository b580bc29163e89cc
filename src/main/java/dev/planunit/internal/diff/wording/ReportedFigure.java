package dev.planunit.internal.diff.wording;

import dev.planunit.diff.Change;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.text.Numbers;
import java.util.List;
import java.util.Locale;

/** The one implementation of {@link Change.Figure}. */
public record ReportedFigure(Quantity quantity, long before, long after) implements Change.Figure {
    public static final List<Quantity> SHOWN =
            List.of(Quantity.READ, Quantity.SHUFFLED, Quantity.BROADCAST, Quantity.FILES, Quantity.LARGEST_TASK);

    @Override
    public String name() {
        return quantity == Quantity.LARGEST_TASK
                ? "largest task"
                : quantity.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        String label = name() + " ".repeat(Math.max(1, 10 - name().length()));
        String was = Phrases.amount(quantity, (double) before);
        String is = Phrases.amount(quantity, (double) after);
        if (before > 0 && after > 0) {
            String factor = quantity == Quantity.WORK ? " (" + Numbers.factor((double) after / before) + ")" : "";
            return label + was + " -> " + is + factor;
        }
        // The operators of the change came or went, or their largest task was too small to be noted.
        boolean isSum = quantity != Quantity.LARGEST_TASK;
        return label + (after > 0 ? (isSum ? "+" : "now ") + is : (isSum ? "-" : "was ") + was);
    }
}
