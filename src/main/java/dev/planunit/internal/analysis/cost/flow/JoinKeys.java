package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.MissingStatistic;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of two inputs match on equal keys. The side with fewer key values is taken to have only values of the
 * other. Without statistics, the smaller table is taken to have one row for each key.
 */
public final class JoinKeys {
    private static final Amount BY_STATISTICS = Amount.between(0.7, 1, 1.3);
    private static final Amount BY_GUESS = Amount.between(0.2, 1, 3);

    /** The join divides by the share that its filter has kept, which is none where the other side has no rows. */
    private static final double SMALLEST_SHARE = 1e-30;

    private final Flow left;
    private final Flow right;
    private final List<ColumnEstimate> leftKeys = new ArrayList<>(2);
    private final List<ColumnEstimate> rightKeys = new ArrayList<>(2);
    private final List<Long> leftIds = new ArrayList<>(2);
    private final List<Long> rightIds = new ArrayList<>(2);
    /** The number of key values over which the rows of both sides are spread. */
    private double values = 1;

    /** The chance that two rows have the same frequent keys, were the keys independent. */
    private double skewedChance = 1;

    private double leftWithKey = 1;
    private double rightWithKey = 1;
    private double leftPrefiltered = 1;
    private double rightPrefiltered = 1;

    private @Nullable ColumnEstimate guessed;

    public JoinKeys(List<Expression> leftExpressions, Flow left, List<Expression> rightExpressions, Flow right) {
        this.left = left;
        this.right = right;
        double largest = 1;
        for (int i = 0; i < Math.min(leftExpressions.size(), rightExpressions.size()); i++) {
            // Spark turns a <=> b into two keys: the value with a default for null, and whether it is null.
            if (leftExpressions.get(i).kind() != Expression.Kind.IS_NULL) {
                ColumnEstimate first = ComputedColumns.of(leftExpressions.get(i), left);
                ColumnEstimate second = ComputedColumns.of(rightExpressions.get(i), right);
                leftIds.add(columnUnder(leftExpressions.get(i)));
                rightIds.add(columnUnder(rightExpressions.get(i)));
                largest = Math.max(largest, add(first, second));
            }
        }
        if (leftKeys.size() > 1) {
            values = Math.max(largest, Math.min(values, mostCombinations()));
        }
    }

    private double add(ColumnEstimate first, ColumnEstimate second) {
        leftKeys.add(first);
        rightKeys.add(second);
        leftWithKey *= 1 - first.nulls().share();
        rightWithKey *= 1 - second.nulls().share();

        leftPrefiltered *= prefiltered(first, second);
        rightPrefiltered *= prefiltered(second, first);
        if (!first.isKnown() || !second.isKnown()) {
            guessed = first.isKnown() ? second : first;
        }
        double count = sharedValues(first, second);
        skewedChance *= first.matchChance(second, count);

        values *= count;
        return count;
    }

    private static long columnUnder(Expression key) {
        Expression value = key.kind() == Expression.Kind.CAST ? key.children().get(0) : key;
        return value.kind() == Expression.Kind.COLUMN ? value.id() : -1;
    }

    private static double prefiltered(ColumnEstimate key, ColumnEstimate other) {
        return key.placement()
                .prefilter()
                .filter(filter -> filter.otherTable().equals(other.origin().source().table))
                .map(filter -> Math.max(SMALLEST_SHARE, filter.share().likely()))
                .orElse(1.0);
    }

    private static double sharedValues(ColumnEstimate first, ColumnEstimate second) {
        if (first.isKnown() && second.isKnown()) {
            return Math.max(Calendars.spanOf(first, second), Calendars.spanOf(second, first));
        }
        ColumnEstimate key = keySide(first, second);
        // A large table cannot have one row for each date.
        double all = key.values().fullDomain() > 100 * key.type().mostValues
                ? key.type().mostValues
                : key.values().fullDomain();
        double narrowed = Math.max(first.values().keptShare(), second.values().keptShare());
        // The partitions that a query selects of the larger table say nothing about which keys are in them.
        return Math.max(1, all * (key.values().domain() < key.values().fullDomain() ? narrowed : 1));
    }

    /** The side whose values the other side looks up. */
    private static ColumnEstimate keySide(ColumnEstimate first, ColumnEstimate second) {
        boolean byRows = first.isKnown() || second.isKnown();
        return (byRows
                        ? first.origin().population() <= second.origin().population()
                        : first.values().fullDomain() <= second.values().fullDomain())
                ? first
                : second;
    }

