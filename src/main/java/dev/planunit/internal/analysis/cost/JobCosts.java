package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows a guess from the query that writes a table to the later queries of the job that read it. */
public final class JobCosts {
    private JobCosts() {}

    /** Returns each plan's figure if all guessed filters and joins of the job kept as many rows as they can. */
    public static Map<Plan, Double> withoutGuesses(List<Plan> plans, SharedCaches caches, Measure measure) {
        Map<Plan, Double> figures = new IdentityHashMap<>();
        Map<String, Double> growthOfTables = new HashMap<>();
        for (Plan plan : plans) {
            PlanCost cost = PlanCost.of(plan);
            double ofInputs = plan.nodes(Scan.class).stream()
                    .flatMap(scan -> names(scan.table().identity()))
                    .mapToDouble(name -> growthOfTables.getOrDefault(name, 1.0))
                    .reduce(1, Math::max);
            figures.put(
                    plan,
                    ofInputs * caches.total(plan, cost.unfiltered(), measure).likely());
            for (Write write : plan.nodes(Write.class)) {
                double growth = ofInputs * rows(cost.unfiltered(), write) / rows(cost, write);
                names(write.table().identity()).forEach(name -> growthOfTables.merge(name, growth, Math::max));
            }
        }
        return figures;
    }

    private static Stream<String> names(TableName table) {
        return Stream.concat(Stream.of(table.label()), table.locations().stream());
    }

    private static double rows(PlanCost cost, Write write) {
        return Math.max(1, cost.of(write).map(known -> known.rows().likely()).orElse(1.0));
    }
}
