package dev.planunit.assertion;

import dev.planunit.internal.analysis.RowCounts;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The checks on what a run measured. A metric that Spark did not fill never counts as zero. */
final class MetricChecks {
    private static final int LARGEST_SHOWN = 3;

    private MetricChecks() {}

    static Optional<FailureMessage> hasTotalOfAtMost(Plan plan, Metric metric, long limit) {
        Expectation expected = new Expectation(metric + " to total at most " + format(metric, limit));
        return measured(expected, plan, metric, nodes -> {
            long total = nodes.stream()
                    .mapToLong(node -> node.metric(metric).value())
                    .sum();
            return total <= limit
                    ? Optional.empty()
                    : expected.but("it is " + format(metric, total), largest(plan, nodes, metric, 0));
        });
    }

    static Optional<FailureMessage> hasPerOperatorAtMost(Plan plan, Metric metric, long limit) {
        Expectation expected =
                new Expectation(metric + " to be at most " + format(metric, limit) + " for each operator");
        return measured(expected, plan, metric, nodes -> {
            long most = nodes.stream()
                    .mapToLong(node -> node.metric(metric).value())
                    .max()
                    .orElseThrow();
            return most <= limit
                    ? Optional.empty()
                    : expected.but("it reaches " + format(metric, most), largest(plan, nodes, metric, limit));
        });
    }

    static Optional<FailureMessage> returnsRows(Plan plan, long count) {
        Expectation expected = new Expectation("the query to return " + Words.count(count, "row"));
        return expected.given(
                RowCounts.leaving(plan, plan.root()),
                plan.root(),
                rows -> rows == count
                        ? Optional.empty()
                        : expected.but("it returned " + Words.number(rows), plan.root()));
    }

    static Optional<FailureMessage> hasJoinBlowUpOfAtMost(Plan plan, double factor) {
        Expectation expected = new Expectation(
                "no join to put out more than " + Numbers.times(factor) + " the rows of its larger input");
        List<Join> joins = plan.nodes(Join.class);
        if (joins.isEmpty()) {
            return expected.but("no join ran", Expectation.whyMissing(Join.class, plan));
        }
        return joins.stream()
                .flatMap(join -> blowUp(expected, plan, join, factor).stream())
                .findFirst()
                .or(() -> expected.unlessBlindTo(Join.class, plan));
    }

    static Optional<FailureMessage> hasSkewOfAtMost(Plan plan, double factor) {
        Expectation expected =
                new Expectation("no shuffle partition to be more than " + Numbers.times(factor) + " the median");
        return measured(
                expected,
                plan,
                Metric.LARGEST_PARTITION_BYTES,
                shuffles -> shuffles.stream()
                        .flatMap(shuffle -> skew(expected, shuffle, factor).stream())
                        .findFirst());
    }

    private static Optional<FailureMessage> blowUp(Expectation expected, Plan plan, Join join, double factor) {
        return expected.given(
                RowCounts.ofJoin(plan, join),
                join,
                rows -> rows.output() <= rows.largerInput() * factor
                        ? Optional.empty()
                        : expected.but(
                                Names.join(plan, join) + " made " + Words.count(rows.output(), "row") + " from "
                                        + Words.number(rows.largerInput()),
                                whyMultiplied(join, rows).marking(join)));
    }

    private static Explanation whyMultiplied(Join join, RowCounts.OfJoin rows) {
        boolean outer = join.type() == JoinType.LEFT_OUTER
                || join.type() == JoinType.RIGHT_OUTER
                || join.type() == JoinType.FULL_OUTER;
        String unmatched = outer && rows.output() <= rows.left() + rows.right()
                ? ", or " + Names.joinType(join.type()) + " adds the rows that have no match"
                : "";
        return Explanation.because(
                        join.left().keys().isEmpty()
                                ? "it has no equality keys"
                                : "its keys repeat on both sides" + unmatched)
                .advice("add the missing key, or make one side unique first");
    }

    private static Optional<FailureMessage> skew(Expectation expected, Node shuffle, double factor) {
        long largest = shuffle.metric(Metric.LARGEST_PARTITION_BYTES).value();
        return expected.given(
                shuffle.metric(Metric.MEDIAN_PARTITION_BYTES),
                shuffle,
                median -> largest <= median * factor
                        ? Optional.empty()
                        : expected.but(
                                "one has " + Sizes.format(largest) + " against a median of " + Sizes.format(median),
                                Explanation.because("a few key values hold most of the rows")
                                        .advice(
                                                "filter out null or default keys, salt the key, or broadcast the other side")
                                        .note(
                                                median == 0
                                                        ? "most partitions are empty; on little data, lower spark.sql.shuffle.partitions"
                                                        : "")
                                        .marking(shuffle)));
    }

    private static Optional<FailureMessage> measured(
            Expectation expected, Plan plan, Metric metric, Function<List<Node>, Optional<FailureMessage>> check) {
        List<Node> nodes = new ArrayList<>();
        for (Node node : plan.nodes(Node.class)) {
            Fact<Long> value = node.metric(metric);
            if (value.isKnown()) {
                nodes.add(node);
            } else if (owes(node, metric)) {
                return expected.cannotTell(value.whyUnknown(), List.of(node));
            }
        }
        return nodes.isEmpty()
                ? expected.but("no operator of this plan recorded " + metric, Expectation.whyMissing(Node.class, plan))
                : check.apply(nodes).or(() -> expected.unlessBlindTo(Node.class, plan));
    }

    /** Whether a sum without this node's share would be too small. */
    private static boolean owes(Node node, Metric metric) {
        return switch (metric) {
            case FILES_READ, BYTES_READ -> node instanceof Scan;
            case PARTITIONS_READ ->
                node instanceof Scan scan
                        && !scan.table().partitionColumns().map(List::isEmpty).orElse(false);
            case SHUFFLE_BYTES, SHUFFLE_RECORDS -> node instanceof Exchange exchange && exchange.isShuffle();
            case LARGEST_PARTITION_BYTES, MEDIAN_PARTITION_BYTES ->
                node instanceof Exchange exchange && exchange.isShuffle() && !exchange.isSingleTask();
            case BROADCAST_BYTES -> node instanceof Exchange exchange && !exchange.isShuffle();
            case FILES_WRITTEN, BYTES_WRITTEN -> node instanceof Write;
            default -> false;
        };
    }

    private static Explanation largest(Plan plan, List<Node> nodes, Metric metric, long above) {
        return nodes.stream()
                .filter(node -> node.metric(metric).value() > above)
                .sorted(Comparator.comparing((Node node) -> node.metric(metric).value())
                        .reversed())
                .limit(LARGEST_SHOWN)
                .map(node -> Explanation.NONE
                        .found(format(metric, node.metric(metric).value()) + " at " + plan.describe(node))
                        .marking(node))
                .reduce(Explanation.NONE, Explanation::and);
    }

    static boolean isSize(Metric metric) {
        return metric.name().contains("BYTES");
    }

    private static String format(Metric metric, long value) {
        return isSize(metric) ? Sizes.format(value) : Words.number(value);
    }
}
