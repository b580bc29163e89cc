package dev.planunit.internal.diff;

import dev.planunit.diff.Change;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.cost.Balance;
import dev.planunit.internal.diff.cost.CostLedger;
import dev.planunit.internal.diff.cost.MovedDates;
import dev.planunit.internal.diff.cost.Reporting;
import dev.planunit.internal.diff.cost.VerdictTable;
import dev.planunit.internal.diff.match.Identities;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.Matching;
import dev.planunit.internal.diff.shape.AddedOperators;
import dev.planunit.internal.diff.shape.BlindSpots;
import dev.planunit.internal.diff.shape.ExpressionChanges;
import dev.planunit.internal.diff.shape.ExtraQueries;
import dev.planunit.internal.diff.shape.NeutralChanges;
import dev.planunit.internal.diff.shape.OperatorChanges;
import dev.planunit.internal.diff.shape.ReplacedChanges;
import dev.planunit.internal.diff.shape.ScanChanges;
import dev.planunit.internal.diff.shape.WorkPlacementChanges;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.ReportedFigure;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.text.Numbers;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What became of an outline.
 *
 * @param changes those with the verdict of the whole come first
 * @param isOutOfDate whether the query is the same, and only the basis of its figures has changed
 */
public record Comparison(
        List<Change> changes,
        List<Change.Figure> figures,
        OptionalDouble workFactor,
        double workAtStake,
        boolean isOutOfDate) {
    private static final Comparison UNCHANGED = of(List.of(), Balance.NONE, false);

    private static final List<Consumer<Direction>> CHECKS = List.of(
            OperatorChanges::checkMethods,
            OperatorChanges::checkDetails,
            ScanChanges::check,
            AddedOperators::checkOperators,
            AddedOperators::checkHiddenWork,
            AddedOperators::checkSteps,
            ExpressionChanges::check,
            WorkPlacementChanges::check);

    /** Compares two stored outlines, whose figures count only if they have the same basis. */
    public static Comparison ofStored(Outline first, Outline second, double factor) {
        return first == second ? UNCHANGED : new BasisChanges(first, second).judge(() -> of(first, second, factor));
    }

    /** Pairs the operators, describes how their shapes differ with causes before consequences, and asks the table. */
    public static Comparison of(Outline first, Outline second, double factor) {
        boolean hasSameShape = first.hasShapeOf(second);
        // Two runs of one plan differ in their data, which is no edit.
        if (hasSameShape && (second.isMeasured() || haveSameFigures(first.nodes(), second.nodes()))) {
            return UNCHANGED;
        }
        PendingChanges changes = new PendingChanges();
        Identities ids = new Identities();
        IndexedOutline before =
                new IndexedOutline(first.details(), ExtraQueries.takeOut(first, second, true, changes), true, ids);
        IndexedOutline after =
                new IndexedOutline(second.details(), ExtraQueries.takeOut(second, first, false, changes), false, ids);
        Matching.match(before, after);
        Direction forward = new Direction(before, after, before.precedes(after), changes);
        ReplacedChanges.check(forward, factor);
        ReplacedChanges.check(forward.opposite(), factor);
        // Where two changes compete for a consequence the earlier wins, so the order must not depend on the sides.
        Direction leading = forward.isFirst() ? forward : forward.opposite();
        for (Consumer<Direction> check : hasSameShape ? List.<Consumer<Direction>>of() : CHECKS) {
            check.accept(leading);
            check.accept(leading.opposite());
        }
        MovedDates.report(first, second, forward);
        BlindSpots.report(forward);
        new NeutralChanges(forward).report();
        CostLedger ledger = new CostLedger(forward, factor);
        List<Change> reported = new Reporting(forward, ledger, new VerdictTable(changes, ledger, factor)).changes();
        return of(reported, ledger.isComplete && !reported.isEmpty() ? ledger.total : Balance.NONE, false);
    }

    private static boolean haveSameFigures(List<OutlineNode> first, List<OutlineNode> second) {
        return IntStream.range(0, first.size())
                .allMatch(i -> first.get(i).figures().equals(second.get(i).figures()));
    }

    static Comparison of(List<Change> changes, Balance total, boolean isOutOfDate) {
        return new Comparison(
                changes, total.figures(ReportedFigure.SHOWN), total.workFactor(), total.workAtStake(), isOutOfDate);
    }

    public Verdict verdict() {
        return changes.isEmpty() ? Verdict.NEUTRAL : changes.get(0).verdict();
    }

    /** The changes that fail a check. */
    public List<Change> regressions() {
        return changes.stream()
                .filter(change -> change.verdict() == Verdict.WORSE || change.verdict() == Verdict.INCONCLUSIVE)
                .toList();
    }

    /** Such as {@code about 52x the work}. It is left out if the plan is worse or better for another reason. */
    public Optional<String> costSummary() {
        return workFactor.stream()
                .filter(times -> !Balance.contradicts(verdict(), times))
                .mapToObj(times -> Balance.differ(1, times)
                        ? "about " + Numbers.factor(times) + " the work"
                        : "about the same work")
                .findFirst();
    }

    /** The changes, one under the other. */
    @Override
    public String toString() {
        return changes.isEmpty()
                ? "no changes"
                : String.join("\n", changes.stream().map(Change::toString).toList());
    }
}
