package dev.planunit.internal.analysis.cost;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Plans statements on the tables of {@code cost/tables.sql}. */
@Tag("spark")
@SparkPlanTest
abstract class OnDeclaredTables {
    static final double GB = 1L << 30;
    static final double ORDERS_A_DAY = 10_000_000;

    SparkSession spark;

    @BeforeAll
    static void declare(Tables tables) {
        tables.loadResource("dev/planunit/cost/tables.sql");
    }

    @BeforeEach
    void keep(SparkSession session) {
        spark = session;
    }

    Plan plan(String sql) {
        return Plans.ofSql(spark, sql);
    }

    double total(Measure measure, String sql) {
        return PlanCost.of(plan(sql)).total(measure).value().likely();
    }

    double read(String sql) {
        return total(Measure.BYTES_READ, sql);
    }

    double work(String sql) {
        return total(Measure.WORK, sql);
    }

    double rows(String sql) {
        Plan plan = plan(sql);
        return plan.cost().rowsOf(plan.root()).value().doubleValue();
    }
}
