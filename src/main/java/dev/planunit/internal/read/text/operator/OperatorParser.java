package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.node.CoalesceNode;
import dev.planunit.internal.model.node.FilterNode;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.model.node.SampleNode;
import dev.planunit.internal.model.node.UnionNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.expression.CallParser;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.OpaqueCode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides which kind of node an entry is, and reads the simple kinds. */
final class OperatorParser {
    private static final Pattern BOUNDS = Pattern.compile("(\\d++\\.\\d++(?:E-\\d++)?), (\\d++\\.\\d++(?:E-\\d++)?)");

    /** PySpark's number for a plain UDF with {@code useArrow}. */
    private static final int ARROW_BATCHED_UDF = 101;

    private OperatorParser() {}

    static ParsedNode read(ParseStep step) {
        return switch (step.entry().kind()) {
            case INPUT, EMPTY -> InputParser.read(step);
            case PROJECT -> project(step);
            case MERGE_ROWS -> ParsedNode.withUnlistedColumns(new ProjectNode(step.operator()));
            case OBSERVE -> observe(step);
            case FILTER -> filter(step);
            case EXCHANGE -> ExchangeParser.read(step);
            case SHUFFLE_READ -> ExchangeParser.shuffleRead(step);
            case JOIN -> JoinParser.read(step);
            case AGGREGATE -> AggregateParser.read(step);
            case EXPAND -> AggregateParser.expand(step);
            case SORT -> SortWindowLimitParser.sort(step);
            case WINDOW -> SortWindowLimitParser.window(step);
            case WINDOW_GROUP_LIMIT -> SortWindowLimitParser.windowGroupLimit(step);
            case LIMIT -> SortWindowLimitParser.limit(step);
            case TOP_K -> SortWindowLimitParser.topK(step);
            case GENERATE -> generate(step);
            case COALESCE -> step.passing(new CoalesceNode(step.operator(), step.firstNumber("partition count")));
            case UNION -> step.passing(new UnionNode(step.operator()));
            case SAMPLE -> sample(step);
            case OPAQUE_CODE -> opaqueCode(step);
            case STATEFUL -> stateful(step);
            case COMMAND -> ParsedNode.withUnlistedColumns(CommandParser.read(step));
            case LOGICAL ->
                throw step.entry()
                        .line
                        .error(step.entry().name
                                + " belongs to a logical plan; give the part under == Physical Plan ==");
            default -> unknown(step);
        };
    }

    static ParsedNode unknown(ParseStep step) {
        List<Expression> expressions = new ArrayList<>();
        for (Span argument : step.arguments()) {
            if (argument.contains('#') && !argument.startsWith("[id=#")) {
                expressions.addAll(
                        argument.isPair("[")
                                ? step.parser().namedOrPlainList(argument)
                                : List.of(step.parser().parse(argument)));
            }
        }
        return ParsedNode.withUnlistedColumns(new UnknownNode(step.operator(expressions)));
    }

    private static ParsedNode project(ParseStep step) {

        List<Expression> items = step.parser().namedList(step.partOrArguments("Output"));
        return ParsedNode.selecting(new ProjectNode(step.operator(items)), items);
    }

    /** {@code name, [sum(a#1) AS total#2]} */
    private static ParsedNode observe(ParseStep step) {
        List<Span> lists = step.lists();
        if (lists.isEmpty()) {
            throw step.entry().lacks("metrics");
        }
        return step.passing(new ProjectNode(step.operator(step.parser().namedList(lists.get(lists.size() - 1)))));
    }

    private static ParsedNode filter(ParseStep step) {
        Span text = step.partOrArguments("Condition");
        if (text.length() == 0) {
            throw step.entry().lacks("condition");
        }
        Expression parsed = step.parser().condition(text);
        // Spark 3 prints a typed filter without its argument, which is the whole row.
        Expression condition =
                (parsed.kind() == Kind.LAMBDA && parsed.children().isEmpty())
                        ? Expr.withChildren(parsed, step.input().columns())
                        : parsed;
        return Sources.withoutDeletionTest(condition)
                .map(written -> step.passing(new FilterNode(step.operator(List.of(written)), written)))
                .orElse(step.input());
    }

