package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;

import dev.planunit.Plans;
import dev.planunit.plan.Plan;
import dev.planunit.testing.TestPlans;
import org.junit.jupiter.api.Test;

class PhotonTest {
    private static final String PHOTON_PART = """
            ColumnarToRow
               +- PhotonResultStage
                  +- PhotonProject [id#1L]
                     +- PhotonScan parquet default.orders[id#1L] DataFilters: [], Format: parquet, PartitionFilters: [], ReadSchema: struct<id:bigint>
            """;

    @Test
    void aPlanThatStaysInPhotonPasses() {
        assertThatPlan(Plans.parse("== Physical Plan ==\n" + PHOTON_PART.replace("\n   ", "\n")))
                .runsInPhoton();
    }

    @Test
    void aFallbackIsMarked() {
        Plan plan = Plans.parse("== Physical Plan ==\nFilter (UDF(id#1L) > 0)\n+- " + PHOTON_PART);

        assertThatFailureOf(() -> assertThatPlan(plan).runsInPhoton()).contains("it falls back to Spark", ">   Filter");
    }

    @Test
    void aPlanWithoutPhotonDoesNotPass() {
        Plan plan = TestPlans.plan(TestPlans.scan("orders", "id"));

        assertThatFailureOf(() -> assertThatPlan(plan).runsInPhoton()).contains("none of it does");
    }
}
