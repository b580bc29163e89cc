package dev.planunit.internal.message;

import dev.planunit.internal.analysis.BroadcastThreshold;
import dev.planunit.internal.analysis.JoinHints;
import dev.planunit.internal.analysis.JoinTraits;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.size.DataSize;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.Join.Side;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Why a join has the strategy that it has. */
public final class JoinReasons {

    private static final String CBO = "spark.sql.cbo.enabled";

    private static final String COMPRESSION_FACTOR = "spark.sql.sources.fileCompressionFactor";

    private JoinReasons() {}

    /** Why Spark chose the join's strategy. */
    public static Explanation whyChosen(Plan plan, Join join) {
        Explanation reason;
        if (join.strategy().comparesAllPairs()) {
            reason = whyAllPairs(plan, join);
        } else if (join.broadcastSide().isPresent()) {
            reason = whyBroadcast(plan, join, join.broadcastSide().get());
        } else {
            return whyNotBroadcast(plan, join, likeliestToBroadcast(plan, join));
        }
        return reason.and(fixtureNote(plan, join)).marking(join);
    }

    /** Why the join does not have the wanted strategy. */
    public static Explanation whyNot(Plan plan, Join join, JoinStrategy wanted) {
        if (wanted == JoinStrategy.BROADCAST_HASH
                || join.strategy().comparesAllPairs()
                || join.strategy().broadcasts()) {
            return whyChosen(plan, join);
        }
        String reason = hinted(plan, join)
                .orElseGet(() -> wanted.comparesAllPairs()
                        ? "the join has equality keys"
                        : join.strategy() == JoinStrategy.SORT_MERGE
                                ? "Spark prefers a sort-merge join unless a SHUFFLE_HASH hint or spark.sql.join.preferSortMergeJoin says otherwise"
                                : "Spark expects each partition of the smaller side to fit a hash table");
        return Explanation.because(reason).and(ignoredHints(plan, join)).marking(join);
    }

    /** Why this side is not the broadcast side of a hash join. */
    public static Explanation whyNotBroadcast(Plan plan, Join join, Side side) {
        Explanation reason = join.strategy().comparesAllPairs()
                ? whyAllPairs(plan, join)
                : obstacle(plan, join, side).cost(cost(plan, join, side.other()));
        return ignoredHints(plan, join).and(reason).and(fixtureNote(plan, join)).marking(join);
    }

    /** Why the join compares every row with every other. */
    public static Explanation whyAllPairs(Plan plan, Join join) {
        Explanation cost = Explanation.NONE
                .cost("each row of " + Names.side(plan, join, Side.LEFT) + " is compared with each row of "
                        + Names.side(plan, join, Side.RIGHT))
                .marking(join);
        if (join.condition().isEmpty()) {
            return cost.why("no condition links the two sides").advice("add the missing join condition");
        }
        Expression condition = join.condition().get();
        List<Expression> alternatives = condition.conjuncts().stream()
                .filter(part -> part.kind() == Expression.Kind.OR)
                .toList();
        Explanation reason;
        if (hinted(plan, join).isPresent() && join.strategy() == JoinStrategy.CARTESIAN_PRODUCT) {
            reason = Explanation.because(hinted(plan, join).get()).advice("remove the hint");
        } else if (JoinTraits.isNotIn(join)) {
            reason = Explanation.because(
                            "NOT IN must treat a null as a match, which turns its equality into " + condition)
                    .advice("write NOT EXISTS");
        } else if (!alternatives.isEmpty()) {
            reason = Explanation.because("the OR in " + condition + " leaves no equality key to hash or sort by")
                    .advice(
                            "join once for each branch and union the results, or explode the alternatives into one key");
        } else {
            reason = Explanation.because(condition
                            + " holds no equality between the two sides, so there is no key to hash or sort by")
                    .advice("add an equality, such as on a prefix or a bucket of the range");
        }
        return cost.and(reason).where(condition);
    }

    /** {@code customers is estimated at 48 MB, over spark.sql.autoBroadcastJoinThreshold (10 MB)}. */
    public static String estimateAgainstThreshold(Plan plan, Join join, Side side) {
        String name = Names.side(plan, join, side);
        Fact<Long> bytes = bytes(join, side);
        if (!bytes.isKnown()) {
            return "the size of " + name + " is unknown, because " + bytes.whyUnknown();
        }
        BroadcastThreshold limit = BroadcastThreshold.of(plan, join, side);
        return name + " is estimated at " + Sizes.format(bytes.value())
                + limit.bytes()
                        .optional()
                        .filter(threshold -> threshold >= 0)
                        .map(threshold -> (bytes.value() > threshold ? ", over " : ", within ") + limit.setting() + " ("
                                + Sizes.format(threshold) + ")")
                        .orElse("");
    }

