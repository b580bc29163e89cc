package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Fact;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.catalog.CatalogColumnStat;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.SparkPlan;
import scala.math.BigInt;

/** The planner's own size estimates. */
final class Estimates {
    private static final BigInteger LARGEST = BigInteger.valueOf(Long.MAX_VALUE);
    // Selecting few columns scales Spark's stand-in for an unknown size down, but never by this much.
    private static final long WIDEST_SCALING = 1_000_000;

    private Estimates() {}

    static Fact<Estimate> of(Query query, SparkPlan plan) {
        return Fact.lazy(() -> {
            // Exchanges and the sorts under a join come after planning, and put out what their child does.
            SparkPlan linked = plan;
            while (linked.logicalLink().isEmpty() && Reflect.has(linked, "child")) {
                linked = (SparkPlan) Reflect.call(linked, "child");
            }
            return LogicalPlans.linkOf(linked)
                    .map(logical -> of(query, logical))
                    .orElse(Fact.unknown("Spark made no estimate for " + Step.typeOf(plan)));
        });
    }

    static Fact<Estimate> of(Query query, LogicalPlan plan) {
        return query.lazily(() -> {
            Statistics statistics = plan.stats();
            long bytes = clamp(statistics.sizeInBytes());
            long standIn = query.conf().defaultSizeInBytes();
            if (bytes >= standIn / WIDEST_SCALING && hasLeafOfSize(plan, standIn)) {
                return Fact.unknown("Spark does not know the size of what it reads, and assumes the worst");
            }
            OptionalLong rows = statistics.rowCount().isDefined()
                    ? OptionalLong.of(clamp(statistics.rowCount().get()))
                    : OptionalLong.empty();
            return Fact.of(new Estimate(bytes, rows));
        });
    }

    static Map<String, Long> distinctCounts(CatalogTable table) {
        Map<String, Long> counts = new HashMap<>();
        Scala.optional(table.stats(), CatalogStatistics.class)
                .ifPresent(statistics -> Scala.map(statistics.colStats(), String.class, CatalogColumnStat.class)
                        .forEach((name, column) -> Scala.optional(column.distinctCount(), Object.class)
                                .ifPresent(count -> counts.put(name, clamp(count)))));
        return Map.copyOf(counts);
    }

    static long clamp(Object bigInt) {
        return ((BigInt) bigInt).bigInteger().min(LARGEST).longValue();
    }

    private static boolean hasLeafOfSize(LogicalPlan plan, long bytes) {
        return Scala.list(plan, "collectLeaves", LogicalPlan.class).stream()
                .anyMatch(leaf -> clamp(leaf.stats().sizeInBytes()) == bytes);
    }
}
