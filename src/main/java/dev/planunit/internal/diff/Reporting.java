package dev.planunit.internal.diff;

import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives each change its final words, its verdict and its figures. */
record Reporting(Direction forward, CostLedger ledger, VerdictTable verdicts) {
    /** Those with the verdict of the whole come first, and among equals those with the most work at stake. */
    List<Change> changes() {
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
        boolean isAll = ledger.isComplete && !Balance.differ(own.workAtStake(), ledger.total.workAtStake());
        return ReportedChange.merged(alike.stream().map(this::worded).toList())
                .judged(verdicts.of(alike.get(0)), own, isAll);
    }

    /** What the figures show leads, unless the shape has told the reason for the verdict. */
    private ReportedChange worded(PendingChange change) {
        ReportedChange worded = change.finish();
        Verdict verdict = verdicts.of(change);
        boolean isExplained = worded.verdict() == verdict || verdict == Verdict.INCONCLUSIVE;
        Optional<VolumePhrases.Told> selection = VolumePhrases.selection(change);
        if (verdict == Verdict.NEUTRAL || isExplained) {
            Stream<VolumePhrases.Told> more = verdict == Verdict.NEUTRAL ? selection.stream() : reasons(change);
            for (VolumePhrases.Told told : more.toList()) {
                worded = worded.followedBy(told);
            }
            return worded;
        }
        List<VolumePhrases.Told> reasons = reasons(change).toList();
        Optional<VolumePhrases.Told> leading = reasons.stream()
                .filter(told -> told.trend() == verdict)
                .findFirst()
                .or(() -> largestMove(change, verdict));
        for (VolumePhrases.Told told : reasons) {
            worded = leading.equals(Optional.of(told)) ? worded : worded.followedBy(told);
        }
        return leading.isPresent() ? worded.ledBy(leading.get()) : worded;
    }

    /** A shape or a number of rows that points the other way cannot lead, so the operator whose work moved most does. */
    private Optional<VolumePhrases.Told> largestMove(PendingChange change, Verdict verdict) {
        return change.trend() == Verdict.NEUTRAL || change.trend() == verdict
                ? Optional.empty()
                : VolumePhrases.largestMove(ledger.nodes(change), verdict);
    }

    private Stream<VolumePhrases.Told> reasons(PendingChange change) {
        List<MatchedNode> nodes = ledger.nodes(change);
        Optional<VolumePhrases.Told> volume = VolumePhrases.selection(change).or(() -> VolumePhrases.width(nodes));
        Optional<VolumePhrases.Told> hazard = hazard(nodes, ledger.newHazards, forward)
                .or(() -> hazard(nodes, ledger.endedHazards, forward.opposite()));
        return Stream.concat(volume.stream(), hazard.stream());
    }

    private static Optional<VolumePhrases.Told> hazard(
            List<MatchedNode> nodes, Map<MatchedNode, HazardChanges.Found> hazards, Direction direction) {
        return nodes.stream()
                .flatMap(node -> Stream.ofNullable(hazards.get(node)))
                .findFirst()
                .map(hazard -> VolumePhrases.hazard(hazard, direction));
    }
}