    /** The size of a side as the planner saw it. */
    public static Fact<Long> bytes(Join join, Side side) {
        return join.operand(side).estimate().map(Estimate::bytes);
    }

    private static Explanation whyBroadcast(Plan plan, Join join, Side side) {
        if (join.nullAware()) {
            return Explanation.because("NOT IN on a nullable column broadcasts " + Names.side(plan, join, side)
                            + " whatever its size")
                    .advice("write NOT EXISTS");
        }
        return Explanation.because(hinted(plan, join).orElseGet(() -> estimateAgainstThreshold(plan, join, side)));
    }

    private static Explanation obstacle(Plan plan, Join join, Side side) {
        String name = Names.side(plan, join, side);
        BroadcastThreshold limit = BroadcastThreshold.of(plan, join, side);
        long threshold = limit.bytes().orElse(Long.MAX_VALUE);
        Fact<Long> bytes = bytes(join, side);
        if (OperatorCatalog.isAsOfJoin(join.name())) {
            return Explanation.because("Spark sorts and merges every ASOF join, whatever the sizes and hints");
        } else if (join.type() == JoinType.FULL_OUTER) {
            return Explanation.because("a full outer join cannot broadcast either side")
                    .advice("use a left or right join if one side's unmatched rows are not needed");
        } else if (!join.type().canBroadcast(side)) {
            return Explanation.because(
                            Names.joinType(join.type()) + " cannot broadcast its " + Names.of(side) + " side, " + name)
                    .advice("broadcast " + Names.side(plan, join, side.other())
                            + " instead, or change the type of the join");
        } else if (hinted(plan, join).isPresent()) {
            return Explanation.because(hinted(plan, join).get()).advice("remove the hint");
        } else if (isCollated(join)) {
            return Explanation.because("a hash join cannot compare keys under a collation")
                    .advice("join on keys without a collation, such as lower(...) of both");
        } else if (threshold < 0) {
            String later = switchAtRunTime(plan);
            return Explanation.because(limit.setting() + " is " + threshold + ", so only a hint leads to a broadcast"
                            + (later.isEmpty() ? "" : " before the query runs"))
                    .note(later)
                    .and(howToBroadcast(plan, join, side, "wrap " + name + " in broadcast(...)"));
        }
        Explanation size = Explanation.because(estimateAgainstThreshold(plan, join, side));
        if (!bytes.isKnown() || !limit.bytes().isKnown()) {
            return size.advice("wrap " + name + " in broadcast(...) if it is small");
        } else if (bytes.value() > threshold) {

            return size.why(
                            join.type().canBroadcast(side.other())
                                    ? ""
                                    : smallButPreserved(plan, join, side.other(), threshold))
                    .why(overestimate(plan, join.child(side)))
                    .note(compressionFactor(plan))
                    .note(switchAtRunTime(plan))
                    .and(howToBroadcast(
                            plan,
                            join,
                            side,
                            "select fewer columns of " + name + " before the join, or wrap it in broadcast(...)"));
        } else if (join.broadcastSide().isPresent()) {
            return size.why("Spark broadcasts the smaller side: " + estimateAgainstThreshold(plan, join, side.other()))
                    .advice("wrap " + name + " in broadcast(...)");
        }
        return size;
    }

    private static boolean isCollated(Join join) {
        return join.strategy() == JoinStrategy.SORT_MERGE
                && Arrays.stream(Side.values())
                        .flatMap(side -> join.operand(side).keys().stream())
                        .anyMatch(key -> key.type().contains("collate")
                                || (key.kind() == Expression.Kind.FUNCTION
                                        && key.name().startsWith("collat")));
    }

    /** The advice, unless the hint that it names would make the query fail. */
    private static Explanation howToBroadcast(Plan plan, Join join, Side side, String advice) {
        Optional<Hazard> refusal = PlanCost.of(plan).brokenBroadcastLimit(join, side, 1);
        boolean hopeless = DataSize.of(plan).isDeclared(join.child(side))
                ? refusal.isPresent()
                : Math.min(bytes(join, side).orElse(0L), scannedBytes(plan, join, side))
                        > CostSettings.of(QueryFacts.of(plan)).largestResult();
        return Explanation.NONE
                .advice(
                        hopeless
                                ? "filter or aggregate " + Names.side(plan, join, side)
                                        + " before the join, or bucket both tables by the keys"
                                : advice)
                .note(refusal.map(hazard -> "a hint would fail: " + hazard.description())
                        .orElse(""));
    }

    private static String switchAtRunTime(Plan plan) {
        long threshold = QueryFacts.of(plan).number(BroadcastThreshold.ADAPTIVE).orElse(-1L);
        return threshold < 0 || plan.context().stage() != PlanContext.Stage.INITIAL
                ? ""
                : "AQE still switches to a broadcast if a shuffled side turns out within " + BroadcastThreshold.ADAPTIVE
                        + " (" + Sizes.format(threshold) + ")";
    }

