package dev.planunit.internal.analysis.cost;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import java.util.ArrayList;
import java.util.List;

/** The rows and the work of a join. */
final class Joins {
    /** Statistics cannot show that every row has a partner, and the author would not ask if none were left. */
    private static final double LEAST_UNMATCHED = 0.05;

    private Joins() {}

    static Flow estimate(Join join, boolean merges, Tally tally) {
        Flow left = tally.inputs().get(0);
        Flow right = tally.inputs().get(1);
        JoinKeys keys = new JoinKeys(join.left().keys(), left, join.right().keys(), right);
        Amount compared = keys.pairs();
        Amount matches = compared;
        Amount leftMatching = keys.leftMatching();
        Amount rightMatching = keys.rightMatching();
        if (merges && !keys.areKnown() && !join.left().keys().isEmpty()) {
            // A MERGE is nearly always on the key of both sides, and fails if a row of the target has two matches.
            compared = compared.min(left.rows.min(right.rows));
            matches = compared;
            leftMatching = shareOf(left, matches);
            rightMatching = shareOf(right, matches);
        }
        double conditionNanos = 0;
        if (join.condition().isPresent()) {
            Flow both = left.adding(right.columns).withRows(compared);
            matches = meeting(join, both, left.rows.max(right.rows));
            conditionNanos = ExpressionWork.of(join.condition().get(), both);
            leftMatching = stillMatching(leftMatching, left, matches, compared);
            rightMatching = stillMatching(rightMatching, right, matches, compared);
        }
        // No statistic shows which rows lack a partner.
        boolean dropsByGuess =
                join.type() == JoinType.LEFT_ANTI || (join.type() == JoinType.LEFT_SEMI && !keys.areKnown());
        if (dropsByGuess && !tally.trustsGuess()) {
            leftMatching = join.type() == JoinType.LEFT_ANTI ? Amount.ZERO : Amount.ONE;
        }
        Amount rows = tally.rows(
                switch (join.type()) {
                    case INNER, CROSS -> matches;
                    case LEFT_OUTER -> outer(matches, left, leftMatching);
                    case RIGHT_OUTER -> outer(matches, right, rightMatching);
                    case FULL_OUTER -> outer(matches, left, leftMatching).plus(unmatched(right, rightMatching));
                    case LEFT_SEMI -> left.rows.times(leftMatching);
                    case LEFT_ANTI -> unmatched(left, leftMatching).max(left.rows.times(LEAST_UNMATCHED));
                    case LEFT_SINGLE, EXISTENCE -> left.rows;
                });
        if (!returnsPairs(join)) {
            // The search for a row's partner ends at the first one.
            double tries = compared.likely() / Math.max(1, matches.likely());
            Amount untilFound = left.rows.times(tries);
            compared = join.condition().isEmpty() ? compared.min(left.rows) : compared.min(untilFound);
        } else if (tally.isMeasured()
                && !join.strategy().comparesAllPairs()
                && join.condition().isEmpty()) {
            compared = rows;
        }
        Flow output = output(join, keys, tally, rows.likely(), leftMatching.likely(), rightMatching.likely())
                .withRows(rows);
        charge(join, keys, tally);
        tally.charge(compared, Nanos.PAIR + conditionNanos);
        if (!join.strategy().broadcasts()) {
            tally.charge(output.bytes(), Nanos.COPY_BYTE);
        }
        if (join.strategy().comparesAllPairs() || keys.areKnown()) {
            Hazards.checkPairs(
                    tally,
                    compared,
                    left.rows.max(right.rows),
                    join.strategy().comparesAllPairs()
                            ? "the join has no equal keys"
                            : "the join's keys have few values");
        }
        return output;
    }

    private static Amount shareOf(Flow side, Amount rows) {
        return rows.map(count -> Math.min(1, count / Math.max(1, side.rows.likely())))
                .withoutSpread();
    }

    private static boolean returnsPairs(Join join) {
        return join.type() != JoinType.LEFT_SEMI
                && join.type() != JoinType.LEFT_ANTI
                && join.type() != JoinType.EXISTENCE;
    }

    /** A join on a period, a pattern or one of several keys is mostly a look-up, with about one partner for each row. */
    private static Amount meeting(Join join, Flow pairs, Amount largerInput) {
        Expression condition = join.condition().orElseThrow();
        Selectivity selectivity = Selectivity.of(condition.conjuncts(), pairs);
        Amount matches = pairs.rows.times(selectivity.share());
        boolean looksUp = selectivity.hasBand()
                || (join.left().keys().isEmpty()
                        && condition.conjuncts().stream().anyMatch(Joins::isMoreThanAnInequality));
        return looksUp && largerInput.likely() < matches.likely()
                ? largerInput.withRange(Math.min(largerInput.low(), matches.low()), matches.likely())
                : matches;
    }

