package dev.planunit.internal.diff;

import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.cost.Balance;
import dev.planunit.internal.diff.cost.VolumePhrases;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.diff.wording.ReportedChange;
import dev.planunit.internal.outline.Basis;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps figures from being compared once the declarations, the day or the estimator have changed. */
record BasisChanges(Outline before, Outline after) {
    private static final String UPDATE = "-Dplanunit.update";

    /** @param asTheyStand compares the outlines whatever their basis */
    Comparison judge(Supplier<Comparison> asTheyStand) {
        Basis is = after.basis().orElse(Basis.NOT_KEPT);
        Basis was = before.basis().orElse(Basis.NOT_KEPT);
        if (is.equals(Basis.NOT_KEPT) || before.isMeasured()) {
            return asTheyStand.get();
        } else if (was.equals(Basis.NOT_KEPT)) {
            String reason = before.hasCost() || before.version() < Outline.VERSION
                    ? "it was written by an earlier PlanUnit"
                    : "it has no cost, and the plan now has one";
            return before.hasShapeOf(after) ? outOfDate(reason) : editedWithoutBasis(reason, asTheyStand.get());
        }
        List<String> changed = is.changedSince(was);
        if (changed.isEmpty()) {
            return asTheyStand.get();
        }
        String reason = Phrases.names(changed.stream().map(Phrases.Worded::new).toList()) + " changed";
        return is.query().equals(was.query()) ? outOfDate(reason) : edited(reason);
    }

    private Comparison outOfDate(String reason) {
        List<String> following = before.hasShapeOf(after) ? movedSelections() : List.of();
        Change change = inconclusive(
                "the snapshot is out of date: " + reason,
                "a snapshot is out of date",
                PendingChange.shortened(following));
        return Comparison.of(List.of(change), Balance.ofWholes(before, after), true);
    }

    private Comparison edited(String reason) {
        String accept = "if the query is the same and Spark now plans it in another way, review that and run with ";
        Change change = inconclusive(
                "the plan differs and " + reason + ", so the costs cannot be compared",
                "a plan changed together with the basis of its figures",
                List.of(
                        "the work was " + work(before) + " on the old basis, and is " + work(after) + " on the new",
                        "to judge the edit, run with " + UPDATE
                                + "=cost on the old declarations or release, and then on the new",
                        accept + UPDATE));
        return Comparison.of(List.of(change), Balance.NONE, false);
    }

    /** Without a basis the figures may fail a plan, and can never pass one. */
    private Comparison editedWithoutBasis(String reason, Comparison asTheyStand) {
        if (!asTheyStand.regressions().isEmpty()) {
            return asTheyStand;
        }
        List<String> following =
                asTheyStand.changes().stream().map(Change::sentence).toList();
        Change change = inconclusive(
                "the plan differs, and the snapshot's cost cannot be compared: " + reason,
                "a plan differs from a snapshot whose cost cannot be compared",
                PendingChange.shortened(following));
        return Comparison.of(List.of(change), Balance.NONE, false);
    }

    private List<String> movedSelections() {
        List<String> moved = new ArrayList<>();
        List<OutlineNode> earlier = before.nodes();
        List<OutlineNode> later = after.nodes();
        for (int i = 0; i < later.size(); i++) {
            VolumePhrases.selection(earlier.get(i), later.get(i)).ifPresent(moved::add);
        }
        return moved;
    }

    private static String work(Outline outline) {
        return Phrases.amount(Quantity.WORK, outline.total(Quantity.WORK));
    }

    private static Change inconclusive(String sentence, String cause, List<String> following) {
        return new ReportedChange(ChangeKind.UNKNOWN, sentence, Verdict.INCONCLUSIVE, following, cause, List.of());
    }
}
