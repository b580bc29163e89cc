package dev.planunit.internal.job;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.LimitNode;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.OptionalInt;

/** Puts together the one plan that a user expects of a write that Spark ran as several executions. */
public final class ExecutionPlans {
    private ExecutionPlans() {}

    public static Plan withExecuted(Plan plan, Fact<Plan> executed) {
        QueryFacts known = QueryFacts.of(plan);
        return new PhysicalPlan(plan.root(), known.withExecuted(executed), true);
    }

    public static Plan collected(Plan plan) {
        return new PhysicalPlan(plan.root(), QueryFacts.of(plan).collected());
    }

    public static Plan limitedToOneRow(Plan plan) {
        Operator operator = Operator.named("CollectLimit")
                .children(List.of(plan.root()))
                .codegen(Fact.of(Codegen.BOUNDARY))
                .build();
        return new PhysicalPlan(
                new LimitNode(operator, Limit.Kind.COLLECT, OptionalInt.of(1), List.of()), QueryFacts.of(plan));
    }

    /**
     * The command's own plan where that shows all of the work, so that it equals that of a dry run. Otherwise its
     * target over the queries that it ran.
     */
    public static Plan ofDelegatedWrite(Plan command, List<Plan> parts) {
        if (parts.isEmpty() || !(command.root() instanceof Write write)) {
            return withExecuted(command, Fact.unknown("the sink ran no query that Spark reports"));
        }
        Plan initial = write.complete() ? command : over(write, parts);
        return withExecuted(initial, Fact.lazy(() -> executed(write, parts, initial)));
    }

    private static Fact<Plan> executed(Write write, List<Plan> parts, Plan initial) {
        List<Fact<Plan>> finals =
                parts.stream().map(part -> part.context().executed()).toList();
        return finals.stream().filter(part -> !part.isKnown()).findFirst().orElseGet(() -> {
            Plan whole = over(write, finals.stream().map(Fact::value).toList());
            return Fact.of(new PhysicalPlan(whole.root(), QueryFacts.of(whole).withInitial(Fact.of(initial))));
        });
    }

    private static Plan over(Write write, List<Plan> parts) {
        // The last one writes the rows; those before it find out which.
        Plan last = parts.get(parts.size() - 1);
        if (parts.size() == 1 && last.root() instanceof Write inner) {
            return new PhysicalPlan(
                    WriteNode.of(write).ranAs(Operator.of(inner), inner.requestedOrder()), QueryFacts.of(last));
        }
        List<Node> queries = parts.stream().map(Plan::root).toList();
        Operator operator = Operator.named(write.name())
                .children(queries)
                .codegen(Fact.of(Codegen.BOUNDARY))
                .build();
        return new PhysicalPlan(WriteNode.of(write).ranAs(operator, write.requestedOrder()), QueryFacts.of(last));
    }
}
