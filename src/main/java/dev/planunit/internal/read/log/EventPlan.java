package dev.planunit.internal.read.log;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.PlanIndex;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.internal.read.MetricNames;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.log.event.ListedOperator;
import dev.planunit.internal.read.log.event.LoggedExecution;
import dev.planunit.internal.read.log.event.MetricValues;
import dev.planunit.internal.read.log.event.PlanEvent;
import dev.planunit.internal.read.text.operator.PlanBuilder;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.PlanText;
import dev.planunit.internal.read.text.syntax.UnreadableText;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext.Stage;
import dev.planunit.plan.UnknownOperator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** One plan of one execution, as the text reader makes it of an event. */
public final class EventPlan {
    private static final List<String> UNCUT_PARTS =
            List.of("Location", "PartitionFilters", "PushedFilters", "ReadSchema", "SelectedBucketsCount");

    private final Node root;
    private final Stage stage;
    private final Map<Node, OperatorEntry> printed;
    private final Function<OperatorEntry, Optional<ListedOperator>> listed;
    private final MetricValues values;

    private EventPlan(
            Node root,
            Stage stage,
            Map<Node, OperatorEntry> printed,
            Function<OperatorEntry, Optional<ListedOperator>> listed,
            MetricValues values) {
        this.root = root;
        this.stage = stage;
        this.printed = printed;
        this.listed = listed;
        this.values = values;
    }

    /** The plan that Spark started from. */
    static EventPlan first(LoggedExecution execution, MetricValues values, boolean masked) {
        return new Reading(execution.firstPlan(), execution, values, false, masked).best();
    }

    /** The last plan, with what was measured. */
    static EventPlan last(LoggedExecution execution, MetricValues values, boolean masked) {
        return new Reading(execution.lastPlan(), execution, values, true, masked).best();
    }

    private record Reading(
            PlanEvent event, LoggedExecution execution, MetricValues values, boolean latest, boolean masked) {
        /** The event's text has more than its tree, unless Spark has cut it short or left subqueries out. */
        EventPlan best() {
            EventPlan ofText = read(event.text());
            if (ofText.flaws(latest) == 0) {
                return ofText;
            }
            EventPlan ofTree = read(SimpleText.of(event.root()));
            return ofTree.flaws(latest) < ofText.flaws(latest) ? ofTree : ofText;
        }

        private EventPlan read(String text) {
            try {
                EventPlan plan = build(new PlanText(text, execution.settings), latest);
                // A cost that leaves out a scan would be too low, so it is all metrics or none.
                return !latest || plan.isMeasured() ? plan : build(new PlanText(text, execution.settings), false);
            } catch (UnreadableText e) {
                Operator unreadable = Operator.named("Unreadable")
                        .truncation(
                                "the plan of execution " + execution.id + " cannot be read at its " + e.getMessage())
                        .build();
                return new EventPlan(
                        new UnknownNode(unreadable), Stage.STATIC, Map.of(), entry -> Optional.empty(), values);
            }
        }

        private EventPlan build(PlanText text, boolean measured) {
            OperatorPairs pairs = new OperatorPairs(text, event.root(), latest);
            boolean settled = execution.outcome == LoggedExecution.Outcome.SUCCEEDED
                    && (!text.isAdaptive()
                            || text.isFinal()
                            || !event.root().line.endsWith("isFinalPlan=false"));
            for (OperatorEntry entry : text.entries) {
                pairs.of(entry).ifPresent(operator -> {
                    if (measured) {
                        entry.metrics = Fact.of(metrics(entry, operator, settled));
                    }
                    if (!entry.isFormatted() && entry.is(OperatorKind.SCAN)) {
                        entry.details = new HashMap<>(operator.metadata);
                        entry.details.keySet().retainAll(UNCUT_PARTS);
                    }
                });
            }
            boolean undecided = text.isAdaptive() && !(latest && text.hasProgressed());
            PlanBuilder builder = new PlanBuilder(text, latest, undecided, masked);
            Node root = builder.build(text.root);
            Stage stage = measured
                    ? Stage.EXECUTED
                    : undecided ? Stage.INITIAL : text.isAdaptive() ? Stage.FINAL : Stage.STATIC;
            return new EventPlan(root, stage, builder.origins(), pairs::of, values);
        }

        /** Only in the last plan of a query that ran to its end does a metric that nobody reported stand for zero. */
        private Map<Metric, Long> metrics(OperatorEntry entry, ListedOperator operator, boolean settled) {
            Map<Metric, Long> metrics = new EnumMap<>(Metric.class);
            for (ListedOperator.Accumulator metric : operator.metrics) {
                OptionalLong value = values.of(metric.id());
                if (value.isPresent() || settled) {
                    MetricNames.add(metrics, entry.type, metric.name(), metric.unit(), value.orElse(0));
                }
            }
            if (entry.is(OperatorKind.EXCHANGE) && Long.valueOf(0).equals(metrics.get(Metric.SHUFFLE_BYTES))) {
                metrics.putAll(Map.of(Metric.LARGEST_PARTITION_BYTES, 0L, Metric.MEDIAN_PARTITION_BYTES, 0L));
            }
            if (entry.is(OperatorKind.EXCHANGE) && metrics.getOrDefault(Metric.SHUFFLE_RECORDS, 0L) > 0) {
                metrics.putIfAbsent(Metric.SPILL_BYTES, values.writerSpillOf(operator));
            }
            metrics.putAll(values.spreadOf(operator));
            return metrics;
        }
    }

