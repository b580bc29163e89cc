package dev.planunit.internal.diff.cost;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.CostSentence;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says what the measures show and the shapes do not. */
public final class VolumePhrases {

    private VolumePhrases() {}

    /** How much more or less of its table the scan of a change reads. */
    static Optional<CostSentence> selection(PendingChange change) {
        return change.nodes().stream()
                .limit(1)
                .map(MatchedNode::later)
                .filter(scan -> scan.is(ScanLine.class)
                        && scan.partner != null
                        && scan.isMeasured()
                        && scan.partner.isMeasured())
                .filter(scan -> scan.table().equals(scan.other().table()))
                // A join may still prune what is selected.
                .filter(scan ->
                        scan.get(Detail.DYNAMIC_PRUNING).equals(scan.other().get(Detail.DYNAMIC_PRUNING)))
                .findFirst()
                .flatMap(scan -> selection(scan.other().source, scan.source).map(sentence -> {
                    boolean rises = rises(scan, Quantity.SELECTED);
                    String cause = "a scan reads " + (rises ? "more" : "less") + " of its table";
                    return new CostSentence(ChangeKind.DATA_VOLUME, scan, sentence, cause, CostSentence.trend(rises));
                }));
    }

    /** The sentence for a scan that selects more or less than it did. */
    public static Optional<String> selection(OutlineNode was, OutlineNode is) {
        if (!(is.headline() instanceof ScanLine scan) || !differ(was, is, Quantity.SELECTED)) {
            return Optional.empty();
        } else if (differ(was, is, Quantity.DAYS)) {
            return Optional.of(scan.table() + " is read for " + counts(was, is, Quantity.DAYS, "day"));
        }
        String amounts = differ(was, is, Quantity.PARTITIONS)
                ? counts(was, is, Quantity.PARTITIONS, "partition")
                : Phrases.amount(Quantity.SELECTED, is.figure(Quantity.SELECTED)) + " instead of "
                        + Phrases.amount(Quantity.SELECTED, was.figure(Quantity.SELECTED));
        return Optional.of("the scan of " + scan.table() + " selects " + amounts);
    }

    private static String counts(OutlineNode was, OutlineNode is, Quantity count, String noun) {
        return Words.count(Math.round(is.figure(count)), noun) + " instead of "
                + Words.number(Math.round(was.figure(count)));
    }

    /** A shuffle of the same rows in which each has become several times as large, or as small. */
    static Optional<CostSentence> width(List<MatchedNode> nodes) {
        return nodes.stream()
                .filter(node ->
                        !node.isBefore && node.isShuffle() && node.partner != null && differ(node, Quantity.SHUFFLED))
                .filter(shuffle -> !differ(shuffle, Quantity.ROWS))
                .filter(shuffle -> Math.max(rowBytes(shuffle), rowBytes(shuffle.other()))
                        >= Thresholds.MUCH_WIDER_ROWS_FACTOR * Math.min(rowBytes(shuffle), rowBytes(shuffle.other())))
                .filter(shuffle -> Math.abs(shuffle.measure(Quantity.SHUFFLED)
                                - shuffle.other().measure(Quantity.SHUFFLED))
                        >= Thresholds.NOTABLE_BYTES)
                .findFirst()
                .map(shuffle -> {
                    String how = " carries " + (rises(shuffle, Quantity.SHUFFLED) ? "wider" : "narrower") + " rows";
                    String sizes = ": about " + Phrases.amount(Quantity.SHUFFLED, rowBytes(shuffle))
                            + " each instead of " + Phrases.amount(Quantity.SHUFFLED, rowBytes(shuffle.other()));
                    return CostSentence.of(shuffle, how + sizes, how, rises(shuffle, Quantity.SHUFFLED));
                });
    }

    private static double rowBytes(MatchedNode shuffle) {
        return shuffle.measure(Quantity.SHUFFLED) / Math.max(1, shuffle.measure(Quantity.ROWS));
    }

    /** What became of an operator at which a difference starts. */
    static CostSentence origin(MatchedNode node) {
        if (node.partner == null || !differ(node, Quantity.ROWS)) {
            return work(node, addedWork(node) > 0);
        }
        String rows =
                " puts out about " + Phrases.amount(Quantity.ROWS, node.measure(Quantity.ROWS)) + " rows instead of "
                        + Phrases.amount(Quantity.ROWS, node.other().measure(Quantity.ROWS));
        boolean rises = rises(node, Quantity.ROWS);
        return CostSentence.of(node, rows, " puts out " + (rises ? "more" : "fewer") + " rows", rises);
    }

    /** Tells of the operator whose work moved most in the direction of the verdict. */
    static Optional<CostSentence> largestMove(List<MatchedNode> nodes, Verdict verdict) {
        int sign = verdict == Verdict.WORSE ? 1 : -1;
        return nodes.stream()
                .map(MatchedNode::later)
                .max(Comparator.comparingDouble(node -> sign * addedWork(node)))
                .map(node -> work(node, sign > 0));
    }

    private static CostSentence work(MatchedNode node, boolean rises) {
        String how = " does " + (rises ? "more" : "less") + " work";
        if (node.partner == null) {
            how = rises ? " adds work" : " is gone, with its work";
        }
        return CostSentence.of(node, how, how, rises);
    }

    private static double addedWork(MatchedNode node) {
        double was = node.partner == null ? 0 : node.partner.measure(Quantity.WORK);
        return (node.isBefore ? -1 : 1) * (node.measure(Quantity.WORK) - was);
    }

    static CostSentence hazard(HazardChanges.Found hazard, Direction direction) {
        MatchedNode user = hazard.node().principal();
        return new CostSentence(
                hazard.kind(),
                user,
                Phrases.the(user) + hazard.predicate(direction, true),
                Phrases.a(user) + hazard.predicate(direction, false),
                direction.verdict());
    }

    private static boolean differ(MatchedNode node, Quantity quantity) {
        return differ(node.other().source, node.source, quantity);
    }

    private static boolean differ(OutlineNode was, OutlineNode is, Quantity quantity) {
        return was.figure(quantity) > 0
                && is.figure(quantity) > 0
                && Balance.differ(was.figure(quantity), is.figure(quantity));
    }

    private static boolean rises(MatchedNode node, Quantity quantity) {
        return node.measure(quantity) > node.other().measure(quantity);
    }
}
