package dev.planunit.internal.defect;

import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds costly calls that run more than once for the same row. */
public final class RepeatedCalls {
    private static final String FILTER_SHARES = "spark.sql.subexpressionElimination.filterExec.enabled";

    private final Plan plan;
    private final Map<Call, Node> firstCallers = new HashMap<>();
    private final List<Defect> found = new ArrayList<>();

    /** A union's branches can share column ids, so a call is also known by where its input comes from. */
    private record Call(Expression expression, Node input) {}

    private RepeatedCalls(Plan plan) {
        this.plan = plan;
    }

    public static List<Defect> find(Plan plan) {
        RepeatedCalls search = new RepeatedCalls(plan);
        Map<String, String> settings = plan.context().settings();
        boolean filtersRepeat = !settings.isEmpty() && !"true".equals(settings.get(FILTER_SHARES));
        for (Node node : plan.nodes(Node.class)) {
            List<Expression> calls = evaluates(node) ? node.costlyCalls() : List.of();
            if (!calls.isEmpty()) {
                search.acrossOperators(node, calls);
                search.found.addAll(RepeatedParses.ofDocuments(node));
                if (node instanceof Filter filter && filtersRepeat) {
                    search.withinFilter(filter);
                }
            }
        }
        return search.found;
    }

    /** Other operators list expressions that a neighbour evaluates, as the sort and the shuffle under a join do. */
    static boolean evaluates(Node node) {
        return OperatorTraits.isRowWise(node)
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
                    .flatMap(column -> Lineage.of(plan).definition(node, column))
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
        return call.isUserCode() && Expr.variant(call) == 0 && call.name().matches("(?i)udf|<?lambda>?");
    }

    /** Spark infers such a check from a join key; the author wrote the call once and can do little about it. */
    private static boolean onlyChecksNulls(Node node, Expression call) {
        return !call.isUserCode()
                && node instanceof Filter filter
                && filter.conditions().stream()
                        .allMatch(condition -> condition.outermost(call::equals).isEmpty());
    }

    private Defect copied(Node lower, Node upper, Expression call) {
        return new Defect(
                lower,
                call.name(),
                call + " runs in " + lower.name() + " and again in " + upper.name() + ".",
                Explanation.because(
                                lower instanceof Filter
                                        ? "Spark moves a filter below the step that computes its column, with a copy of the call"
                                        : "Spark shares a result only within one operator")
                        .advice(adviceOn(call))
                        .where(call)
                        .marking(lower, upper));
    }

    private void withinFilter(Filter filter) {
        List<Expression> parts = filter.conditions().stream()
                .flatMap(condition -> condition.find(part -> true).stream())
                .distinct()
                .toList();
        Set<Expression> seen = new HashSet<>();
        parts.stream()
                .flatMap(part -> part.children().stream())
                .filter(call -> call.isCostly() && call.isDeterministic() && !isAnonymous(call) && !seen.add(call))
                .findFirst()
                .ifPresent(call -> found.add(new Defect(
                        filter,
                        call.name(),
                        call + " runs more than once in one filter.",
                        Explanation.because("before Spark 4.2, the conditions of a filter share no results")
                                .advice(adviceOn(call))
                                .where(call)
                                .marking(filter))));
    }

    private static String adviceOn(Expression call) {
        return call.isUserCode()
                ? "apply all other filters first, then compute it in a select with the UDF marked asNondeterministic(): Spark moves no filter past that"
                : "compute it once inside explode(array(...)), into which Spark moves no filter, or filter on the raw column";
    }
}