    private static boolean isMoreThanAnInequality(Expression condition) {
        return condition.kind() != Expression.Kind.COMPARISON && condition.kind() != Expression.Kind.NOT;
    }

    /** A row with several partners by key needs only one of them to meet the condition. */
    private static Amount stillMatching(Amount matching, Flow side, Amount matches, Amount compared) {
        double partners = Math.max(1, compared.likely() / Math.max(1, side.rows.likely() * matching.likely()));
        double passing = Math.min(1, matches.likely() / Math.max(1e-9, compared.likely()));
        double chance = -Math.expm1(partners * Math.log1p(-passing));
        return matching.times(Amount.between(chance / 10, chance, 1));
    }

    private static Amount unmatched(Flow side, Amount matching) {
        return side.rows.times(matching.map(share -> 1 - share));
    }

    private static Amount outer(Amount matches, Flow kept, Amount matching) {
        double likely = matches.likely() + kept.rows.likely() * (1 - matching.likely());
        return matches.max(kept.rows.times(Amount.between(1, likely / Math.max(1, kept.rows.likely()), 1)))
                .max(kept.rows);
    }

    private static Flow output(
            Join join, JoinKeys keys, Tally tally, double rows, double leftMatching, double rightMatching) {
        Flow left = tally.inputs().get(0);
        Flow right = tally.inputs().get(1);
        Flow joined =
                switch (join.type()) {
                    case INNER, CROSS -> {
                        Flow first = keys.matched(Join.Side.LEFT, leftMatching);
                        Flow second = keys.matched(Join.Side.RIGHT, rightMatching);
                        // A streamed row comes out once for each of its partners.
                        yield join.buildSide().orElse(Join.Side.RIGHT) == Join.Side.RIGHT
                                ? first.repeated(rows / Math.max(1, first.rows.likely()))
                                        .adding(second.columns)
                                : first.adding(second.repeated(rows / Math.max(1, second.rows.likely())).columns);
                    }
                    case LEFT_OUTER, LEFT_SINGLE -> left.adding(padded(right, leftMatching));
                    case RIGHT_OUTER ->
                        left.withColumns(padded(left, rightMatching)).adding(right.columns);
                    case FULL_OUTER -> left.adding(right.columns);
                    case LEFT_SEMI -> keys.matched(Join.Side.LEFT, leftMatching);
                    case LEFT_ANTI -> left.thinnedTo(left.rows.times(Math.max(LEAST_UNMATCHED, 1 - leftMatching)));
                    case EXISTENCE -> left;
                };
        Flow.Stage stage = join.broadcastSide()
                .map(side -> side == Join.Side.LEFT ? right.stage : left.stage)
                .orElseGet(() -> new Flow.Stage(
                        join.strategy() == JoinStrategy.CARTESIAN_PRODUCT
                                ? left.stage.tasks() * right.stage.tasks()
                                : Math.max(left.stage.tasks(), right.stage.tasks()),
                        left.stage.input().plus(right.stage.input())));
        return new Flow(joined.rows, joined.columns, stage);
    }

    /** The columns of the optional side of an outer join, which are null where a row found no partner. */
    private static List<Column> padded(Flow side, double matching) {
        List<Column> columns = new ArrayList<>(side.columns.size());
        for (Column column : side.columns) {
            Column padded = column.copy();
            padded.nullShare = 1 - (1 - column.nullShare) * matching;
            padded.nullsKnown = false;
            columns.add(padded);
        }
        return columns;
    }

    private static void charge(Join join, JoinKeys keys, Tally tally) {
        Join.Side built = join.buildSide().orElse(Join.Side.RIGHT);
        Flow build = tally.inputs().get(built == Join.Side.LEFT ? 0 : 1);
        Flow stream = tally.inputs().get(built == Join.Side.LEFT ? 1 : 0);
        tally.charge(stream.rows, ExpressionWork.of(join.operand(built.other()).keys(), stream));
        switch (join.strategy()) {
            case BROADCAST_HASH -> tally.charge(stream.rows, Nanos.lookUp(keys.keys(built), build.rows.likely()));
            case SHUFFLED_HASH -> {
                double lookUp = Nanos.lookUp(keys.keys(built), build.rowsPerTask());
                tally.charge(build.rows, Nanos.HASH_INSERT + lookUp);
                tally.charge(stream.rows, lookUp);
            }
            case SORT_MERGE -> tally.charge(stream.rows.plus(build.rows), Nanos.MERGE_ROW);
            // Each pair of partitions is a task, which reads both of them.
            case CARTESIAN_PRODUCT -> {
                tally.charge(Amount.of(stream.stage.tasks() * build.stage.tasks()), Nanos.TASK);
                tally.charge(stream.rows.times(build.rows), Nanos.MERGE_ROW);
            }
            case BROADCAST_NESTED_LOOP -> {}
        }
    }
}
