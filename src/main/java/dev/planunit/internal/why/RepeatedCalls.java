package dev.planunit.internal.why;

import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Lineage;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds costly calls that run more than once for the same row. */
public final class RepeatedCalls {
    private static final int PARSES_TOLERATED = 2;
    private static final Pattern PARSER = Pattern.compile("get_json_object|from_(json|csv|xml)|xpath.*");

    private final Plan plan;
    private final Map<Call, Node> firstCallers = new HashMap<>();
    private final List<Offence> found = new ArrayList<>();

    /** A union's branches can share column ids, so a call is also known by where its input comes from. */
    private record Call(Expression expression, Node input) {}

    private RepeatedCalls(Plan plan) {
        this.plan = plan;
    }

    public static List<Offence> find(Plan plan) {
        RepeatedCalls search = new RepeatedCalls(plan);
        for (Node node : plan.nodes(Node.class)) {
            List<Expression> calls = evaluates(node) ? node.costlyCalls() : List.of();
            if (!calls.isEmpty()) {
                search.acrossOperators(node, calls);
                search.parsedForEachField(node);
            }
        }
        return search.found;
    }

    /** Other operators list expressions that a neighbour evaluates, as the sort and the shuffle under a join do. */
    private static boolean evaluates(Node node) {
        return Chains.isRowWise(node)
                || node instanceof Generate
                || node instanceof Join
                || node instanceof OpaqueCode
                || node instanceof Aggregate;
    }

    private void acrossOperators(Node node, List<Expression> calls) {
        boolean reported = false;
        for (Expression call : calls) {
            Node input = call.outermost(part -> part.kind() == Kind.COLUMN).stream()
                    .findFirst()
                    .flatMap(column -> plan.lineage().definition(node, column))
                    .map(Lineage.Definition::node)
                    .orElse(node);
            Node upper = isAnonymous(call) ? null : firstCallers.putIfAbsent(new Call(call, input), node);
            if (upper != null && !reported && call.isDeterministic() && !onlyChecksNulls(node, call)) {
                reported = true;
                found.add(copied(node, upper, call));
            }
        }
    }

    /** Two such functions look alike in the plan, whatever they do. */
    private static boolean isAnonymous(Expression call) {
        return call.isUserCode() && call.id() == 0 && call.name().matches("(?i)udf|<?lambda>?");
    }

    /** Spark infers such a check from a join key; the author wrote the call once and can do little about it. */
    private static boolean onlyChecksNulls(Node node, Expression call) {
        return !call.isUserCode()
                && node instanceof Filter filter
                && filter.conditions().stream()
                        .allMatch(condition -> condition.outermost(call::equals).isEmpty());
    }

    private Offence copied(Node lower, Node upper, Expression call) {
        String advice = call.isUserCode()
                ? "mark the UDF with asNondeterministic(), which keeps Spark from copying it"
                : "compute it once behind a barrier, such as explode(array(...)), or filter on the raw column";
        return new Offence(
                lower,
                call.name(),
                call + " runs in " + lower.name() + " and again in " + upper.name() + ".",
                Explanation.because(
                                lower instanceof Filter
                                        ? "Spark moves a filter below the step that computes its column, with a copy of the call"
                                        : "Spark shares a result only within one operator")
                        .advice(advice)
                        .where(call)
                        .marking(lower, upper));
    }

    private void parsedForEachField(Node node) {
        Map<Expression, Set<Expression>> parsesByText = new LinkedHashMap<>();
        for (Expression expression : node.expressions()) {
            for (Expression parse : expression.outermost(part -> parser(part).isPresent())) {
                parsesByText
                        .computeIfAbsent(parser(parse).orElseThrow().children().get(0), text -> new LinkedHashSet<>())
                        .add(parse);
            }
        }
        parsesByText.forEach((text, parses) -> {
            if (parses.size() > PARSES_TOLERATED) {
                Expression call = parser(parses.iterator().next()).orElseThrow();
                found.add(new Offence(
                        node,
                        call.name(),
                        text + " is parsed " + parses.size() + " times for each row, by " + call.name() + ".",
                        Explanation.because("each call parses the whole text again to take one field")
                                .advice("parse once with json_tuple, or with from_json in a select of its own")
                                .where(call)
                                .marking(node)));
            }
        });
    }

    /** The parser call, also under a field access: Spark gives each such from_json a schema of its own. */
    private static Optional<Expression> parser(Expression part) {
        Expression call = part.kind() == Kind.FIELD ? part.children().get(0) : part;
        return call.kind() == Kind.FUNCTION
                        && !call.children().isEmpty()
                        && PARSER.matcher(call.name()).matches()
                ? Optional.of(call)
                : Optional.empty();
    }
}
