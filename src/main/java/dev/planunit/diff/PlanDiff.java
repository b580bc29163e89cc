package dev.planunit.diff;

import dev.planunit.internal.diff.Comparison;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What changed between two plans, and whether it costs more. On declared tables the estimated cost decides, and the
 * shape of the plans where that is unknown.
 *
 * <pre>{@code
 * PlanDiff diff = PlanDiff.between(Plans.of(oldJob), Plans.of(newJob));
 * diff.regressions().forEach(change -> System.out.println(change.sentence()));
 * }</pre>
 */
public final class PlanDiff {
    private final Comparison comparison;

    private PlanDiff(Comparison comparison) {
        this.comparison = comparison;
    }

    /** Compares two plans. Work that grows by the setting {@code planunit.cost.factor}, 1.5 by default, is worse. */
    public static PlanDiff between(Plan before, Plan after) {
        return between(before, after, CurrentTest.costFactor());
    }

    /** The same with this factor, which must be more than 1. */
    public static PlanDiff between(Plan before, Plan after, double factor) {
        Objects.requireNonNull(before, "The plan before must not be null");
        Objects.requireNonNull(after, "The plan after must not be null");
        return new PlanDiff(Comparison.of(Outliner.of(before), Outliner.of(after), Settings.requireFactor(factor)));
    }

    /**
     * Compares the texts of two {@linkplain Plan#outline() outlines}, such as snapshot files. It needs no Spark. The
     * result is that for their plans, but inconclusive if the declarations, today or the estimator differ between them.
     *
     * @throws IllegalArgumentException if one of them is not an outline that this version can read
     */
    public static PlanDiff betweenOutlines(String before, String after) {
        return betweenOutlines(before, after, CurrentTest.costFactor());
    }

    /** The same with this factor, which must be more than 1. */
    public static PlanDiff betweenOutlines(String before, String after, double factor) {
        Objects.requireNonNull(before, "The outline before must not be null");
        Objects.requireNonNull(after, "The outline after must not be null");
        Outline first = Outline.parse(before, "the outline before");
        Outline second = before.equals(after) ? first : Outline.parse(after, "the outline after");
        return new PlanDiff(Comparison.ofStored(first, second, Settings.requireFactor(factor)));
    }

    /** The verdict on the whole: that of the first of the {@link #changes()}, and neutral if there is none. */
    public Verdict verdict() {
        return comparison.verdict();
    }

    /**
     * The changes that decide the verdict, then any worse, better and neutral ones, each by the work at stake. Empty if
     * the shapes and constants are equal and the costs match within the factor.
     */
    public List<Change> changes() {
        return comparison.changes();
    }

    /** The changes that fail a check: the worse ones, and the inconclusive ones, which may be. */
    public List<Change> regressions() {
        return comparison.regressions();
    }

    public List<Change> improvements() {
        return changes().stream()
                .filter(change -> change.verdict() == Verdict.BETTER)
                .toList();
    }

    /** The work after, divided by the work before. Empty if nothing changed, or a cost is unknown. */
    public OptionalDouble workFactor() {
        return comparison.workFactor();
    }

    /** The {@link #workFactor()} in words, such as {@code about 52x the work}. Empty if that is not why it is worse or better. */
    public Optional<String> costSummary() {
        return comparison.costSummary();
    }

    /** The work that is added or saved in all, by which to rank several diffs; 0 if it is unknown. */
    public double workAtStake() {
        return comparison.workAtStake();
    }

    /** The volumes of the whole plan that differ. */
    public List<Change.Figure> figures() {
        return comparison.figures();
    }

    /** The changes, one under the other. */
    @Override
    public String toString() {
        return comparison.toString();
    }
}