    /**
     * Several keys together identify a row of one side. That is the smaller one, unless it lacks values that the larger
     * has, as returns lack most orders.
     */
    private double mostCombinations() {
        double leftRows = population(leftKeys);
        double rightRows = population(rightKeys);
        for (int i = 0; i < leftKeys.size(); i++) {
            ColumnEstimate smaller = (leftRows < rightRows ? leftKeys : rightKeys).get(i);
            ColumnEstimate larger = (leftRows < rightRows ? rightKeys : leftKeys).get(i);
            if (smaller.isKnown()
                    && larger.isKnown()
                    && smaller.values().fullDomain() < 0.85 * larger.values().fullDomain()) {
                return Math.max(leftRows, rightRows);
            }
        }
        return Math.min(leftRows, rightRows);
    }

    private static double population(List<ColumnEstimate> keys) {
        double rows = 1;
        double selected = 1;
        for (ColumnEstimate key : keys) {
            rows = Math.max(rows, key.origin().population());
            selected = Math.min(
                    selected, key.placement().placingKeys() > 0 ? key.values().keptShare() : 1);
        }
        return rows * selected;
    }

    public List<ColumnEstimate> keys(Join.Side side) {
        return side == Join.Side.LEFT ? leftKeys : rightKeys;
    }

    /** Whether frequent values make most of the pairs. */
    public boolean sharesHotValues() {
        return skewedChance > 2 / values;
    }

    public boolean areKnown() {
        return guessed == null;
    }

    /** The pairs of rows whose keys are equal. */
    public Amount pairs() {
        if (leftKeys.isEmpty()) {
            return left.rows.times(right.rows);
        }
        // The frequent values of a single key may also make matches rarer, where the two sides have different ones.
        double same = leftKeys.size() == 1 ? skewedChance : Math.max(1 / values, skewedChance);
        double chance = leftWithKey * rightWithKey * same / (leftPrefiltered * rightPrefiltered);
        return left.rows.times(right.rows).times(Math.min(1, chance)).times(doubt());
    }

    /** The side that refers to the rows of the other, as facts do to a dimension's. */
    public Join.Side referringSide() {
        return population(leftKeys) >= population(rightKeys) ? Join.Side.LEFT : Join.Side.RIGHT;
    }

    /**
     * Returns the share of the referring side's rows that find a partner, if only a guess says that some find none. Its
     * range reaches as high as it can be on any data.
     */
    public Optional<Amount> guessedShare() {
        if (leftKeys.isEmpty()) {
            return Optional.empty();
        }
        Amount share = matchingShare(referringSide());
        ColumnEstimate key = keys(referringSide()).get(0);
        double most = 1;
        if (guessed == null && key.frequencies().isKnown()) {
            // The keys that the other side has may be the hottest ones.
            most = Math.min(
                    1,
                    share.likely()
                            + key.frequencies()
                                    .shareOfHottest(
                                            keys(referringSide().other()).get(0).distinct()));
        } else if (guessed == null) {
            share = share.lacking(key.lacks(MissingStatistic.FREQUENT));
        }
        boolean dropsRows = share.likely() < Thresholds.NEARLY_ALL * most;
        return dropsRows ? Optional.of(share.withRange(share.low(), most)) : Optional.empty();
    }

    /** The share of the left rows that a list of keys on the right denies. A few rows deny only a few keys. */
    public Amount deniedShare() {
        Amount matching = matchingShare(Join.Side.LEFT);
        if (guessed == null || leftKeys.isEmpty()) {
            return matching;
        }
        double keys = Groups.count(leftKeys, Math.max(1, left.rows.likely()));
        double likely = Math.min(matching.likely(), right.rows.likely() / keys);
        return new Amount(0, likely, matching.high(), 1, matching.missing());
    }

    /** The share of a side's rows that have a partner. */
    public Amount matchingShare(Join.Side side) {
        return side == Join.Side.LEFT
                ? matching(rightKeys, right, leftWithKey / leftPrefiltered)
                : matching(leftKeys, left, rightWithKey / rightPrefiltered);
    }

    private Amount matching(List<ColumnEstimate> otherKeys, Flow other, double scale) {
        double rows = Math.max(1, other.rows.likely());
        double offered = otherKeys.stream().allMatch(ColumnEstimate::isKnown) ? Groups.count(otherKeys, rows) : rows;
        return other.rows
                .times(offered / rows / values * scale)
                .times(doubt())
                .map(share -> Math.min(Math.min(1, scale), share))
                .withoutSpread();
    }

    private Amount doubt() {
        if (guessed != null) {
            return BY_GUESS.lacking(guessed.lacks("distinctCount"));
        } else if (leftKeys.size() != 1) {
            return BY_STATISTICS;
        }
        // Nothing tells whether the rows that a filter has left of a look-up table are those of the hottest keys.
        double hottest = keys(referringSide()).get(0).frequencies().hottest();
        double offered = Math.min(1, keys(referringSide().other()).get(0).distinct() / values);
        double most = Math.min(1, offered + hottest) / Math.max(SMALLEST_SHARE, offered);
        return BY_STATISTICS.withRange(BY_STATISTICS.low() / Math.min(most, 2), Math.max(BY_STATISTICS.high(), most));
    }

