package dev.planunit.plan;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One test for each thing that changes Spark's own plan text although the plan stays the same. */
@Tag("spark")
@Tag("quick")
class OutlineStabilityTest {
    private static SparkSession spark;

    @BeforeAll
    static void declareTables() {
        spark = PlanSessions.create();
        Tables tables = Tables.of(spark);
        tables.table("orders")
                .columns("id BIGINT, customer_id BIGINT, amount DOUBLE, brand STRING, placed TIMESTAMP, day DATE,"
                        + " device STRUCT<os: STRING, model: STRING>, items ARRAY<STRUCT<sku: STRING, qty: INT>>")
                .partitionedBy("day")
                .partitionValues("day", "2025-03-01..2025-03-09")
                .size("90 GB")
                .declare();
        tables.table("customers")
                .columns("id BIGINT, segment STRING, notes STRING")
                .size("5 MB")
                .declare();
    }

    @Test
    void showsTheDecisionsThatCostMoney() {
        Dataset<Row> revenue =
                spark.sql("SELECT segment, sum(amount) FROM orders o JOIN customers c ON customer_id = c.id"
                        + " WHERE day >= DATE'2025-03-03' AND amount > 0 AND lower(brand) = 'acme' GROUP BY segment");

        assertThat(shape(Plans.of(revenue))).isEqualTo("""
                        planunit outline 3
                        Aggregate hash by segment
                        | functions: sum
                        Shuffle hash on segment
                        Aggregate partial hash
                        Join inner broadcast on customer_id = id
                        +- Scan orders parquet
                           | partition filters: day >= ?
                           | pushed filters: amount > ?
                           | residual filters: f(brand) = ?
                           | columns: amount, brand, customer_id
                        +- Broadcast
                           Scan customers parquet
                           | columns: id, segment
                        """);
    }

    @Test
    void idsAndLiteralsThatLookLikeThem() {
        assertThat(stableSql(n -> "SELECT id FROM orders WHERE brand = 'Brand#2" + n + "' AND amount > " + n))
                .contains("| pushed filters: amount > ?, brand = ?");
    }

    @Test
    void namesThatSparkGenerates() {
        assertThat(stableSql(n -> "SELECT id, rank() OVER (PARTITION BY id % 1" + n + " ORDER BY sum(amount * " + n
                        + ")) FROM orders GROUP BY id HAVING max(amount + " + n + ") > 1 ORDER BY 2"))
                .contains("Window by f(id)", "| order: sum(amount)", "Sort global by rank(amount)")
                .doesNotContain("_w", "`");
        assertThat(stableSql(n -> "SELECT device.os, i.sku FROM (SELECT * FROM orders DISTRIBUTE BY device.os)"
                        + " LATERAL VIEW explode(items) t AS i ORDER BY 1, 2"))
                .contains("Sort global by device.os")
                .doesNotContain("_extract", "_gen_alias");
        assertThat(stableSql(n -> "SELECT count(*) FROM orders WHERE nullif(amount * amount, " + n
                        + ") BETWEEN 1 AND 9 GROUP BY nullif(id * " + n + ", 7)"))
                .contains("Aggregate hash by f(id)")
                .doesNotContain("_common_expr", "_groupingexpression");
    }

    @Test
    void lambdaVariables() {
        assertThat(stableSql(n -> "SELECT id FROM orders WHERE exists(items, v" + n + " -> v" + n + ".qty > 1)"))
                .contains("| residual filters: f(items)");
    }

    @Test
    void lambdaClasses() {
        List<FilterFunction<Row>> filters = List.of(row -> row.getLong(0) > 1, row -> row.getLong(0) > 2);
        List<MapFunction<Row, Long>> maps = List.of(row -> row.getLong(0), row -> -row.getLong(0));

        assertThat(stable(
                        n -> spark.table("customers").filter(filters.get(n % 2)).map(maps.get(n % 2), Encoders.LONG())))
                .contains("Code lambda", "| calls: udf lambda(");
    }

    @Test
    void seeds() {
        assertThat(stable(n -> spark.sql("SELECT uuid(), shuffle(items), id FROM orders WHERE rand() < 0.5")
                        .sample(0.1)
                        .orderBy("uuid()")))
                .contains("Sample", "Sort global by f()");
    }

    @Test
    void namesOfObservations() {
        stable(n -> spark.table("customers").observe("seen" + n, count(lit(1))));
    }

    @Test
    void theClockAndTheTimeZone() {
        List<String> zones = List.of("Pacific/Kiritimati", "Pacific/Pago_Pago");
        try {
            assertThat(stable(n -> {
                        spark.conf().set("spark.sql.session.timeZone", zones.get(n % 2));
                        return spark.sql(
                                "SELECT hour(placed) FROM orders WHERE day < current_date() AND placed < now()");
                    }))
                    .contains("| partition filters: day < ?", "| ignored filters: placed < ?");
        } finally {
            spark.conf().set("spark.sql.session.timeZone", "UTC");
        }
    }

