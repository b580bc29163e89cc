package dev.planunit.benchmark.cost;

import dev.planunit.Plans;
import dev.planunit.plan.Cost;
import dev.planunit.plan.Fact;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** How many TPC-DS queries are estimated, from their exported declarations, to within a factor of two of their run. */
public final class Accuracy {
    private record Estimate(Query query, Run run, SparkPlan plan, Cost cost) {
        Volumes ratios() {
            return new Volumes(number(cost.bytesRead()), number(cost.rowsShuffled()), number(cost.bytesShuffled()))
                    .over(Volumes.of(run));
        }

        private static double number(Fact<Long> fact) {
            return fact.map(Long::doubleValue).orElse(Double.NaN);
        }
    }

    private Accuracy() {}

    public static void main(String[] none) throws IOException {
        if (!Options.SCHEMAS.contains(Schema.TPCDS)) {
            return;
        }
        for (Knowledge knowledge : Options.KNOWLEDGE) {
            SparkSession spark = knowledge.declare(Schema.TPCDS);
            List<Estimate> estimates = estimate(spark);
            System.out.printf("%n  %d %s queries %s%n", estimates.size(), Options.PART.id(), knowledge.label);
            printMisses(estimates);
            printShares("PlanUnit", estimates.stream().map(Estimate::ratios).toList());
            if (knowledge == Knowledge.STATISTICS) {
                printShares("Spark", sparkRatios(spark, estimates, false));
                printShares("Spark with CBO", sparkRatios(spark, estimates, true));
            }
        }
        System.exit(0);
    }

    private static List<Estimate> estimate(SparkSession spark) throws IOException {
        List<Estimate> estimates = new ArrayList<>();
        for (Query query : Query.all()) {
            if (query.part() == Options.PART && query.name().matches(Options.ONLY)) {
                Dataset<Row> rows = spark.sql(query.sql());
                estimates.add(new Estimate(
                        query,
                        Runs.load(query.measurement(), Run.class),
                        rows.queryExecution().executedPlan(),
                        Plans.of(rows).cost()));
            }
        }
        return estimates;
    }

    private static List<Volumes> sparkRatios(SparkSession spark, List<Estimate> estimates, boolean costBased) {
        return estimates.stream()
                .map(each -> SparkEstimates.of(spark, each.plan(), costBased).over(Volumes.of(each.run())))
                .toList();
    }

    private static void printMisses(List<Estimate> estimates) {
        estimates.sort(Comparator.comparingDouble(each -> -each.ratios().worstError()));
        for (int rank = 0; rank < estimates.size(); rank++) {
            Estimate each = estimates.get(rank);
            boolean samePlan = Operators.shape(each.plan()).equals(each.run().shape());
            if (each.ratios().worstError() > 2 || rank < Options.DETAIL || !samePlan) {
                System.out.printf(
                        "    %-5s estimate / run: %s%s%n",
                        each.query().name(), each.ratios().format("%8.3g"), samePlan ? "" : "  (another plan ran)");
            }
            if (rank < Options.DETAIL) {
                System.out.print(Details.of(each.cost(), each.run()));
            }
        }
    }

    private static void printShares(String estimator, List<Volumes> ratios) {
        Volumes shares = new Volumes(share(ratios, 0), share(ratios, 1), share(ratios, 2));
        System.out.printf(Locale.ROOT, "  %-15s within 2x: %s%n", estimator, shares.format("%3.0f%%"));
    }

    private static double share(List<Volumes> ratios, int figure) {
        return 100.0 * ratios.stream().filter(each -> each.error(figure) <= 2).count() / ratios.size();
    }
}
