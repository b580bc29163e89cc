package dev.planunit.benchmark;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** How time and allocated memory grow when a plan is ten times larger, in each way that plans get large. */
public final class Scale {
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Scale() {}

    public static void main(String[] none) {
        SparkSession spark = PlanSessions.create(Map.of("spark.sql.adaptive.enabled", "false"));
        Tables tables = Tables.of(spark);
        tables.table("t").columns("k INT, v INT").size("1 GB").declare();
        for (int width : List.of(200, 2000)) {
            tables.table("wide" + width)
                    .columns(each(width, i -> "c" + i + " INT", ", "))
                    .size("1 GB")
                    .declare();
        }
        compare(
                spark,
                "5,000 operators",
                1000,
                n -> each(n, i -> "SELECT k, sum(v) FROM t WHERE v > " + i + " GROUP BY k", " UNION ALL "));
        compare(
                spark,
                "2,000 columns",
                2000,
                n -> "SELECT " + each(n, i -> "max(c" + i + " + 1)", ", ") + " FROM wide" + n + " GROUP BY c0");
        compare(
                spark,
                "a 10,000-value IN",
                10_000,
                n -> "SELECT * FROM t WHERE k IN (" + each(n, String::valueOf, ", ") + ")");
        compare(
                spark,
                "1,000 reuses",
                1000,
                n -> "WITH a AS (SELECT k, sum(v) FROM t GROUP BY k) "
                        + each(n, i -> "SELECT * FROM a", " UNION ALL "));
        compare(
                spark,
                "100 joins deep",
                100,
                n -> "SELECT a.k FROM t a "
                        + each(n, i -> "LEFT JOIN t b" + i + " ON a.v + " + i + " = b" + i + ".k", " "));
        System.exit(0);
    }

    private static String each(int count, IntFunction<String> item, String separator) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static void compare(SparkSession spark, String name, int size, IntFunction<String> sql) {
        List<Dataset<Row>> queries = List.of(spark.sql(sql.apply(size / 10)), spark.sql(sql.apply(size)));
        queries.forEach(query -> query.queryExecution().executedPlan());
        List<List<Double>> seconds = List.of(new ArrayList<>(), new ArrayList<>());
        long[] bytes = new long[2];
        for (int round = 0; round < 15; round++) {
            for (int i = 0; i < 2; i++) {
                Dataset<Row> query = queries.get(i);
                long before = THREADS.getCurrentThreadAllocatedBytes();
                seconds.get(i).add(Timing.seconds(() -> examine(query)));
                bytes[i] = THREADS.getCurrentThreadAllocatedBytes() - before;
            }
        }
        double large = Timing.median(seconds.get(1));
        System.out.printf(
                Locale.ROOT,
                "  %-20s %7.1f ms, %5.1fx the time and %5.1fx the memory of a tenth of it%n",
                name,
                large * 1000,
                large / Timing.median(seconds.get(0)),
                (double) bytes[1] / bytes[0]);
    }

    private static void examine(Dataset<Row> query) {
        Plan plan = Plans.of(query);
        PlanRules.all().evaluate(plan);
        // One changed line keeps the diff from stopping at equal texts.
        PlanDiff.betweenOutlines(plan.outline(), plan.outline().replaceFirst("parquet", "orc"));
    }
}
