package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.JoinKeys;
import dev.planunit.internal.analysis.cost.flow.Selectivity;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import java.util.List;
import java.util.Optional;

/**
 * How the rows of a join's two sides find each other.
 *
 * @param compared the pairs of rows whose keys are equal
 * @param pairs those that also meet the condition
 * @param leftShare the share of the left rows that have a partner
 * @param guessedByCondition the share of the pairs that meet the condition, if that is a guess
 */
record JoinMatches(
        Amount compared, Amount pairs, Amount leftShare, Amount rightShare, Optional<Amount> guessedByCondition) {
    private JoinMatches(Amount compared, Amount pairs, Amount leftShare, Amount rightShare) {
        this(compared, pairs, leftShare, rightShare, Optional.empty());
    }

    static JoinMatches byKeys(JoinKeys keys) {
        Amount pairs = keys.pairs();
        return new JoinMatches(pairs, pairs, keys.matchingShare(Join.Side.LEFT), keys.matchingShare(Join.Side.RIGHT));
    }

    /** A MERGE is nearly always on the key of both sides, and fails if a row of the target has two matches. */
    static JoinMatches oneToOne(JoinKeys keys, Flow left, Flow right) {
        Amount pairs = keys.pairs().min(left.rows.min(right.rows));
        return new JoinMatches(pairs, pairs, shareOf(left, pairs), shareOf(right, pairs));
    }

    private static Amount shareOf(Flow side, Amount rows) {
        return rows.map(count -> Math.min(1, count / Math.max(1, side.rows.likely())))
                .withoutSpread();
    }

    /** Returns the matches that also meet the join's condition. */
    JoinMatches meeting(Join join, Flow left, Flow right) {
        List<Expression> conditions = join.condition().orElseThrow().conjuncts();
        Selectivity selectivity =
                Selectivity.of(conditions, left.adding(right.columns).withRows(compared));
        Amount met = pairsMeeting(join, selectivity, left.rows.max(right.rows));
        return new JoinMatches(
                compared,
                met,
                stillMatching(leftShare, left, met),
                stillMatching(rightShare, right, met),
                selectivity.isGuess() ? Optional.of(selectivity.share().withRange(0, 1)) : Optional.empty());
    }

    /** A join on a period, a pattern or one of several keys is mostly a look-up, with about one partner for each row. */
    private Amount pairsMeeting(Join join, Selectivity selectivity, Amount largerInput) {
        List<Expression> conditions = join.condition().orElseThrow().conjuncts();
        Amount matches = compared.times(selectivity.share());

        boolean standsInForKeys =
                join.left().keys().isEmpty() && conditions.stream().anyMatch(JoinMatches::isMoreThanAnInequality);
        if ((selectivity.hasBand() || standsInForKeys) && largerInput.likely() < matches.likely()) {
            return largerInput.withRange(Math.min(largerInput.low(), matches.low()), matches.likely());
        }
        return matches;
    }

    private static boolean isMoreThanAnInequality(Expression condition) {
        return condition.kind() != Expression.Kind.COMPARISON && condition.kind() != Expression.Kind.NOT;
    }

    /** A row with several partners by key needs only one of them to meet the condition. */
    private Amount stillMatching(Amount matching, Flow side, Amount matches) {
        double partners = Math.max(1, compared.likely() / Math.max(1, side.rows.likely() * matching.likely()));
        double passing = Math.min(1, matches.likely() / Math.max(1e-9, compared.likely()));
        double chance = -Math.expm1(partners * Math.log1p(-passing));
        return matching.times(Amount.between(chance / 10, chance, 1));
    }

    /** Returns the matches where each row of one side has at most one partner. */
    JoinMatches atMost(Amount rows) {
        return new JoinMatches(compared.min(rows), pairs.min(rows), leftShare, rightShare);
    }

    /** Returns the matches where at least this share of one side's rows find a partner. */
    JoinMatches keepingAtLeast(Join.Side side, Amount rows, double share) {
        Amount left = side == Join.Side.LEFT ? leftShare.max(Amount.of(share)) : leftShare;
        Amount right = side == Join.Side.RIGHT ? rightShare.max(Amount.of(share)) : rightShare;
        return new JoinMatches(compared.max(rows.times(share)), pairs.max(rows.times(share)), left, right);
    }

    JoinMatches withLeftShare(Amount share) {
        return new JoinMatches(compared, pairs, share, rightShare);
    }
}
