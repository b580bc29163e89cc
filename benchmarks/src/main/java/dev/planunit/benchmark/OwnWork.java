package dev.planunit.benchmark;

import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** PlanUnit's work on the TPC-DS queries as a share of Spark's parsing, analysis, optimization and planning. */
public final class OwnWork {
    private OwnWork() {}

    public static void main(String[] none) throws Exception {
        SparkSession spark = TpcdsQueries.session();
        List<String> queries = TpcdsQueries.texts();
        Map<String, Plan> earlier = new HashMap<>();
        for (int pass = 1; pass <= 3; pass++) {
            // The setting alternates, so that each plan is compared with one that differs.
            spark.conf().set("spark.sql.autoBroadcastJoinThreshold", pass % 2 == 0 ? "1MB" : "10MB");
            Map<String, Double> seconds = new LinkedHashMap<>();
            for (String sql : queries) {
                long start = System.nanoTime();
                Dataset<Row> query = spark.sql(sql);
                query.queryExecution().executedPlan();
                seconds.merge("Spark", (System.nanoTime() - start) / 1e9, Double::sum);
                Plan[] plan = new Plan[1];
                seconds.merge("read", Timing.seconds(() -> plan[0] = Plans.of(query)), Double::sum);
                seconds.merge(
                        "rules", Timing.seconds(() -> PlanRules.recommended().evaluate(plan[0])), Double::sum);
                seconds.merge("outline", Timing.seconds(plan[0]::outline), Double::sum);
                seconds.merge(
                        "diff",
                        Timing.seconds(() -> PlanDiff.between(earlier.getOrDefault(sql, plan[0]), plan[0])),
                        Double::sum);
                earlier.put(sql, plan[0]);
            }
            double planning = seconds.remove("Spark");
            double own =
                    seconds.values().stream().mapToDouble(Double::doubleValue).sum();
            System.out.printf(
                    Locale.ROOT, "  pass %d: Spark %.1f s, PlanUnit %.1f%%", pass, planning, 100 * own / planning);
            seconds.forEach((step, time) -> System.out.printf(Locale.ROOT, ", %s %.1f%%", step, 100 * time / planning));
            System.out.println();
        }
        System.exit(0);
    }
}
