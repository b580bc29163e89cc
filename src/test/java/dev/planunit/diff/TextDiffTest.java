package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.plan.Plan;
import org.junit.jupiter.api.Test;

class TextDiffTest {
    private static Plan reading(String fields) {
        return Plans.parse(
                "== Physical Plan ==\nFileScan parquet spark_catalog.default.events[device#1] Batched: true, DataFilters: [],"
                        + " Format: Parquet, Location: InMemoryFileIndex(1 paths)[file:/events], PartitionFilters: [], PushedFilters: [],"
                        + " ReadSchema: struct<device:struct<" + fields + ">>\n");
    }

    @Test
    void anotherFieldOfAStructIsWorseSinceItMayBeAllOfThem() {
        Plan pruned = reading("os:string");
        Plan more = reading("os:string,agent:string");

        assertThat(PlanDiff.between(pruned, more).regressions())
                .singleElement()
                .asString()
                .contains("events now reads more fields of device");
        assertThat(PlanDiff.between(more, pruned).regressions()).isEmpty();
    }
}