    /** {@code explode(items#1), [kept#2], false, [item#3]} */
    private static ParsedNode generate(ParseStep step) {
        List<Span> lists = step.lists();
        if (lists.isEmpty()) {
            throw step.entry().lacks("generator");
        }
        Expression generator = step.parser().parse(step.arguments().get(0));
        List<Expression> columns = step.parser().namedList(lists.get(lists.size() - 1));
        return ParsedNode.withUnlistedColumns(step.generate(generator, columns));
    }

    private static ParsedNode sample(ParseStep step) {
        Matcher bounds = BOUNDS.matcher(step.entry().arguments());
        if (!bounds.lookingAt()) {
            throw step.entry().lacks("fraction");
        }
        double fraction = Double.parseDouble(bounds.group(2)) - Double.parseDouble(bounds.group(1));
        return step.passing(new SampleNode(step.operator(), fraction));
    }

    /** Python operators print {@code [f(a#1)#2], [result#3]}, or a single call among other arguments. */
    private static ParsedNode opaqueCode(ParseStep step) {
        OpaqueCode.Kind kind = step.type().variant(OpaqueCode.Kind.class);
        boolean byRow =
                kind == OpaqueCode.Kind.PYTHON_UDF || step.entry().arguments().endsWith("], " + ARROW_BATCHED_UDF);
        Kind callKind = byRow ? Kind.PYTHON_UDF : Kind.PANDAS_UDF;
        List<Span> lists = step.lists();
        List<Expression> expressions = new ArrayList<>();
        if (step.entry().name.endsWith("EvalPython") && lists.size() > 1) {
            List<Expression> calls = Lists.items(lists.get(0).inside()).stream()
                    .map(call -> pythonCall(call, callKind, step.parser()))
                    .toList();
            expressions.addAll(Expressions.aliases(calls, step.parser().namedList(lists.get(1))));
        } else if (kind.leavesTheJvm() && kind != OpaqueCode.Kind.SCRIPT) {
            step.arguments().stream()
                    .filter(argument -> !argument.startsWith("[") && argument.contains('('))
                    .forEach(call -> expressions.add(pythonCall(call, callKind, step.parser())));
        }
        return ParsedNode.withUnlistedColumns(step.opaqueCode(expressions));
    }

    private static Expression pythonCall(Span text, Kind kind, ExpressionParser parser) {
        int id = ColumnIds.idStart(text);
        Span call = id < 0 ? text : text.before(id);
        int open = call.lastPair(')');
        if (open < 0) {
            return parser.parse(text);
        }
        List<Expression> arguments = new ArrayList<>();
        for (Span argument : Lists.items(call.from(open).inside())) {
            // Nested Python UDFs run in one operator, so an argument may itself be such a call.
            int inner = ColumnIds.idStart(argument);
            boolean nested = inner > 0
                    && argument.before(inner).endsWith(")")
                    && argument.before(inner).contains('#');
            arguments.add(nested ? CallParser.as(kind, parser.parse(argument.before(inner))) : parser.value(argument));
        }
        return parser.masked(Expr.of(kind, Secrets.redact(call.before(open).toString()), arguments));
    }

    private static ParsedNode stateful(ParseStep step) {
        String keys = step.lists().stream().findFirst().map(Span::toString).orElse("");
        // A session window stands after the other keys.
        String session =
                step.entry().name.startsWith("SessionWindow") ? step.entry().arguments() : "";
        boolean marked = ColumnIds.ID
                .matcher(keys + session)
                .results()
                .anyMatch(id -> id.group().endsWith("ms"));
        return ParsedNode.withUnlistedColumns(step.stateful(
                step.parser().list(Span.of(keys)),
                marked && !step.entry().arguments().contains(", Complete"),
                Fact.unknown(Advice.neverShown("whether " + step.entry().name + " drops old state"))));
    }
}
