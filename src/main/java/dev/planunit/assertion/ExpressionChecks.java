package dev.planunit.assertion;

import dev.planunit.internal.analysis.Explosions;
import dev.planunit.internal.defect.RepeatedCalls;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checks on what the optimizer made of a query's expressions. */
final class ExpressionChecks {
    private static final Set<Kind> FOLDABLE = Set.of(
            Kind.FUNCTION, Kind.OPERATOR, Kind.CAST, Kind.COMPARISON, Kind.JVM_UDF, Kind.PYTHON_UDF, Kind.PANDAS_UDF);

    private ExpressionChecks() {}

    static Optional<FailureMessage> hasCondition(Plan plan, String text) {
        List<Expression> all = plan.nodes(Node.class).stream()
                .flatMap(ExpressionChecks::conditions)
                .toList();
        if (all.stream()
                .map(Expr::unmaskedText)
                .anyMatch(condition -> normalized(condition).equals(normalized(text)))) {
            return Optional.empty();
        }
        List<String> conditions = all.stream()
                .filter(condition -> condition.kind() != Kind.IS_NOT_NULL)
                .map(Expression::toString)
                .distinct()
                .toList();
        return new Expectation("the condition " + text)
                .but(
                        conditions.isEmpty() ? "the plan has none" : "the plan has only " + Words.list(conditions),
                        Expectation.whyMissing(Filter.class, plan).marking(plan.nodes(Filter.class)));
    }

    static Optional<FailureMessage> foldsConstants(Plan plan) {
        Expectation expected = new Expectation("every constant expression to be folded");
        return first(
                        plan,
                        node -> node instanceof Generate
                                ? Stream.empty()
                                : node.expressions().stream()
                                        .flatMap(part -> part.outermost(ExpressionChecks::isUnfolded).stream()),
                        (node, call) -> expected.but(
                                call + " is computed for each row",
                                Explanation.because(call.isUserCode() ? "Spark never folds a UDF" : "")
                                        .advice("compute the value once and pass it as a literal")
                                        .where(call)
                                        .marking(node)))
                .or(() -> expected.unlessBlindToExpressions(plan));
    }

    static Optional<FailureMessage> hasNoExplodedExpression(Plan plan) {
        Expectation expected = new Expectation("no expression to be blown up by inlining");
        return first(
                        plan,
                        node -> node.expressions().stream().filter(Explosions::isExploded),
                        (node, huge) -> expected.but(
                                node.name() + " has one of " + Words.count(huge.calls(), "call"),
                                Explanation.because(
                                                "Spark copies a column's definition into each use, so stacked rewrites of one column multiply")
                                        .advice("compute the column in one step, such as a single CASE")
                                        .where(huge)
                                        .marking(node)))
                .or(() -> expected.unlessBlindToExpressions(plan));
    }

    static Optional<FailureMessage> repeatsNoCostlyCall(Plan plan) {
        Expectation expected = new Expectation("each costly call to run once for a row");
        return expected.butFound(RepeatedCalls.find(plan), "some run more often")
                .or(() -> expected.unlessBlindToExpressions(plan));
    }

    private static Optional<FailureMessage> first(
            Plan plan,
            Function<Node, Stream<Expression>> offenders,
            BiFunction<Node, Expression, Optional<FailureMessage>> failure) {
        return plan.nodes(Node.class).stream()
                .flatMap(node ->
                        offenders.apply(node).limit(1).flatMap(offender -> failure.apply(node, offender).stream()))
                .findFirst();
    }

    private static boolean isUnfolded(Expression call) {
        return FOLDABLE.contains(call.kind())
                && call.isDeterministic()
                && !call.children().isEmpty()
                && call.children().stream().allMatch(child -> child.kind() == Kind.LITERAL);
    }

    private static Stream<Expression> conditions(Node node) {
        if (node instanceof Scan scan) {
            return Stream.of(scan.partitionFilters(), scan.pushedFilters())
                    .flatMap(filters -> filters.orElse(List.of()).stream());
        } else if (node instanceof Join join) {
            return join.condition().stream().flatMap(condition -> condition.conjuncts().stream());
        }
        return node instanceof Filter filter ? filter.condition().conjuncts().stream() : Stream.empty();
    }

    /** Letter case and spaces count only inside quotes. */
    private static String normalized(String condition) {
        String[] parts = condition.split("'", -1);
        for (int outside = 0; outside < parts.length; outside += 2) {
            parts[outside] = parts[outside].replaceAll("\\s", "").toLowerCase(Locale.ROOT);
        }
        return String.join("'", parts);
    }
}