    /** Whether the log has the metrics of each leaf, and any value if there is a scan among them. */
    private boolean isMeasured() {
        List<OperatorEntry> leaves = printed.values().stream()
                .filter(entry -> entry.is(OperatorKind.SCAN) || entry.is(OperatorKind.INPUT))
                .toList();
        return leaves.stream().map(listed).allMatch(Optional::isPresent)
                && (leaves.stream().noneMatch(leaf -> leaf.is(OperatorKind.SCAN))
                        || printed.values().stream()
                                .flatMap(entry -> listed.apply(entry).stream())
                                .flatMap(operator -> operator.metrics.stream())
                                .anyMatch(metric -> values.of(metric.id()).isPresent()));
    }

    private long flaws(boolean latest) {
        long missing = new PlanIndex(root)
                .nodes().stream()
                        .filter(node -> node instanceof UnknownOperator
                                && Operator.of(node).truncation().isPresent())
                        .count();
        return printed.isEmpty() ? Long.MAX_VALUE : missing + (latest && stage != Stage.EXECUTED ? 1 : 0);
    }

    Plan toPlan(Map<String, String> settings, Fact<Plan> initial, Fact<Plan> executed) {
        return new PhysicalPlan(
                root,
                new QueryFacts(
                        stage,
                        settings,
                        notLogged("the tables that Spark found no need to scan"),
                        notLogged("hints"),
                        notLogged("the size of the analyzed plan"),
                        notLogged("the analyzed expressions"),
                        notLogged("the generated code"),
                        initial,
                        executed,
                        false));
    }

    private static <T> Fact<T> notLogged(String what) {
        return Fact.unknown("an event log does not show " + what);
    }

    /** What the text prints for a scan or a write, which is more than the model keeps. It is not masked. */
    public Optional<OperatorEntry> entryOf(Node node) {
        return Optional.ofNullable(printed.get(node))
                .or(() -> printed.entrySet().stream()
                        .filter(origin -> origin.getValue().is(OperatorKind.SCAN))
                        .filter(origin -> origin.getKey().children().contains(node))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    /** The same for each read of one cache: the id of a metric in the plan that fills it. */
    public Optional<Long> cacheId(Node cache) {
        return entryOf(cache).flatMap(listed).stream()
                .flatMap(scan -> scan.children.stream())
                .flatMap(plan -> plan.all().stream())
                .filter(operator -> operator.children.isEmpty())
                .flatMap(leaf -> leaf.metrics.stream())
                .map(ListedOperator.Accumulator::id)
                .findFirst();
    }

    /** A metric that the model has no name for, by Spark's. */
    public OptionalLong metric(Node node, String name) {
        return entryOf(node)
                .flatMap(listed)
                .map(operator -> values.of(operator.idOf(name)))
                .orElse(OptionalLong.empty());
    }
}