    private static String compressionFactor(Plan plan) {
        String factor = plan.context().settings().getOrDefault(COMPRESSION_FACTOR, "1");
        return Double.parseDouble(factor) == 1
                ? ""
                : COMPRESSION_FACTOR + " (" + factor
                        + ") multiplies only the size of a table without statistics in the catalog";
    }

    /** Without row counts, Spark's figure for a join can be far above all that its tables hold. */
    private static String inflation(Plan plan, Join join, Side side) {
        return multipliesSizes(plan, join.child(side))
                        && join.operand(side).estimate().value().rows().isEmpty()
                ? ", but only because Spark multiplies the sizes of a join's sides"
                : "";
    }

    private static boolean multipliesSizes(Plan plan, Node side) {
        return plan.nodesFeeding(side, Join.class).stream()
                .anyMatch(join -> join.type() != JoinType.LEFT_SEMI && join.type() != JoinType.LEFT_ANTI);
    }

    private static String overestimate(Plan plan, Node side) {
        if (!"false".equals(plan.context().settings().get(CBO))) {
            return "";
        } else if (multipliesSizes(plan, side)) {
            return "without " + CBO + ", Spark estimates a join at the product of its sides' sizes";
        }
        boolean filtered = plan.nodesFeeding(side, Filter.class).stream()
                .anyMatch(filter -> !filter.conditions().isEmpty());
        return filtered ? "without " + CBO + ", a filter on a data column does not shrink the estimate" : "";
    }

    private static long scannedBytes(Plan plan, Join join, Side side) {
        List<Scan> scans = plan.nodesFeeding(join.child(side), Scan.class);
        return !scans.isEmpty()
                        && scans.stream().allMatch(scan -> scan.selected().isKnown())
                ? scans.stream()
                        .mapToLong(scan -> scan.selected().value().bytes())
                        .sum()
                : Long.MAX_VALUE;
    }

    private static String smallButPreserved(Plan plan, Join join, Side side, long threshold) {
        return bytes(join, side).orElse(Long.MAX_VALUE) > threshold
                ? ""
                : Names.side(plan, join, side) + " is small enough, but " + Names.joinType(join.type())
                        + " cannot broadcast its " + Names.of(side) + " side";
    }

    private static Side likeliestToBroadcast(Plan plan, Join join) {
        Comparator<Side> forbiddenLast =
                Comparator.comparing(side -> !join.type().canBroadcast(side));
        return Collections.min(
                List.of(Side.RIGHT, Side.LEFT),
                forbiddenLast.thenComparing(
                        side -> Math.min(bytes(join, side).orElse(Long.MAX_VALUE), scannedBytes(plan, join, side))));
    }

    private static Optional<String> hinted(Plan plan, Join join) {
        return JoinHints.of(plan).stream()
                .filter(hint -> hint.whyIgnored().isEmpty() && hint.join().equals(Optional.of(join)))
                .findFirst()
                .map(hint -> "the hint " + hint.text() + " asks for this strategy");
    }

    private static Explanation ignoredHints(Plan plan, Join join) {
        return JoinHints.of(plan).stream()
                .filter(hint -> hint.whyIgnored().isPresent()
                        && hint.join().orElse(join).equals(join))
                .map(hint -> Explanation.because("the hint " + hint.text() + " was ignored: "
                        + hint.whyIgnored().orElseThrow()))
                .reduce(Explanation.NONE, Explanation::and);
    }

    private static String cost(Plan plan, Join join, Side streamed) {
        long shuffles = Arrays.stream(Side.values())
                .filter(side -> JoinTraits.shuffleOf(join, side).isPresent())
                .count();
        String size = bytes(join, streamed)
                .map(bytes -> "; " + Names.side(plan, join, streamed) + " is estimated at " + Sizes.format(bytes)
                        + inflation(plan, join, streamed))
                .orElse("");
        return shuffles == 0 ? "" : Words.count(shuffles, "shuffle") + size;
    }

    private static Explanation fixtureNote(Plan plan, Join join) {
        List<Scan> scans = plan.nodesFeeding(join, Scan.class);
        boolean tiny = scans.stream()
                .allMatch(scan -> !scan.table().sizeDeclared()
                        && scan.table().volume().map(Volume::bytes).orElse(Long.MAX_VALUE) < Thresholds.FIXTURE_BYTES);
        return tiny && !scans.isEmpty() && !join.strategy().comparesAllPairs()
                ? Explanation.NONE.note(
                        "Spark planned this join on tiny test files; declare production's sizes with Tables to get production's plan")
                : Explanation.NONE;
    }
}
