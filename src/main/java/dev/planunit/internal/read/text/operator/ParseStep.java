package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.read.NodeFactory;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.OperatorType;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Table;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * An entry on its way to becoming a node, once everything below it is one.
 *
 * @param showsCodegen false in an initial adaptive plan, where Spark has not yet chosen what to fuse
 */
record ParseStep(
        OperatorEntry entry,
        List<ParsedNode> inputs,
        List<Subquery> subqueries,
        ExpressionParser parser,
        PrintedEstimates estimates,
        boolean showsCodegen)
        implements NodeFactory {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    ParsedNode input() {
        return inputs.get(0);
    }

    /** For a node that puts out the columns of its first input. */
    ParsedNode passing(Node node) {
        return input().passedThrough(node);
    }

    Table masked(Table table) {
        return PrintedTables.table(parser.mask().table(table.identity()), table.format(), table.partitionColumns());
    }

    List<Span> arguments() {
        return Lists.items(Span.of(entry.arguments()));
    }

    /** For an operator with one argument, which the formatted mode prints under this name. */
    Span partOrArguments(String name) {
        return entry.part(name).orElseGet(() -> Span.of(entry.arguments()));
    }

    /** The arguments that are lists. Spark leaves out the empty ones. */
    List<Span> lists() {
        return Lists.lists(arguments());
    }

    Span firstList() {
        // A stray bracket in a string can leave the list unpaired.
        return lists().stream().findFirst().orElseGet(() -> {
            String text = entry.arguments();
            if (!text.startsWith("[") || text.lastIndexOf(']') < 0) {
                throw entry.lacks("list");
            }
            return Span.of(text.substring(0, text.lastIndexOf(']') + 1));
        });
    }

    static OptionalInt number(CharSequence text) {
        return NUMBER.matcher(text).matches() ? OptionalInt.of(Integer.parseInt(text.toString())) : OptionalInt.empty();
    }

    int firstNumber(String what) {
        return arguments().stream()
                .flatMapToInt(argument -> number(argument).stream())
                .findFirst()
                .orElseThrow(() -> entry.lacks(what));
    }

    @Override
    public OperatorType type() {
        return entry.type;
    }

    @Override
    public Operator operator(List<Expression> evaluated) {
        return builder(entry.name, evaluated).build();
    }

    Operator.Builder builder(String name, List<Expression> expressions) {
        List<Node> children = inputs.stream().map(ParsedNode::node).toList();
        return Operator.named(name)
                .children(children)
                .subqueries(subqueries)
                .expressions(expressions)
                .estimate(estimates.of(entry))
                .metrics(entry.metrics)
                .codegen(type().nativeCodegen().orElseGet(this::codegen))
                .engine(type().engine());
    }

    private Fact<Codegen> codegen() {
        if (type().isCodegenBoundary()) {
            return Fact.of(Codegen.BOUNDARY);
        } else if (entry.fused) {
            return Fact.of(Codegen.FUSED);
        } else if (!showsCodegen) {
            return Fact.unknown(
                    "the text of an initial adaptive plan does not show code generation; explain the query after it has run");
        }
        boolean usuallyFused =
                entry.is(OperatorKind.PROJECT) || entry.is(OperatorKind.FILTER) || entry.is(Aggregate.Strategy.HASH);
        return Fact.of(
                usuallyFused
                        ? new Codegen(
                                Codegen.Status.UNSUPPORTED_EXPRESSION, "the text shows it without a star, and not why")
                        : new Codegen(
                                Codegen.Status.UNSUPPORTED_OPERATOR, "Spark generates no code for this " + entry.name));
    }
}
