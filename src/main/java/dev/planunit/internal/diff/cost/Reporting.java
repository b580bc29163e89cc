package dev.planunit.internal.diff.cost;

import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.CostSentence;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.ReportedChange;
import dev.planunit.internal.diff.wording.ReportedFigure;
import dev.planunit.internal.outline.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives each change its final words, its verdict and its figures. */
public record Reporting(Direction forward, CostLedger ledger, VerdictTable verdicts) {
    /** Those with the verdict of the whole come first, and among equals those with the most work at stake. */
    public List<Change> changes() {
        Map<String, List<PendingChange>> bySentence = new LinkedHashMap<>();
        Stream.concat(forward.changes().roots().stream(), ledger.changes().stream())
                .distinct()
                .filter(this::isWorthTelling)
                .forEach(change -> bySentence
                        .computeIfAbsent(worded(change).sentence(), first -> new ArrayList<>())
                        .add(change));
        return bySentence.values().stream()
                .<Change>map(this::once)
                .sorted(Comparator.comparing((Change change) -> change.verdict() != verdicts.whole())
                        .thenComparing(Change::verdict)
                        .thenComparing(Change::workAtStake, Comparator.reverseOrder()))
                .toList();
    }

    /** Figures alone are no change until they are worse or better. Beside a change of shape, another selection is one. */
    private boolean isWorthTelling(PendingChange change) {
        return change.kind() != ChangeKind.DATA_VOLUME
                || verdicts.of(change) != Verdict.NEUTRAL
                || (!forward.changes().isEmpty()
                        && VolumePhrases.selection(change).isPresent());
    }

    /** Tells changes that have the same sentence as one, with the gravest of their verdicts. */
    private ReportedChange once(List<PendingChange> alike) {
        alike.sort(Comparator.comparing(verdicts::of));
        Balance own = ledger.balance(
                alike.stream().flatMap(change -> ledger.nodes(change).stream()).toList());
        Verdict verdict = verdicts.of(alike.get(0));
        return ReportedChange.merged(alike.stream().map(this::worded).toList())
                .judged(verdict, figures(own, verdict), own.workFactor(), own.workAtStake());
    }

    /** Returns the figures of a change that agree with its verdict. */
    private List<Change.Figure> figures(Balance own, Verdict verdict) {
        List<Change.Figure> moved = new ArrayList<>(own.figures(ReportedFigure.SHOWN));
        // The work of a change that makes the whole difference is told once, for the plan.
        boolean makesWholeDifference =
                ledger.isComplete && !Balance.differ(own.workAtStake(), ledger.total.workAtStake());
        if (own.contradicts(verdict)) {
            moved.removeIf(figure -> CostSentence.trend(figure.after() > figure.before()) != verdict);
        } else if (moved.isEmpty() || !makesWholeDifference) {
            moved.addAll(own.figures(List.of(Quantity.WORK)));
        }
        return List.copyOf(moved);
    }

    /** What the figures show leads, unless the shape has told the reason for the verdict. */
    private ReportedChange worded(PendingChange change) {
        ReportedChange worded = change.finish();
        Verdict verdict = verdicts.of(change);
        boolean isExplained = worded.verdict() == verdict || verdict == Verdict.INCONCLUSIVE;
        Optional<CostSentence> selection = VolumePhrases.selection(change);
        if (verdict == Verdict.NEUTRAL || isExplained) {
            Stream<CostSentence> more = verdict == Verdict.NEUTRAL ? selection.stream() : reasons(change);
            for (CostSentence told : more.toList()) {
                worded = worded.followedBy(told);
            }
            return worded;
        }
        List<CostSentence> reasons = reasons(change).toList();
        Optional<CostSentence> leading = reasons.stream()
                .filter(told -> told.trend() == verdict)
                .findFirst()
                .or(() -> largestMove(change, verdict));
        for (CostSentence told : reasons) {
            worded = leading.equals(Optional.of(told)) ? worded : worded.followedBy(told);
        }
        return leading.isPresent() ? worded.ledBy(leading.get()) : worded;
    }

    /** A shape or a number of rows that points the other way cannot lead, so the operator whose work moved most does. */
    private Optional<CostSentence> largestMove(PendingChange change, Verdict verdict) {
        return change.trend() == Verdict.NEUTRAL || change.trend() == verdict
                ? Optional.empty()
                : VolumePhrases.largestMove(ledger.nodes(change), verdict);
    }

    private Stream<CostSentence> reasons(PendingChange change) {
        List<MatchedNode> nodes = ledger.nodes(change);
        Optional<CostSentence> volume = VolumePhrases.selection(change).or(() -> VolumePhrases.width(nodes));
        Optional<CostSentence> hazard = hazard(nodes, ledger.newHazards, forward)
                .or(() -> hazard(nodes, ledger.endedHazards, forward.opposite()));
        return Stream.concat(volume.stream(), hazard.stream());
    }

    private static Optional<CostSentence> hazard(
            List<MatchedNode> nodes, Map<MatchedNode, HazardChanges.Found> hazards, Direction direction) {
        return nodes.stream()
                .flatMap(node -> Stream.ofNullable(hazards.get(node)))
                .findFirst()
                .map(hazard -> VolumePhrases.hazard(hazard, direction));
    }
}