    /** The left rows after dynamic pruning or a bloom filter has dropped those without a partner. */
    public Flow prefiltered() {
        Amount share = matchingShare(Join.Side.LEFT);
        Flow kept = left.thinnedTo(left.rows.times(share), Groups.run(leftKeys));
        ColumnEstimate key = kept.find(leftIds.get(0));
        if (key == null) {
            // The join could not tell that its filter has been applied, and would count it again.
            return left;
        }
        String otherTable = rightKeys.get(0).origin().source().table;
        Amount applied = share.times(leftPrefiltered / Math.max(1e-9, leftWithKey));
        ColumnEstimate filtered = key.withDistinct(
                        Math.max(1, Math.min(key.distinct(), leftKeys.get(0).distinct() * share.likely())))
                .with(new ColumnEstimate.Nulls(0, key.nulls().isKnown()))
                .withPrefilter(Optional.of(new ColumnEstimate.Prefilter(otherTable, applied)));
        return kept.replacing(Map.of(key.id(), filtered));
    }

    /** One side's rows that have a partner, given as a share. Their keys are then those that both sides have. */
    public Flow matched(Join.Side side, double share) {
        boolean isLeft = side == Join.Side.LEFT;
        Flow input = isLeft ? left : right;
        Flow kept = input.thinnedTo(input.rows.times(Math.min(1, share)), Groups.run(keys(side)));
        Map<Long, ColumnEstimate> changed = new HashMap<>(4);
        for (int i = 0; i < leftKeys.size(); i++) {
            ColumnEstimate own = kept.find((isLeft ? leftIds : rightIds).get(i));
            ColumnEstimate other = keys(side.other()).get(i);
            if (own != null && Calendars.isPeriod(own) && other.isKnown()) {
                kept = Calendars.narrowed(
                        kept,
                        input,
                        own.origin().source(),
                        Math.min(1, Calendars.spanOf(other, own) / own.values().domain()));
            }
            if (own != null) {
                changed.put(own.id(), common(own, other).with(joinedFrequencies(own, other)));
            }
        }
        kept = kept.replacing(changed);
        return leftKeys.size() == 1 && keys(side).get(0).isNearlyUnique()
                ? lookedUp(kept, keys(side).get(0), keys(side.other()).get(0))
                : kept;
    }

    private Frequencies joinedFrequencies(ColumnEstimate own, ColumnEstimate other) {
        return leftKeys.size() == 1 ? own.frequencies().joinedTo(other.frequencies(), values) : own.frequencies();
    }

    /** What is looked up by a key changes no more often than the key, and what identifies it is placed as the key is. */
    private static Flow lookedUp(Flow table, ColumnEstimate key, ColumnEstimate reference) {
        boolean placed = reference.placement().placingKeys() == 1;
        if (reference.run() == 1 && !placed) {
            return table;
        }
        return table.mapColumns(column -> {
            boolean identifiesRow = column.origin().source() == key.origin().source() && column.isNearlyUnique();
            return (placed && identifiesRow ? column.withPlacingKeys(1) : column).withRun(reference.run());
        });
    }

    /** A key with only the values that the other side's key has too. */
    private ColumnEstimate common(ColumnEstimate own, ColumnEstimate other) {
        ColumnEstimate key = (prefiltered(own, other) < 1 ? own.withPrefilter(Optional.empty()) : own).withoutNulls();
        boolean isOnlyKey = leftKeys.size() == 1;
        if (own.isKnown() && other.isKnown()) {
            double domain = Math.min(own.values().domain(), other.values().domain());
            key = key.with(own.values().withCounts(Math.min(own.distinct(), other.distinct()), domain))
                    .with(domain < 0.8 * own.values().domain() ? own.range().withoutStart() : own.range());
        } else if (!own.isKnown() && isOnlyKey) {
            key = key.with(lookedUpValues(own, keySide(own, other)));
        }
        boolean mayBeUnique = other.isNearlyUnique() || !other.isKnown();
        if (isOnlyKey
                && mayBeUnique
                && other.origin().population() < own.origin().population()) {
            // The key decides all that was looked up with it, so grouping by those too adds no groups.
            double sourceRows = Math.min(other.origin().sourceRows(), key.distinct());
            return key.with(own.origin()
                    .withSource(other.origin().source(), other.origin().name())
                    .withSourceRows(sourceRows));
        }
        return key;
    }

    private static DistinctValues lookedUpValues(ColumnEstimate own, ColumnEstimate tableKey) {
        double offered =
                tableKey.isKnown() ? tableKey.distinct() : tableKey.origin().sourceRows();
        return tableKey.values()
                .withBasis(tableKey.isKnown() ? DistinctValues.Basis.KNOWN : DistinctValues.Basis.LOOKED_UP)
                .withDistinct(Math.min(own.origin().sourceRows(), offered))
                .withListed(own.values().listed());
    }
}
