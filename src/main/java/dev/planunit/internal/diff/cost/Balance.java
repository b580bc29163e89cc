package dev.planunit.internal.diff.cost;

import dev.planunit.diff.Change;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.ReportedFigure;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Unit;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The measures of some operators, added up for each outline. */
public final class Balance {
    /** The work under each way of guessing. Both plans make mostly the same guesses, so like is held against like. */
    static final List<Quantity> SCENARIOS =
            List.of(Quantity.LEAST_WORK, Quantity.WORK, Quantity.MOST_WORK, Quantity.UNFILTERED_WORK);

    static final List<Quantity> ADDED_UP = Stream.concat(
                    SCENARIOS.stream(), Stream.of(Quantity.READ, Quantity.SHUFFLED, Quantity.BROADCAST, Quantity.FILES))
            .toList();

    public static final Balance NONE = of(List.of());

    private final Map<Quantity, Double> before = new EnumMap<>(Quantity.class);
    private final Map<Quantity, Double> after = new EnumMap<>(Quantity.class);

    /** How much the work may exceed the likely figure by guesses that only the later outline makes. */
    private double ownDoubt;

    static Balance of(Collection<MatchedNode> nodes) {
        Balance balance = new Balance();
        balance.ownDoubt = nodes.stream()
                .filter(Balance::makesItsOwnGuess)
                .mapToDouble(node -> node.source.figure(Quantity.MOST_WORK) - node.source.figure(Quantity.WORK))
                .sum();
        nodes.forEach(node -> add(node.source, node.isBefore ? balance.before : balance.after));
        return balance;
    }

    private static boolean makesItsOwnGuess(MatchedNode node) {
        boolean isNew = !node.isBefore && (node.partner == null || node.partner.lineId != node.lineId);
        return isNew && node.measure(Quantity.GUESSED) > 0;
    }

    /** The same if guessed filters kept all their rows. The volumes above them are not known for that case. */
    Balance unfiltered() {
        Balance balance = new Balance();
        for (Quantity quantity :
                List.of(Quantity.LEAST_WORK, Quantity.MOST_WORK, Quantity.UNFILTERED_WORK, Quantity.READ)) {
            balance.copy(this, quantity, quantity);
        }
        balance.copy(this, Quantity.UNFILTERED_WORK, Quantity.WORK);
        balance.ownDoubt = ownDoubt;
        return balance;
    }

    private void copy(Balance source, Quantity from, Quantity to) {
        before.put(to, source.before.getOrDefault(from, 0.0));
        after.put(to, source.after.getOrDefault(from, 0.0));
    }

    public static Balance ofWholes(Outline first, Outline second) {
        Balance balance = new Balance();
        if (first.hasCost()) {
            first.nodes().forEach(node -> add(node, balance.before));
            second.nodes().forEach(node -> add(node, balance.after));
        }
        return balance;
    }

    private static void add(OutlineNode node, Map<Quantity, Double> side) {
        ADDED_UP.forEach(quantity -> side.merge(quantity, node.figure(quantity), Double::sum));
        side.merge(Quantity.LARGEST_TASK, node.figure(Quantity.LARGEST_TASK), Math::max);
    }

    /** Whether two figures are further apart than rounding and noise can put them. */
    public static boolean differ(double one, double other) {
        return Math.max(one, other) > Thresholds.NOTICEABLE_FACTOR * Math.min(one, other);
    }

    double added(Quantity quantity) {
        return after.getOrDefault(quantity, 0.0) - before.getOrDefault(quantity, 0.0);
    }

    /** Whether there is now so many times as much, and enough more to notice on a cluster. */
    boolean grows(Quantity quantity, double factor) {
        double added = added(quantity);
        return added >= Thresholds.NOTABLE_BYTES && added >= (factor - 1) * before.getOrDefault(quantity, 0.0);
    }

    /** Whether the work falls by the factor, and no way of guessing makes it rise. */
    boolean fallsInAllScenarios(double factor) {
        return falls(Quantity.WORK, factor)
                && falls(Quantity.UNFILTERED_WORK, factor)
                && SCENARIOS.stream().allMatch(work -> added(work) < 0)
                && added(Quantity.WORK) + ownDoubt < 0;
    }

    private boolean falls(Quantity quantity, double factor) {
        double saved = -added(quantity);
        return saved >= Thresholds.NOTABLE_BYTES && saved >= (factor - 1) * after.getOrDefault(quantity, 0.0);
    }

    /** Whether its work, printed beside the verdict, would seem to say the opposite. */
    boolean contradicts(Verdict verdict) {
        return verdict == (added(Quantity.WORK) > 0 ? Verdict.BETTER : Verdict.WORSE);
    }

    public static boolean contradicts(Verdict verdict, double workFactor) {
        return (verdict == Verdict.WORSE && workFactor <= Thresholds.NOTICEABLE_FACTOR)
                || (verdict == Verdict.BETTER && workFactor >= 1 / Thresholds.NOTICEABLE_FACTOR);
    }

    public double workAtStake() {
        return Math.abs(added(Quantity.WORK));
    }

    public OptionalDouble workFactor() {
        double was = before.getOrDefault(Quantity.WORK, 0.0);
        double is = after.getOrDefault(Quantity.WORK, 0.0);
        return was > 0 && is > 0 ? OptionalDouble.of(is / was) : OptionalDouble.empty();
    }

    /** Those of the quantities that differ, but for a few bytes. */
    public List<Change.Figure> figures(List<Quantity> quantities) {
        return quantities.stream()
                .filter(quantity -> differ(before.getOrDefault(quantity, 0.0), after.getOrDefault(quantity, 0.0)))
                .filter(quantity -> quantity.unit != Unit.BYTES
                        || Math.max(before.getOrDefault(quantity, 0.0), after.getOrDefault(quantity, 0.0))
                                >= Thresholds.TINY_BYTES)
                .<Change.Figure>map(quantity -> new ReportedFigure(
                        quantity,
                        Math.round(before.getOrDefault(quantity, 0.0)),
                        Math.round(after.getOrDefault(quantity, 0.0))))
                .toList();
    }
}
