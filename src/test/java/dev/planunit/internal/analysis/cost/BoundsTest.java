package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.rule.Fired;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import dev.planunit.testing.RandomQueries;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is true on any data has to be true of the estimate. The queries are seeded and random. */
class BoundsTest extends OnDeclaredTables {
    private static final int ROUNDS = Boolean.getBoolean("all.rounds") ? 150 : 15;
    private static final double ROUNDING = 1.001;

    private final Random random = new Random(26);
    private final RandomQueries queries = new RandomQueries(
            26,
            List.of(
                    "customer_id, amount, coupon, day FROM orders",
                    "id, double(id), country, DATE '2025-01-03' + int(id % 9) FROM customers",
                    "order_id, double(qty), sku, DATE '2025-01-01' + qty FROM items"));

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Spark finds that some random queries have no rows, and then plans nothing to estimate. */
    private List<Plan> withCost(List<String> sqls) {
        List<Plan> plans = sqls.stream()
                .map(this::plan)
                .filter(plan -> plan.cost().work().isKnown())
                .toList();
        assertThat(plans).hasSizeGreaterThan(sqls.size() / 2);
        return plans;
    }

    private static Amount rowsOf(Plan plan, Node node) {
        return PlanCost.of(plan).of(node).value().rows();
    }

    @Test
    void aJoinToASideThatIsUniqueOnItsKeysAddsNoRows() {
        List<String> sqls = IntStream.range(0, ROUNDS)
                .mapToObj(round -> {
                    String keys = any("k", "k, d", "s, d", "k, s, d");
                    String unique = any(
                            "SELECT %1$s, sum(n) AS m FROM (%2$s) GROUP BY %1$s",
                            "SELECT *, 1 AS m FROM (SELECT DISTINCT %1$s FROM (%2$s))",
                            "SELECT %1$s, n AS m FROM (SELECT *, row_number() OVER (PARTITION BY %1$s ORDER BY n) r FROM (%2$s)) WHERE r = 1");
                    return "SELECT /*+ MERGE(u) */ * FROM (%s) %s JOIN (%s) u USING (%s)"
                            .formatted(
                                    queries.next(round % 3),
                                    any("INNER", "LEFT"),
                                    unique.formatted(keys, queries.next(round % 2)),
                                    keys);
                })
                .toList();
        for (Plan plan : withCost(sqls)) {
            plan.nodes(Join.class).stream().limit(1).forEach(join -> {
                Amount left = rowsOf(plan, join.child(Join.Side.LEFT));
                assertThat(rowsOf(plan, join).likely()).as("%s", plan).isLessThanOrEqualTo(ROUNDING * left.likely());
                assertThat(rowsOf(plan, join).high()).as("%s", plan).isLessThanOrEqualTo(ROUNDING * left.high());
            });
        }
    }

    @Test
    void aFunctionHasNoMoreValuesThanItsInput() {
        for (int round = 0; round < ROUNDS; round++) {
            String[] call = any(
                            "k:k % 1000000",
                            "k:k DIV 3",
                            "k:string(k)",
                            "n:floor(n)",
                            "s:md5(s)",
                            "s:substring(s, 1, 9)",
                            "d:dayofyear(d)",
                            "d:date_format(d, 'yyyy-MM-dd HH')",
                            "d:trunc(d, 'week')")
                    .split(":", 2);
            String grouped =
                    "SELECT DISTINCT %s FROM (" + queries.next(round % 3).replace("%", "%%") + ")";
            Plan input = plan(grouped.formatted(call[0]));
            if (input.cost().work().isKnown()) {
                assertThat(rows(grouped.formatted(call[1])))
                        .as(grouped.formatted(call[1]))
                        .isLessThanOrEqualTo(
                                ROUNDING * rowsOf(input, input.root()).likely() + 1);
            }
        }
    }

