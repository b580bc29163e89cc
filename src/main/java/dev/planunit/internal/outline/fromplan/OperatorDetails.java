package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.Explosions;
import dev.planunit.internal.analysis.JoinHints;
import dev.planunit.internal.analysis.KeyCasts;
import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Hint;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.Items;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.internal.outline.ShapeCodec;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Stateful;
import dev.planunit.plan.Window;
import dev.planunit.plan.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines under a node's headline, and those about the plan as a whole. */
final class OperatorDetails {
    private static final Pattern NUMBER = Pattern.compile("\\b\\d++\\b");

    private final Plan plan;
    private final Shapes shapes;
    private final ScanDetails scans;
    private final BuildSides buildSides;

    OperatorDetails(Plan plan, Shapes shapes, BuildSides buildSides) {
        this.plan = plan;
        this.shapes = shapes;
        this.buildSides = buildSides;
        scans = new ScanDetails(plan, shapes);
    }

    Details ofPlan() {
        Details details = new Details();
        Set<String> ignored = new TreeSet<>(Comparator.comparing(DetailCodec::printItem));
        for (Hint hint : JoinHints.of(plan)) {
            hint.whyIgnored()
                    .ifPresent(why -> ignored.add(NUMBER.matcher(hint.text()).replaceAll("?")));
        }
        details.add(Detail.IGNORED_HINTS, ignored);
        if (ignored.isEmpty() && !QueryFacts.of(plan).lostHints().isKnown()) {
            details.lines().put(Detail.IGNORED_HINTS, Items.UNKNOWN);
        }
        List<Node> nodes = plan.nodes(Node.class);
        if (nodes.stream().anyMatch(node -> status(node) == Codegen.Status.SWITCHED_OFF)) {
            details.add(Detail.NO_CODEGEN, List.of(Codegen.Status.SWITCHED_OFF));
        } else if (nodes.stream().noneMatch(node -> node.codegen().isKnown())) {
            details.lines().put(Detail.NO_CODEGEN, Items.UNKNOWN);
        }
        return details;
    }

    void describe(Node node, OutlineNode shown) {
        Details line = shown.details();
        if (node instanceof Scan scan) {
            scans.describe(scan, line);
        } else if (node instanceof Join join) {
            line.add(
                    OperatorCatalog.isAsOfJoin(join.name()) ? Detail.AS_OF : Detail.CONDITION,
                    shapes.conditions(join, join.condition().stream().toList()));
            line.add(Detail.CASTS, hiddenCasts(join));
            buildSides.describe(join, shown);
        } else if (node instanceof Aggregate aggregate && aggregate.step() == Aggregate.Step.FINAL) {
            line.add(Detail.FUNCTIONS, functions(aggregate.functions()));
        } else if (OperatorTraits.isObserve(node)) {
            List<Name> observed = inputs(node, node.expressions());
            line.add(Detail.OBSERVES, observed.isEmpty() ? List.of(Symbol.CONSTANT) : observed);
        } else if (node instanceof OpaqueCode code
                && code.kind() == OpaqueCode.Kind.PYTHON_UDF
                && code.name().contains("Arrow")) {
            line.add(Detail.SENT_AS, List.of(new Name("arrow")));
        } else if (node instanceof Window window) {
            line.add(Detail.ORDER, shapes.order(window, window.orderKeys()));
            line.add(Detail.FUNCTIONS, functions(window.functions()));
        } else if (node instanceof Expand expand) {
            line.lines()
                    .put(
                            Detail.COPIES,
                            expand.copies() > 0 ? new Items(List.of(expand.copies()), false) : Items.UNKNOWN);
        } else if (node instanceof Stateful state && !state.watermarked().orElse(false)) {
            line.lines().put(Detail.WATERMARK, state.watermarked().isKnown() ? Items.NONE : Items.UNKNOWN);
        } else if (node instanceof Coalesce coalesce
                && coalesce.partitions() > 1
                && coalesce.partitions() <= Thresholds.NARROW_COALESCE_TASKS) {
            shown.setFigure(Quantity.TASKS, coalesce.partitions());
        } else if (node instanceof Write write) {
            describeWrite(write, line);
        }
        describeExpressions(node, line);
    }

    /** What is costly about the expressions that the node evaluates. */
    void describeExpressions(Node node, Details line) {
        if (node instanceof Filter filter && filter.condition().contains(Kind.RUNTIME_FILTER)) {
            List<Expression> keys = filter.condition().outermost(part -> part.kind() == Kind.RUNTIME_FILTER);
            line.add(Detail.RUNTIME_FILTERS, inputs(node, keys));
        }
        line.add(Detail.CALLS, shapes.calls(node));
        List<Expression> exploded = new ArrayList<>(node.expressions());
        exploded.removeIf(expression -> !Explosions.isExploded(expression));
        if (!exploded.isEmpty()) {
            List<Name> inputs = inputs(node, exploded);
            line.add(Detail.EXPLODED, inputs.isEmpty() ? List.of(Symbol.CONSTANT) : inputs);
        }
        Codegen.Status status = status(node);
        if (status == Codegen.Status.TOO_MANY_FIELDS || status == Codegen.Status.UNSUPPORTED_EXPRESSION) {
            line.add(Detail.NO_CODEGEN, List.of(status));
        }
    }

    private List<Name> hiddenCasts(Join join) {
        List<Expression> keys = Stream.concat(join.left().keys().stream(), join.right().keys().stream())
                .toList();
        return inputs(
                join,
                KeyCasts.of(plan, join).mismatches().stream()
                        .filter(cast -> !(keys.contains(cast)
                                && Expr.isReference(cast.children().get(0))))
                        .toList());
    }

    private void describeWrite(Write write, Details line) {
        line.add(Detail.STATEMENT, write.statement().stream().toList());
        write.replaced().optional().ifPresent(rows -> line.add(Detail.REPLACES, replaced(write, rows)));
        if (!write.replaced().isKnown() && !plan.context().settings().isEmpty()) {
            // No plan text shows it, so there it goes without saying.
            line.lines().put(Detail.REPLACES, Items.UNKNOWN);
        }
        List<String> partitionColumns = write.table().partitionColumns().orElse(List.of());
        line.add(Detail.PARTITIONED_BY, partitionColumns.stream().map(Name::new).toList());

        line.add(Detail.DROPPED_ORDER, shapes.order(write, write.droppedOrder()));
        if (!write.complete()) {
            line.lines().put(Detail.FURTHER_WORK, Items.UNKNOWN);
        }
    }

    private List<Shape> replaced(Write write, Write.Replaced rows) {
        return switch (rows.extent()) {
            case NOTHING, FOUND_ROWS -> List.of();
            case MATCHING_ROWS -> shapes.conditions(write, rows.conditions());
            case WRITTEN_PARTITIONS -> List.of(Symbol.WRITTEN_PARTITIONS);
            case WHOLE_TABLE -> List.of(Symbol.WHOLE_TABLE);
        };
    }

    private List<Name> inputs(Node node, List<Expression> expressions) {
        return ShapeCodec.sorted(expressions.stream()
                .flatMap(value -> shapes.inputs(node, value).stream())
                .toList());
    }

    private static List<Name> functions(List<Expression> calls) {
        return ShapeCodec.sorted(calls.stream()
                .flatMap(call -> call.outermost(part -> part.kind() == Kind.AGGREGATE).stream())
                .map(function -> new Name(function.name()))
                .toList());
    }

    private static Codegen.Status status(Node node) {
        return node.codegen().orElse(Codegen.BOUNDARY).status();
    }
}
