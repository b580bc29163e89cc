package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.node.CoalesceNode;
import dev.planunit.internal.model.node.FilterNode;
import dev.planunit.internal.model.node.LimitNode;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.model.node.SampleNode;
import dev.planunit.internal.model.node.SortNode;
import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.model.node.WindowGroupLimitNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.spark.compat.MissingMember;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.StateView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.scan.ScanStep;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Stateful;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;

/** Hands each operator to the reader of its kind, and reads the simple kinds. */
final class OperatorReader {
    private OperatorReader() {}

    /** An operator that lacks a member, as one of a newer Spark or another engine may, is unknown as a whole. */
    static Node read(ReadStep step) {
        try {
            return step.plan instanceof Exchange ? ExchangeReader.read(step) : byKind(step);
        } catch (MissingMember e) {
            return new UnknownNode(step.operator());
        }
    }

    private static Node byKind(ReadStep step) {
        return switch (step.type().kind()) {
            case PROJECT ->
                DeletionVectors.isDeltasProjection(step)
                        ? step.inputs.get(0)
                        : new ProjectNode(step.operator(step.expressions(OperatorView.SELECT_LIST)));
            case MERGE_ROWS -> MergeClauseReader.read(step);
            case OBSERVE -> new ProjectNode(step.operator(step.expressions(TreeView.EXPRESSIONS)));
            case FILTER -> filter(step);
            case SORT -> sort(step);
            case JOIN -> JoinReader.read(step);
            case AGGREGATE -> AggregateReader.read(step);
            case EXPAND -> AggregateReader.expand(step);
            case SCAN -> scan(step);
            case INPUT, EMPTY -> InputReader.read(step);
            case SHUFFLE_READ -> ExchangeReader.shuffleRead(step);
            case COALESCE -> new CoalesceNode(step.operator(), step.get(OperatorView.PARTITIONS));
            case WINDOW ->
                step.window(
                        step.expressions(OperatorView.PARTITION_KEYS),
                        step.expressions(OperatorView.ORDER_KEYS),
                        step.expressions(OperatorView.WINDOW_FUNCTIONS));
            case WINDOW_GROUP_LIMIT -> windowGroupLimit(step);
            case LIMIT -> limit(step);
            case GENERATE ->
                step.generate(
                        step.tree.expressions.read(step.get(OperatorView.GENERATOR)),
                        step.expressions(OperatorView.GENERATED_COLUMNS));
            case UNION -> new UnionNode(step.operator());
            case LOOP -> LoopReader.read(step);
            case SAMPLE ->
                new SampleNode(
                        step.operator(), step.get(OperatorView.UPPER_BOUND) - step.get(OperatorView.LOWER_BOUND));
            case OPAQUE_CODE -> opaqueCode(step);
            case STATEFUL -> stateful(step);
            default -> WriteReader.read(step).orElseGet(() -> unknown(step));
        };
    }

    private static Node unknown(ReadStep step) {
        return new UnknownNode(step.operator(step.expressions(TreeView.EXPRESSIONS)));
    }

    private static Node scan(ReadStep step) {
        if (!(step.type().variant() instanceof OperatorCatalog.Source source)) {
            return unknown(step);
        }
        Predicate<SparkPlan> willPrune = subquery -> JoinReader.willPrune(subquery, step);
        // Comet's file scan has the pruning subqueries that will run, and the scan that it replaced has older ones.
        SparkPlan scan = source == OperatorCatalog.Source.FILES ? step.plan : step.replaced();
        return new ScanStep(
                        scan,
                        step.operator(DeletionVectors.outputOf(step)),
                        step.tree.query,
                        step.tree.expressions,
                        willPrune)
                .read(source);
    }

    private static Node filter(ReadStep step) {
        Expression condition = step.tree.expressions.read(step.get(OperatorView.CONDITION));
        return Sources.withoutDeletionTest(condition)
                .<Node>map(written -> new FilterNode(step.operator(List.of(written)), written))
                .orElseGet(() -> step.inputs.get(0));
    }

    private static Node sort(ReadStep step) {
        List<Expression> keys = step.expressions(OperatorView.SORT_KEYS);
        return new SortNode(step.operator(keys), step.get(OperatorView.IS_GLOBAL), keys);
    }

    private static Node windowGroupLimit(ReadStep step) {
        List<Expression> keys = step.expressions(OperatorView.PARTITION_KEYS);
        boolean partial = step.get(OperatorView.GROUP_LIMIT_MODE).toString().equals("Partial");
        return new WindowGroupLimitNode(step.operator(keys), keys, step.get(OperatorView.LIMIT), partial);
    }

    private static Node limit(ReadStep step) {
        Limit.Kind kind = step.type().variant(Limit.Kind.class);
        List<Expression> keys = kind == Limit.Kind.TOP_N ? step.expressions(OperatorView.SORT_KEYS) : List.of();
        List<Expression> items = kind == Limit.Kind.TOP_N ? step.expressions(OperatorView.SELECT_LIST) : List.of();
        int limit = step.get(OperatorView.LIMIT);
        OptionalInt rows = limit < 0 ? OptionalInt.empty() : OptionalInt.of(limit);
        return new LimitNode(step.operator(Expressions.concat(keys, items)), kind, rows, keys);
    }

    private static Node opaqueCode(ReadStep step) {
        OpaqueCode.Kind kind = step.type().variant(OpaqueCode.Kind.class);
        List<Expression> evaluated = OperatorView.UDFS
                .find(step.plan)
                .map(step.tree.expressions::readAll)
                .map(calls -> Expressions.aliases(calls, step.expressions(OperatorView.UDF_RESULTS)))
                .orElseGet(() -> kind.leavesTheJvm() ? step.expressions(TreeView.EXPRESSIONS) : List.of());
        return step.opaqueCode(evaluated);
    }

    private static Node stateful(ReadStep step) {
        if (step.type().is(Stateful.Kind.JOIN)) {
            Object watermarks = step.get(StateView.JOIN_WATERMARKS);
            boolean expires = StateView.LEFT_WATERMARK.of(watermarks).isPresent()
                    && StateView.RIGHT_WATERMARK.of(watermarks).isPresent();
            return step.stateful(step.expressions(StateView.JOIN_KEYS), false, Fact.of(expires));
        }
        List<Attribute> keys = StateView.KEYS.find(step.plan).orElse(List.of());
        boolean keepsAll = step.type().is(Stateful.Kind.AGGREGATE)
                && step.get(StateView.OUTPUT_MODE).toString().contains("Complete");
        return step.stateful(
                step.tree.expressions.readAll(keys),
                !keepsAll
                        && Stream.concat(keys.stream(), StateView.SESSION.find(step.plan).stream())
                                .anyMatch(key -> key.metadata().contains("spark.watermarkDelayMs")),
                Fact.unknown("Spark does not say whether " + step.type().name() + " drops old state"));
    }
}
