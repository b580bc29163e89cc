package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.RowChanges;
import dev.planunit.internal.analysis.UniqueKeys;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.JoinKeys;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import java.util.List;
import java.util.Optional;

/** The rows and the work of a join. */
final class JoinCostRule implements CostRule {
    /** Statistics cannot show that every row has a partner, and the author would not ask if none were left. */
    private static final double LEAST_UNMATCHED = 0.05;

    private final Join join;
    private final OperatorInputs inputs;
    private final Flow left;
    private final Flow right;
    private final JoinKeys keys;
    private final Optional<Amount> guessedShare;
    private final boolean isLeftUnique;
    private final boolean isRightUnique;
    private final JoinMatches matches;
    private final Amount rows;

    JoinCostRule(Join join, OperatorInputs inputs) {
        this.join = join;
        this.inputs = inputs;
        left = inputs.flows().get(0);
        right = inputs.flows().get(1);
        keys = new JoinKeys(join.left().keys(), left, join.right().keys(), right);
        isLeftUnique = UniqueKeys.isUnique(join, Join.Side.LEFT);
        isRightUnique = UniqueKeys.isUnique(join, Join.Side.RIGHT);
        JoinMatches likely = likelyMatches();
        guessedShare = guessedShare(likely);
        matches = guessedShare.isPresent() && !inputs.trustsGuesses()
                ? keepingMost(likely, guessedShare.get().high())
                : likely;
        rows = inputs.rows(rows());
    }

    private JoinMatches likelyMatches() {
        boolean mergesByGuess = !keys.areKnown() && RowChanges.isMergeJoin(inputs.plan(), join);
        JoinMatches found = mergesByGuess ? JoinMatches.oneToOne(keys, left, right) : JoinMatches.byKeys(keys);
        found = isRightUnique ? found.atMost(left.rows) : found;
        found = isLeftUnique ? found.atMost(right.rows) : found;
        found = join.type() == JoinType.LEFT_ANTI ? found.withLeftShare(keys.deniedShare()) : found;
        return join.condition().isPresent() ? found.meeting(join, left, right) : found;
    }

    private Optional<Amount> guessedShare(JoinMatches likely) {
        return switch (join.type()) {
            // No statistic shows which rows lack a partner.
            case LEFT_ANTI ->
                Optional.of(likely.leftShare().map(share -> 1 - share).lacking(null));
            case LEFT_SEMI ->
                keys.areKnown()
                        ? ofKeysOrCondition(likely)
                        : Optional.of(likely.leftShare().withRange(0, 1));
            case INNER -> ofKeysOrCondition(likely);
            default -> Optional.empty();
        };
    }

    private Optional<Amount> ofKeysOrCondition(JoinMatches likely) {
        return likely.guessedByCondition().or(keys::guessedShare);
    }

    private JoinMatches keepingMost(JoinMatches likely, double most) {
        return switch (join.type()) {
            case LEFT_ANTI -> likely.withLeftShare(Amount.ZERO);
            case LEFT_SEMI -> likely.withLeftShare(likely.leftShare().max(Amount.of(most)));
            default -> likely.keepingAtLeast(keys.referringSide(), flowOf(keys.referringSide()).rows, most);
        };
    }

    @Override
    public Optional<Amount> guessedShare() {
        return guessedShare;
    }

    private Amount rows() {
        return switch (join.type()) {
            case INNER, CROSS -> matches.pairs();
            case LEFT_OUTER -> isRightUnique ? left.rows : outer(matches.pairs(), left, matches.leftShare());
            case RIGHT_OUTER -> isLeftUnique ? right.rows : outer(matches.pairs(), right, matches.rightShare());
            case FULL_OUTER ->
                outer(matches.pairs(), left, matches.leftShare()).plus(unmatched(right, matches.rightShare()));
            case LEFT_SEMI -> left.rows.times(matches.leftShare());
            case LEFT_ANTI -> unmatched(left, matches.leftShare()).max(left.rows.times(LEAST_UNMATCHED));
            case LEFT_SINGLE, EXISTENCE -> left.rows;
        };
    }

    private static Amount unmatched(Flow side, Amount matching) {
        return side.rows.times(matching.map(share -> 1 - share));
    }

    private static Amount outer(Amount matches, Flow kept, Amount matching) {
        double likely = matches.likely() + kept.rows.likely() * (1 - matching.likely());
        return matches.max(kept.rows.times(Amount.between(1, likely / Math.max(1, kept.rows.likely()), 1)))
                .max(kept.rows);
    }