    @Test
    void theNumberOfPartitions() {
        stable(n -> spark.range(0, 100, 1, n + 1)
                .repartition(n + 10)
                .groupBy(col("id").mod(3))
                .count());
    }

    @Test
    void theOrderOfExpandsColumns() {
        List<String> counts =
                List.of("count(DISTINCT id)", "count(DISTINCT brand)", "sum(DISTINCT amount * 2)", "max(customer_id)");

        assertThat(stableSql(n -> "SELECT " + counts.get(n % 4) + ", " + String.join(", ", counts) + " FROM orders"))
                .contains("Expand distinct-aggregates", "by brand, f(amount), gid, id");
    }

    @Test
    void theKeyOrderOfDropDuplicates() {
        List<String[]> keys =
                List.of(new String[] {"id", "day", "customer_id"}, new String[] {"customer_id", "id", "day"});

        assertThat(stable(n -> spark.table("orders").dropDuplicates(keys.get(n % 2))))
                .contains("Shuffle hash on customer_id, day, id");
    }

    @Test
    void tempPathsAndTheBuildSideOfTinyTables(@TempDir Path folder) {
        Set<Join.Side> buildSides = new HashSet<>();
        Set<String> outlines = new HashSet<>();
        for (int run = 0; run < 2; run++) {
            Path root = folder.resolve("run" + run);
            Dataset<Row> left = tiny(root.resolve("left"), 1 + run);
            Dataset<Row> right = tiny(root.resolve("right"), 2 - run);
            Plan plan = Plans.of(left.join(right, "id"));
            buildSides.add(plan.nodes(Join.class).get(0).buildSide().orElseThrow());
            outlines.add(plan.outline());
        }

        assertThat(buildSides).hasSize(2);
        assertThat(outlines).singleElement().asString().contains("| build side: either", "Scan left parquet");
    }

    @Test
    void butADeclaredBuildSideIsShown() {
        String join = "SELECT /*+ BROADCAST(o) */ amount, segment FROM orders o JOIN customers c ON customer_id = c.id";
        Outline all = Outline.parse(Plans.ofSql(spark, join).outline());
        Outline some =
                Outline.parse(Plans.ofSql(spark, join + " WHERE amount > 9").outline());

        assertThat(all.shape()).contains("+- Broadcast\n   Scan orders");
        assertThat(all.total(Quantity.BROADCAST_LOAD)).isGreaterThan(100);
        assertThat(some.total(Quantity.BUILT_SIDE)).isGreaterThan(some.total(Quantity.STREAMED_SIDE));
    }

    @Test
    void aqeAndWhetherTheQueryShowsItsReuse() {
        String pruned = "SELECT amount FROM orders JOIN customers c ON day = to_date(c.notes) WHERE segment = 'a'";
        try {
            assertThat(stable(n -> {
                        spark.conf().set("spark.sql.adaptive.enabled", n % 2 == 0);
                        return spark.sql(pruned + " UNION ALL " + pruned.replace("amount", "customer_id"));
                    }))
                    .contains("| dynamic pruning: day", "+- Reuse broadcast of customers")
                    .containsOnlyOnce("Scan customers");
        } finally {
            spark.conf().unset("spark.sql.adaptive.enabled");
        }
    }

    @Test
    void oddNamesSurvive() {
        StructType schema =
                new StructType().add("<script>", "int").add("a, b\n c", "int").add("größe", "int");
        Tables.of(spark).table("odd").columns(schema).size("1 GB").declare();

        String outline =
                stable(n -> spark.table("odd").filter(col("<script>").gt(n)).orderBy("a, b\n c", "größe"));

        assertThat(outline).contains("Sort global by `a, b\\u000a c`, größe", "| pushed filters: `<script>` > ?");
    }

    private static Dataset<Row> tiny(Path folder, int files) {
        spark.range(0, 4, 1, files).write().parquet(folder.toString());
        return spark.read().schema("id BIGINT").parquet(folder.toString());
    }

    private static String stableSql(IntFunction<String> query) {
        return stable(n -> spark.sql(query.apply(n)));
    }

    /** The one shape of all variants. Each is planned anew, so it also has other ids and seeds. */
    private static String stable(IntFunction<Dataset<?>> variant) {
        Plan first = Plans.of(variant.apply(2));
        for (int n = 3; n < 6; n++) {
            assertThat(shape(Plans.of(variant.apply(n)))).isEqualTo(shape(first));
        }
        assertThat(PlanDiff.between(first, Plans.of(variant.apply(2))).changes())
                .isEmpty();
        assertThat(Outline.parse(first.outline())).hasToString(first.outline());
        return shape(first);
    }

    private static String shape(Plan plan) {
        return Outline.parse(plan.outline()).shape();
    }
}
