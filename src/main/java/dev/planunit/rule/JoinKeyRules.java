package dev.planunit.rule;

import dev.planunit.internal.text.Words;
import dev.planunit.internal.why.Chains;
import dev.planunit.internal.why.ExchangeReasons;
import dev.planunit.internal.why.Explanation;
import dev.planunit.internal.why.Names;
import dev.planunit.internal.why.ShuffledSideReasons;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Lineage;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Union;
import dev.planunit.plan.WindowGroupLimit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Join keys whose types differ, and buckets that spare no shuffle. */
final class JoinKeyRules {
    static final Rule TYPE_MISMATCH = BuiltIn.rule(
            "join-key-type-mismatch",
            "the two keys of a join should be of the same kind of type",
            "each row is converted, buckets and statistics are lost, and long ids can match wrongly as doubles",
            "store both keys in one type, or cast the right one yourself",
            inspection -> casts(inspection, true));

    static final Rule CAST = BuiltIn.rule(
            "join-key-cast",
            "a join key should need no cast",
            "a cast key uses neither buckets nor column statistics",
            "store both keys in one type",
            inspection -> casts(inspection, false));

    static final Rule BUCKETING = BuiltIn.rule(
            "bucketing-defeated",
            "a table that is joined on its bucket columns should not be shuffled",
            "the shuffle that bucketing was paid for happens anyway",
            "give both sides the same key types and number of buckets, and join on the stored columns",
            JoinKeyRules::bucketing);

    private JoinKeyRules() {}

    private static void casts(Inspection inspection, boolean mismatches) {
        for (Join join : inspection.nodes(Join.class)) {
            List<Expression> all = ShuffledSideReasons.castKeys(join);
            List<Expression> mismatched = Stream.concat(all.stream(), castsBelow(inspection.plan(), join))
                    .filter(JoinKeyRules::isMismatch)
                    .toList();
            List<Expression> casts = mismatches ? mismatched : mismatched.isEmpty() ? all : List.of();
            if (casts.isEmpty() || inspection.smallness().inputFitsOneTask(join)) {
                continue;
            }
            inspection.report(
                    join,
                    "The keys of " + Names.join(inspection.plan(), join) + " differ in type.",
                    () -> casts.stream()
                            .map(cast -> Explanation.because(ShuffledSideReasons.describeCast(cast))
                                    .where(cast))
                            .reduce(Explanation.NONE, Explanation::and));
        }
    }

    /** For {@code IN (subquery)}, Spark casts the key in the subquery's select list. */
    private static Stream<Expression> castsBelow(Plan plan, Join join) {
        boolean subquery = join.type() == JoinType.LEFT_SEMI
                || join.type() == JoinType.LEFT_ANTI
                || join.type() == JoinType.EXISTENCE;
        return join.right().keys().stream()
                .filter(key -> subquery && key.kind() == Kind.COLUMN)
                .flatMap(key -> plan.lineage().definition(join, key).stream())
                .map(definition -> definition.expression().unwrapped())
                .filter(value -> value.kind() == Kind.CAST);
    }

    /** Widening within one family loses nothing, and a cast that the author wrote is no surprise. */
    private static boolean isMismatch(Expression cast) {
        String from = cast.children().get(0).type();
        if (from.isEmpty()) {
            return cast.type().equals("double");
        }
        return !cast.isWrittenCast() && !family(from).equals(family(cast.type()));
    }

    private static String family(String type) {
        if (type.endsWith("int")) {
            return "integer";
        }
        return Comparisons.isText(type) ? "text" : type.equals("float") ? "double" : type.replaceFirst("[(_].*", "");
    }

    private static void bucketing(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Scan scan : inspection.scansThatMatter()) {
            // A plan text shows neither all columns of a table nor its buckets.
            inspection.known(scan.table().columns());
            if (scan.table().buckets().isEmpty()) {
                continue;
            }
            Node next = Chains.above(plan, scan, JoinKeyRules::couldKeepBuckets).orElse(scan);
            if (!(next instanceof Exchange shuffle) || !shuffle.isShuffle() || !isOnBuckets(plan, shuffle, scan)) {
                continue;
            }
            Node user = plan.causeOf(shuffle).node().orElse(shuffle);
            String message = scan.table().name() + " is shuffled although it is bucketed by "
                    + Words.list(scan.table().buckets().get().columns()) + ".";
            if (user instanceof Join join) {
                Join.Side side =
                        ShuffledSideReasons.shuffleOf(join, Join.Side.LEFT).equals(Optional.of(shuffle))
                                ? Join.Side.LEFT
                                : Join.Side.RIGHT;
                inspection.report(scan, message, () -> ShuffledSideReasons.whyShuffled(plan, join, side, scan));
            } else if (shuffle.keys().stream().allMatch(key -> isStoredValue(plan, shuffle, key))) {
                // Grouping by a value computed from the bucket key makes other groups, and needs its shuffle.
                inspection.report(scan, message, () -> ExchangeReasons.explain(plan, shuffle));
            }
        }
    }

    private static boolean couldKeepBuckets(Node node) {
        return Chains.isRowWise(node)
                || Chains.isPartialAggregate(node)
                || node instanceof Union
                || node instanceof Coalesce
                || node instanceof Sort
                || node instanceof WindowGroupLimit
                || (node instanceof Exchange exchange && exchange.kind() == ExchangeKind.RoundRobinPartitioning);
    }

    private static boolean isOnBuckets(Plan plan, Exchange shuffle, Scan scan) {
        List<String> keyColumns = shuffle.keys().stream()
                .flatMap(key -> plan.lineage().sources(shuffle, key).stream())
                .filter(source -> source.scan().equals(scan))
                .map(Lineage.Source::path)
                .toList();
        return shuffle.kind() == ExchangeKind.HashPartitioning
                && shuffle.origin() == Exchange.Origin.REQUIRED
                && scan.table().buckets().orElseThrow().columns().stream()
                        .allMatch(column -> keyColumns.stream().anyMatch(column::equalsIgnoreCase));
    }

    private static boolean isStoredValue(Plan plan, Exchange shuffle, Expression key) {
        Expression value = plan.lineage()
                .definition(shuffle, key)
                .map(definition -> definition.expression().unwrapped())
                .orElse(key);
        return plan.lineage().source(shuffle, key).isPresent() || value.kind() == Kind.CAST;
    }
}
