package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.node.ShuffleReadNode;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.SharedWork;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.PlanText;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Exchange.Origin;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Node;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.ShuffleRead;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * Reads shuffles and broadcasts. Photon prints one as three operators: a sink with the partitioning, a map stage
 * with the purpose and the id, and a source. The sink stands for all three.
 */
public final class ExchangeParser {
    private static final Pattern ID = Pattern.compile("\\[(?:plan_id=|id=#)(\\d++)]");
    private static final Pattern REUSED_NUMBER = Pattern.compile("Reuses operator id: (\\d++)");

    private ExchangeParser() {}

    static ParsedNode read(ParseStep step) {
        OperatorEntry entry = step.entry();
        String purpose = stage(entry).arguments();
        List<Span> arguments = step.arguments();
        if (entry.is(ExchangeKind.Broadcast) || purpose.contains("EXECUTOR_BROADCAST") || isBuildSide(entry)) {
            return step.passing(step.broadcast());
        } else if (arguments.isEmpty()) {
            throw entry.lacks("partitioning");
        }
        Span partitioning = arguments.get(0);
        boolean single = partitioning.toString().equals("SinglePartition");
        int open = partitioning.lastPair(')');
        List<Span> items =
                open < 0 ? List.of() : Lists.items(partitioning.from(open).inside());
        if (items.isEmpty() && !single) {
            throw entry.lacks("partitioning");
        }
        OptionalInt partitions = single ? OptionalInt.of(1) : ParseStep.number(items.get(items.size() - 1));
        List<Expression> keys = items.stream()
                .limit(items.size() - (partitions.isPresent() && !single ? 1 : 0))
                .map(step.parser()::parse)
                .toList();
        String scheme = (single ? partitioning : partitioning.before(open)).toString();
        return step.passing(step.shuffle(scheme, keys, partitions, origin(entry, purpose), purpose));
    }

    /** Some Databricks versions print a map stage without its purpose. */
    private static boolean isBuildSide(OperatorEntry sink) {
        OperatorEntry join = sink.consumer().orElse(sink);
        if (stage(sink) == sink
                || !stage(sink).arguments().isEmpty()
                || !sink.arguments().equals("SinglePartition")
                || !join.is(OperatorKind.JOIN)
                || !join.type.variant(JoinStrategy.class).broadcasts()) {
            return false;
        }
        return JoinParser.statedBuildSide(join)
                .map(side -> (side == Join.Side.LEFT) == sink.isWithin(join.children.get(0)))
                .orElse(true);
    }

    private static Origin origin(OperatorEntry entry, String purpose) {
        boolean rebalances = purpose.contains("REBALANCE_PARTITIONS");
        if (purpose.contains("DELTA_OPTIMIZED_WRITE") || (rebalances && feedsV2Write(entry))) {
            return Origin.WRITE;
        }
        boolean asked = purpose.contains("REPARTITION") || entry.arguments().startsWith("RoundRobin");
        return rebalances ? Origin.REBALANCE : asked ? Origin.REPARTITION : Origin.REQUIRED;
    }

    private static boolean feedsV2Write(OperatorEntry entry) {
        return entry.consumer()
                .filter(above -> above.is(OperatorKind.COMMAND) && !above.name.equals("Execute"))
                .isPresent();
    }

    private static OperatorEntry stage(OperatorEntry exchange) {
        return exchange.parent != null && exchange.parent.is(OperatorKind.SHUFFLE_STAGE) ? exchange.parent : exchange;
    }

    /** The id by which a ReusedExchange refers to this exchange. */
    public static Optional<String> id(OperatorEntry exchange) {
        return exchange.isFormatted()
                ? Optional.of(stage(exchange).number).filter(number -> !number.equals("unknown"))
                : find(ID, stage(exchange).label);
    }

    public static Optional<String> reusedId(OperatorEntry reuse) {
        return reuse.isFormatted()
                ? find(REUSED_NUMBER, reuse.details.getOrDefault(PlanText.HEADING, ""))
                : find(ID, reuse.label);
    }

    private static Optional<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).reduce((earlier, last) -> last);
    }

    /** The exchange whose rows the node hands on unchanged. */
    static Optional<Exchange> behind(Node top) {
        Node node = top;
        while (node instanceof Reuse || node instanceof ShuffleRead || SharedWork.isRename(node)) {
            node = node instanceof Reuse reuse
                    ? reuse.original()
                    : node.children().get(0);
        }
        return node instanceof Exchange exchange ? Optional.of(exchange) : Optional.empty();
    }

    static ParsedNode shuffleRead(ParseStep step) {
        String how = step.entry().arguments();
        return step.passing(new ShuffleReadNode(
                step.operator(),
                how.contains("coalesced"),
                how.contains("skewed"),
                how.contains("local"),
                OptionalInt.empty()));
    }
}
