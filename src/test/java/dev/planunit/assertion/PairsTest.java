package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Operation.COALESCE;
import static dev.planunit.assertion.Operation.EXPAND;
import static dev.planunit.assertion.Operation.GLOBAL_LIMIT;
import static dev.planunit.assertion.Operation.GLOBAL_SORT;
import static dev.planunit.assertion.Operation.SORT_AGGREGATE;
import static dev.planunit.assertion.Operation.WINDOW_GROUP_LIMIT;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.plan.ExchangeKind.RoundRobinPartitioning;
import static dev.planunit.plan.ExchangeKind.SinglePartition;
import static dev.planunit.plan.JoinStrategy.BROADCAST_HASH;
import static dev.planunit.plan.JoinStrategy.BROADCAST_NESTED_LOOP;
import static dev.planunit.plan.JoinStrategy.CARTESIAN_PRODUCT;
import static dev.planunit.plan.JoinStrategy.SORT_MERGE;

import dev.planunit.plan.Cause;
import dev.planunit.plan.Plan;
import dev.planunit.testing.Cases;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For each slow query and its fix, one assertion that tells them apart and names the cause. */
@Tag("spark")
class PairsTest {
    private static final Map<String, Check> CHECKS = new HashMap<>();

    static {
        Consumer<PlanAssert> prunesOrders = plan -> plan.scan("orders").hasPartitionFilter("order_date");
        check(
                "partition-filter-on-sibling-timestamp",
                prunesOrders,
                "the query filters on order_ts, from which Spark derives nothing about order_date");
        check(
                "partition-column-coalesced-with-data-column",
                prunesOrders,
                "mixes order_date with the data column order_ts");
        check("partition-filter-above-window", prunesOrders, "stays above the window partitioned by customer_id");
        check(
                "throwable-sequence-filter-stays-above-join",
                prunesOrders,
                "stays above the join, because sequence may throw");
        check("rdd-round-trip-hides-scan", prunesOrders, "starts from an RDD");
        check("cache-before-partition-filter", prunesOrders, "stays above the cache");

        Consumer<PlanAssert> prunesByJoin = plan -> plan.scan("orders").hasDynamicPartitionFilter("order_date");
        check("dpp-join-on-derived-date", prunesByJoin, "order_ts as date), not on its partition column order_date");
        check(
                "dpp-lost-on-bare-boolean-filter",
                prunesByJoin,
                "does not think the filter is_holiday on dates selective");
        check("dpp-lost-on-nullif-filter", prunesByJoin, "on dates selective");

        check(
                "data-filter-above-uuid-column",
                pushes("order_items", "product_id"),
                "stays above uuid(), which is not deterministic");
        check(
                "string-column-compared-with-number",
                pushes("order_items", "store_code"),
                "casts store_code from string to ");
        check(
                "ansi-string-column-in-number-list",
                pushes("order_items", "store_code"),
                "casts store_code from string to bigint");
        check(
                "date-format-on-filter-column",
                pushes("order_items", "shipped_ts"),
                "applies the function date_format to shipped_ts");
        check("substring-instead-of-prefix-match", pushes("products", "sku"), "applies the function substring to sku");
        check("typed-filter-lambda", pushes("order_items", "product_id"), "the filter is a lambda");
        check("jdbc-filter-with-function", pushes("STOCK", "DEPOT"), "applies the function lower to DEPOT");
        check(
                "char-column-read-side-padding",
                plan -> plan.scan("customers").hasNoResidualFilter(),
                "country_char is a CHAR column");

        check(
                "explode-two-struct-fields",
                plan -> plan.scan("events").readsOnlyColumns("event_id", "items.sku", "items.qty"),
                "explode(items) takes items as a whole");
        check(
                "size-of-array-of-structs",
                plan -> plan.scan("events").readsOnlyColumns("event_id", "items.qty"),
                "size(items) takes items as a whole");
        check("union-of-filters-on-one-table", plan -> plan.scan("order_items").runsAtMost(1), "the plan runs 3");
        check(
                "scalar-subqueries-with-different-filters",
                plan -> plan.scan("order_items").runsAtMost(1),
                "the plan runs 3");
        check(
                "jdbc-default-single-partition",
                plan -> plan.scan("STOCK").readsInParallel(),
                "a JDBC read uses one connection");
        check(
                "multiline-csv-source",
                plan -> plan.scan(onlyTable(plan.actual())).readsInParallel(),
                "csv files cannot be split");

        Consumer<PlanAssert> hasKeys = plan -> plan.usesNoJoin(BROADCAST_NESTED_LOOP, CARTESIAN_PRODUCT);
        check("or-in-join-condition", hasKeys, "leaves no equality key");
        check("like-join-condition", hasKeys, "holds no equality between the two sides");
        check("comma-join-missing-predicate", hasKeys, "no condition links the two sides");
        check(
                "not-in-single-column",
                plan -> plan.join("order_items", "order_returns").uses(SORT_MERGE),
                "NOT IN on a nullable column broadcasts order_returns");
        check(
                "join-string-with-bigint",
                plan -> plan.join("customers", "legacy_accounts").castsNoKey(),
                "ref_string is cast from string");
        check(
                "bucket-key-int-versus-bigint",
                plan -> plan.hasNoShuffleFor(Cause.Kind.JOIN),
                "customer_id is cast from int to bigint");
        check(
                "ansi-widening-defeats-int-bucket",
                plan -> plan.join("customers_bucketed_int", "legacy_accounts").doesNotShuffle("customers_bucketed_int"),
                "customer_id is cast from int to bigint");
        check(
                "broadcast-hint-on-preserved-side",
                plan -> plan.usesJoin(BROADCAST_HASH),
                "a left outer join cannot broadcast its left side");
        check("broadcast-hint-names-table-not-alias", plan -> plan.optimizer().honoursHints(), "alias");

        check(
                "row-number-over-whole-table",
                plan -> plan.hasNoExchange(SinglePartition),
                "the window has no PARTITION BY");
        check(
                "window-partitioned-by-constant",
                plan -> plan.hasNoExchange(SinglePartition),
                "so all rows go to one task");
        check(
                "round-robin-repartition-before-join",
                plan -> plan.hasNoExchange(RoundRobinPartitioning),
                "the next shuffle undoes");
        check("repartition-before-order-by", plan -> plan.hasShuffleCount(1), "the next shuffle undoes");
        check(
                "group-by-key-map-groups-no-partial-aggregate",
                PlanAssert::aggregatesBeforeShuffling,
                "MapGroups takes whole groups");

        check(
                "several-count-distincts",
                plan -> plan.hasNoOperation(EXPAND),
                "distinct aggregates over different columns");
        check("max-of-string-column", plan -> plan.hasNoOperation(SORT_AGGREGATE), "max(store_code)");
        check("group-by-collated-key", plan -> plan.hasNoOperation(SORT_AGGREGATE), "collation");
        check("coalesce-one-over-heavy-stage", plan -> plan.hasNoOperation(COALESCE), "runs in 1 task");
        check("large-limit-inside-query", plan -> plan.hasNoOperation(GLOBAL_LIMIT), "the limit is not the last step");
        check("rank-filter-with-in-list", plan -> plan.hasOperation(WINDOW_GROUP_LIMIT), "rank <= n");
        check(
                "order-by-before-window",
                plan -> plan.hasNoOperation(GLOBAL_SORT),
                "a later exchange destroys that order");
        check(
                "sort-dropped-by-partitioned-write",
                plan -> plan.write("orders_out").keepsRequestedOrder(),
                "amount");

        check("udf-copied-into-filter", plan -> plan.optimizer().repeatsNoCostlyCall(), "plain_udf");
        check("get-json-object-per-field", plan -> plan.optimizer().repeatsNoCostlyCall(), "get_json_object");
        check(
                "stacked-case-when-then-filter",
                plan -> plan.optimizer().hasNoExplodedExpression(),
                "stacked rewrites of one column");
        check("more-than-100-columns", plan -> plan.codegen().fusesEverything(), "spark.sql.codegen.maxFields");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.planunit.testing.Cases#pairs")
    void failsOnTheSlowQueryAndPassesOnItsFix(Cases.Pair pair) {
        Check check = CHECKS.get(pair.id());
        PlanAssert bad = assertThatPlan(pair.bad().plan());

        assertThatFailureOf(() -> check.assertion().accept(bad)).contains(check.cause());
        check.assertion().accept(assertThatPlan(pair.good().plan()));
    }

    private static Consumer<PlanAssert> pushes(String table, String column) {
        return plan -> plan.scan(table).hasPushedFilter(column);
    }

    /** For a fix that reads another table. */
    private static String onlyTable(Plan plan) {
        return plan.tableNames(plan.root()).get(0);
    }

    private static void check(String pair, Consumer<PlanAssert> assertion, String cause) {
        CHECKS.put(pair, new Check(assertion, cause));
    }

    private record Check(Consumer<PlanAssert> assertion, String cause) {}
}
