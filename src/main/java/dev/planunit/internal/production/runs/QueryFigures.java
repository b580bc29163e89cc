package dev.planunit.internal.production.runs;

import dev.planunit.internal.analysis.PlanAnalysis;
import dev.planunit.internal.analysis.cost.OperatorCost;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.PlanIndex;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one query of a log did. The components are the fields of the JSON output; a figure that is unknown is null.
 *
 * @param bytesEstimated whether some bytes are reckoned from rows, since Spark counts none for JDBC or Hive tables
 * @param retriedTasks the attempts that failed or repeated a partition; only their time is in the figures
 * @param outcome {@code succeeded}, {@code failed} or {@code unfinished}
 */
public record QueryFigures(
        long id,
        String name,
        String callSite,
        String outcome,
        long taskMillis,
        long retriedTasks,
        @Nullable Long work,
        @Nullable Long bytesRead,
        @Nullable Long bytesShuffled,
        @Nullable Long bytesSpilled,
        boolean bytesEstimated) {

    /** The most work first. If the log hides the work of a query that ran tasks, their time decides. */
    public static List<QueryFigures> ranked(EventLog log) {
        Set<Long> filledCaches = new HashSet<>();
        List<QueryFigures> all = new ArrayList<>();
        log.queries().forEach(query -> all.add(of(query, filledCaches)));
        all.sort(Comparator.comparingLong(weight(all)).reversed());
        return all;
    }

    public static ToLongFunction<QueryFigures> weight(List<QueryFigures> all) {
        return all.stream().anyMatch(query -> query.work == null && query.taskMillis > 0)
                ? QueryFigures::taskMillis
                : query -> Objects.requireNonNullElse(query.work, 0L);
    }

    private static QueryFigures of(LoggedQuery query, Set<Long> filledCaches) {
        List<Fact<OperatorCost>> costs = new ArrayList<>();
        List<Long> spills = new ArrayList<>();
        List<Node> counted = new ArrayList<>();
        query.forEachPart((plan, event) -> {
            PlanIndex index = PlanAnalysis.of(plan).index();
            for (int at = 0; at < index.nodes().size(); ) {
                Node node = index.nodes().get(at);
                boolean dropped =
                        query.taskMillis() > 0 && node instanceof Input input && input.kind() == Input.Kind.EMPTY;
                costs.add(
                        dropped
                                ? Fact.unknown("AQE dropped the work that found no rows")
                                : PlanCost.of(plan).of(node));
                counted.add(node);
                spills.add(node.metric(Metric.SPILL_BYTES).orElse(0L));
                // Each query that reads a cache shows the work that filled it, but only the first did that work.
                boolean filled = node instanceof Cache
                        && !event.cacheId(node).map(filledCaches::add).orElse(true);
                at = filled ? index.end(node) : at + 1;
            }
        });
        boolean known = costs.stream().allMatch(Fact::isKnown);
        Function<Measure, Long> total = measure -> Math.round(costs.stream()
                .mapToDouble(cost -> cost.value().get(measure).likely())
                .sum());
        return new QueryFigures(
                query.id(),
                query.name(),
                query.callSite(),
                Names.of(query.outcome()),
                query.taskMillis(),
                query.retriedTasks(),
                known ? total.apply(Measure.WORK) : null,
                known ? total.apply(Measure.BYTES_READ) : null,
                known ? total.apply(Measure.BYTES_SHUFFLED) : null,
                known ? Long.valueOf(spills.stream().mapToLong(Long::longValue).sum()) : null,
                known && counted.stream().anyMatch(QueryFigures::lacksBytes));
    }

    private static boolean lacksBytes(Node node) {
        return node instanceof Scan
                ? !node.metric(Metric.BYTES_READ).isKnown()
                : node instanceof Exchange exchange
                        && exchange.isShuffle()
                        && !node.metric(Metric.SHUFFLE_BYTES).isKnown();
    }

    /** {@code 740 ms}, {@code 12 s}, {@code 18 min} or {@code 3.5 h}. */
    public static String duration(long millis) {
        if (millis < 1000) {
            return millis + " ms";
        }
        double seconds = millis / 1000.0;
        double value = seconds < 100 ? seconds : seconds < 6000 ? seconds / 60 : seconds / 3600;
        String unit = seconds < 100 ? "s" : seconds < 6000 ? "min" : "h";
        return String.format(Locale.ROOT, value < 10 ? "%.1f %s" : "%,.0f %s", value, unit);
    }
}
