package dev.planunit.internal.read;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.ExpandNode;
import dev.planunit.internal.model.node.GenerateNode;
import dev.planunit.internal.model.node.OpaqueCodeNode;
import dev.planunit.internal.model.node.StatefulNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.model.node.WindowNode;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expand.Purpose;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Stateful;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** Builds the node of one operator from the parts that a reader found, so that all readers give the same node. */
public interface NodeFactory {
    OperatorType type();

    /** The parts that every node has. {@code evaluated} becomes its {@link Node#expressions()}. */
    Operator operator(List<Expression> evaluated);

    /** For an operator that evaluates nothing. */
    default Operator operator() {
        return operator(List.of());
    }

    default Node broadcast() {
        return new ExchangeNode(
                operator(), ExchangeKind.Broadcast, List.of(), OptionalInt.empty(), Exchange.Origin.REQUIRED);
    }

    /** A shuffle whose partitioning is not in the catalogue is an unknown operator: it may send rows anywhere. */
    default Node shuffle(
            String partitioning,
            List<Expression> keys,
            OptionalInt partitions,
            Exchange.Origin origin,
            String purpose) {
        // Spark 3.1 calls it REPARTITION_WITH_NUM, and earlier versions name no purpose.
        boolean statesCount = purpose.contains("_NUM") || !purpose.contains("REPARTITION");
        return OperatorCatalog.shuffleKind(partitioning)
                .<Node>map(kind -> new ExchangeNode(operator(keys), kind, keys, partitions, origin, statesCount))
                .orElseGet(() -> new UnknownNode(operator(keys)));
    }

    default Node window(List<Expression> partitionKeys, List<Expression> orderKeys, List<Expression> functions) {
        List<Expression> evaluated = Expressions.concat(partitionKeys, orderKeys, functions);
        return new WindowNode(operator(evaluated), partitionKeys, orderKeys, functions);
    }

    /** A plain Python UDF is called for each row, even where Arrow carries the rows as for a pandas UDF. */
    default Node opaqueCode(List<Expression> evaluated) {
        OpaqueCode.Kind listed = type().variant(OpaqueCode.Kind.class);
        boolean byRow = type().name().endsWith("EvalPython")
                && evaluated.stream().anyMatch(call -> call.contains(Kind.PYTHON_UDF));
        return new OpaqueCodeNode(operator(evaluated), byRow ? OpaqueCode.Kind.PYTHON_UDF : listed);
    }

    default Node generate(Expression generator, List<Expression> columns) {
        List<Expression> aliases = Expressions.aliases(Collections.nCopies(columns.size(), generator), columns);
        return new GenerateNode(operator(aliases), generator);
    }

    /** The marker is the column by which Spark tells the copies apart, and its name gives away their purpose. */
    default Node expand(
            List<List<Expression>> projections, List<Expression> columns, int copies, Predicate<String> hasMarker) {
        Set<Expression> evaluated = new LinkedHashSet<>();
        for (List<Expression> values : projections) {
            values.stream().filter(value -> value.kind() == Kind.UNKNOWN).forEach(evaluated::add);
            for (Expression alias : Expressions.aliases(values, columns)) {
                Expression value = alias.unwrapped();
                boolean passedThrough = value.kind() == Kind.COLUMN && value.id() == alias.id();
                if (value.kind() != Kind.LITERAL && !passedThrough) {
                    evaluated.add(alias);
                }
            }
        }
        Purpose purpose = hasMarker.test("spark_grouping_id")
                ? Purpose.GROUPING_SETS
                : hasMarker.test("gid") ? Purpose.DISTINCT_AGGREGATES : Purpose.OTHER;
        return new ExpandNode(operator(List.copyOf(evaluated)), copies, purpose);
    }

    /**
     * A streaming operator with state.
     *
     * @param expiresByKey whether a key is the column with the watermark, in an output mode that drops state
     * @param otherwise whether the state expires, for the kinds whose keys do not decide that
     */
    default Node stateful(List<Expression> keys, boolean expiresByKey, Fact<Boolean> otherwise) {
        boolean byKey = type().is(Stateful.Kind.AGGREGATE) || type().is(Stateful.Kind.DEDUPLICATE);
        Fact<Boolean> watermarked =
                byKey ? Fact.of(type().name().endsWith("WithinWatermark") || expiresByKey) : otherwise;
        return new StatefulNode(operator(keys), type().variant(Stateful.Kind.class), keys, watermarked);
    }
}
