package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.table.Tables;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A test class that plans queries on the {@link Shop}'s tables. */
@Tag("spark")
@SparkPlanTest
abstract class OnShopTables {
    SparkSession spark;

    @BeforeAll
    static void declareTables(Tables tables) {
        Shop.declare(tables);
    }

    @BeforeEach
    void takeSession(SparkSession session) {
        spark = session;
    }

    PlanAssert assertThatSql(String sql) {
        return assertThatPlan(spark.sql(sql));
    }
}