    @Override
    public Flow output() {
        double leftShare = matches.leftShare().likely();
        double rightShare = matches.rightShare().likely();
        Flow joined =
                switch (join.type()) {
                    case INNER, CROSS ->
                        matchedRows(Join.Side.LEFT, leftShare).adding(matchedRows(Join.Side.RIGHT, rightShare).columns);
                    case LEFT_OUTER, LEFT_SINGLE -> left.adding(padded(right, leftShare).columns);
                    case RIGHT_OUTER -> padded(left, rightShare).adding(right.columns);
                    case FULL_OUTER -> left.adding(right.columns);
                    case LEFT_SEMI -> keys.matched(Join.Side.LEFT, leftShare);
                    case LEFT_ANTI -> left.thinnedTo(left.rows.times(Math.max(LEAST_UNMATCHED, 1 - leftShare)));
                    case EXISTENCE -> left;
                };
        return new Flow(rows, joined.columns, stage());
    }

    /** A streamed row comes out once for each of its partners. */
    private Flow matchedRows(Join.Side side, double share) {
        Flow matched = keys.matched(side, share);
        return side == builtSide() ? matched : matched.repeated(rows.likely() / Math.max(1, matched.rows.likely()));
    }

    /** The columns of the optional side of an outer join are null where a row found no partner. */
    private static Flow padded(Flow side, double matching) {
        return side.mapColumns(column ->
                column.with(new ColumnEstimate.Nulls(1 - (1 - column.nulls().share()) * matching, false)));
    }

    private Flow.Stage stage() {
        if (join.broadcastSide().isPresent()) {
            return flowOf(join.broadcastSide().get().other()).stage;
        }
        double tasks = join.strategy() == JoinStrategy.CARTESIAN_PRODUCT
                ? left.stage.tasks() * right.stage.tasks()
                : Math.max(left.stage.tasks(), right.stage.tasks());
        return new Flow.Stage(tasks, left.stage.input().plus(right.stage.input()));
    }

    private Join.Side builtSide() {
        return join.buildSide().orElse(Join.Side.RIGHT);
    }

    private Flow flowOf(Join.Side side) {
        return side == Join.Side.LEFT ? left : right;
    }

    @Override
    public void charge(Flow output, Charges charges) {
        chargeStrategy(charges);
        double testing = join.condition()
                .map(condition -> ExpressionWork.of(condition, left.adding(right.columns)))
                .orElse(0.0);
        // Spark generates no code for a nested loop that has to remember which broadcast rows found a partner.
        boolean isInterpreted = join.strategy().comparesAllPairs()
                && join.codegen().map(Codegen::fallsOut).orElse(false);
        charges.add(comparedPairs(), (isInterpreted ? Nanos.INTERPRETED_PAIR : Nanos.PAIR) + testing);
        if (!join.strategy().broadcasts()) {
            charges.add(output.bytes(), Nanos.COPY_BYTE);
        }
    }

    private void chargeStrategy(Charges charges) {
        Join.Side built = builtSide();
        Flow build = flowOf(built);
        Flow stream = flowOf(built.other());
        charges.add(stream.rows, ExpressionWork.of(join.operand(built.other()).keys(), stream));
        switch (join.strategy()) {
            case BROADCAST_HASH -> charges.add(stream.rows, Nanos.lookUp(keys.keys(built), build.rows.likely()));
            case SHUFFLED_HASH -> {
                double lookUp = Nanos.lookUp(keys.keys(built), build.rowsPerTask());
                charges.add(build.rows, Nanos.HASH_INSERT + lookUp);
                charges.add(stream.rows, lookUp);
            }
            case SORT_MERGE -> charges.add(stream.rows.plus(build.rows), Nanos.MERGE_ROW);
            // Each pair of partitions is a task, which reads both of them.
            case CARTESIAN_PRODUCT -> {
                charges.add(Amount.of(stream.stage.tasks() * build.stage.tasks()), Nanos.TASK);
                charges.add(stream.rows.times(build.rows), Nanos.MERGE_ROW);
            }
            case BROADCAST_NESTED_LOOP -> {}
        }
    }

    private Amount comparedPairs() {
        Amount compared = matches.compared();
        if (join.type() == JoinType.LEFT_SEMI
                || join.type() == JoinType.LEFT_ANTI
                || join.type() == JoinType.EXISTENCE) {
            // The search for a row's partner ends at the first one.
            double tries = join.condition().isEmpty()
                    ? 1
                    : compared.likely() / Math.max(1, matches.pairs().likely());
            return compared.min(left.rows.times(tries));
        }
        boolean putsOutEachPair =
                !join.strategy().comparesAllPairs() && join.condition().isEmpty();
        return inputs.isMeasured() && putsOutEachPair ? rows : compared;
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        boolean lacksKeys = join.strategy().comparesAllPairs();
        if (!lacksKeys && !keys.areKnown() && !keys.sharesHotValues()) {
            return List.of();
        }
        String cause = lacksKeys ? "the join has no equal keys" : "the join's keys have few values";
        if (keys.sharesHotValues()) {
            cause = "the same key is frequent on both sides";
        }
        return List.of(Hazards.ofPairs(join, comparedPairs(), left.rows.max(right.rows), cause));
    }
}