    @Test
    void aFolderForEachTimestampMakesMoreFilesThanOneForEachDate(Tables tables) {
        tables.table("stays").columns("id STRING, at TIMESTAMP").size("5 GB").declare();
        String write = "CREATE TABLE copy USING parquet PARTITIONED BY (part) AS SELECT id, %s AS part FROM stays";
        assertThat(total(Measure.FILES_WRITTEN, write.formatted("at")))
                .isGreaterThan(10 * total(Measure.FILES_WRITTEN, write.formatted("to_date(at)")));
    }

    @Test
    void fiftyRowsDenyAtMostFiftyKeys(Tables tables) {
        tables.table("denied")
                .columns("k BIGINT, s STRING")
                .size("1 KB")
                .rows(50)
                .declare();
        for (String source : List.of(
                "order_id AS k, sku AS s FROM items",
                "customer_id AS k, note AS s FROM orders",
                "id AS k, email AS s FROM customers")) {
            for (String key : List.of("k", "s")) {
                String all = "SELECT * FROM (SELECT " + source + ")";
                double keys = rows("SELECT DISTINCT " + key + " FROM (" + all + ")");
                assertThat(rows(all + " ANTI JOIN denied USING (" + key + ")") / rows(all))
                        .as("%s of %s", key, source)
                        .isGreaterThanOrEqualTo(1 - ROUNDING * 50 / keys - 1e-6);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 40, 20_000, 30_000_000})
    void spareBytesDoNotInflateAString(int values, Tables tables) {
        tables.loadSql("""
                CREATE TABLE sparse (state STRING, x DOUBLE) USING parquet TBLPROPERTIES (
                  'planunit.size' = '1500 MB', 'planunit.rows' = '40000000', 'planunit.column.state' = 'distinctCount=%d')""".formatted(values));
        assertThat(total(Measure.BYTES_SHUFFLED, "SELECT * FROM sparse DISTRIBUTE BY x"))
                .isLessThan(4 * GB);
    }

    @Test
    void theNameOfAColumnDecidesNothing(Tables tables) {
        List<String> names = List.of("status", "status_id", "IS_PAID", "turkey", "id");
        List<List<Object>> outcomes = names.stream()
                .map(name -> {
                    tables.table("facts")
                            .columns(name + " INT, v STRING")
                            .size("500 GB")
                            .replace();
                    Plan plan = plan("""
                            SELECT /*+ BROADCAST(facts) */ v, count(*) FROM facts JOIN clicks ON v = url
                            WHERE facts.%1$s = 1 GROUP BY v UNION ALL SELECT 'all', count(DISTINCT %1$s) FROM facts""".formatted(name));
                    return List.<Object>of(plan.cost().work().value(), Fired.ids(PlanRules.recommended(), plan));
                })
                .toList();
        assertThat(outcomes).containsOnly(outcomes.get(0));
        assertThat(outcomes.get(0).get(1).toString()).contains("broadcast-too-large");
    }

    @Test
    void everyHazardIsAFinding() {
        List<String> sqls = IntStream.range(0, 3 * ROUNDS)
                .mapToObj(round -> queries.next(1 + round % 3))
                .toList();
        List<Plan> hazardous = withCost(sqls).stream()
                .filter(plan -> !PlanCost.of(plan).hazards().isEmpty())
                .toList();
        assertThat(hazardous).hasSizeGreaterThan(ROUNDS / 2);
        for (Plan plan : hazardous) {
            List<Node> blamed = PlanRules.recommended().evaluate(plan).stream()
                    .map(violation -> violation.node())
                    .toList();
            assertThat(PlanCost.of(plan).hazards())
                    .as("%s", plan.cost())
                    .allMatch(hazard -> blamed.contains(hazard.node())
                            || blamed.contains(HazardFindings.served(plan, hazard.node())));
        }
    }

    @Test
    void aTaskHasOnePartitionId() {
        assertThat(rows("SELECT spark_partition_id(), count(*) FROM items GROUP BY 1"))
                .isCloseTo(500 * 8, withinPercentage(10));
    }
}
