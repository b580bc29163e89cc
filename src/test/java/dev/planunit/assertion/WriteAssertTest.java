package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static dev.planunit.assertion.Shop.assertThatFailureOf;
import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.plan;
import static dev.planunit.testing.TestPlans.scan;
import static dev.planunit.testing.TestPlans.shuffle;

import dev.planunit.internal.model.node.CommandNode;
import dev.planunit.internal.model.node.SortNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The cases that are easier built than planned. JobAssertTest has the writes of a real job. */
class WriteAssertTest {
    private static final Table DAILY = scan("daily", List.of("id"), List.of("day", "region"), List.of(), List.of())
            .table();
    private static final List<Expression> BY_ID = List.of(column("id"));

    @Test
    void partitionColumnsGoByNameAndOrder() {
        WriteAssert daily = assertThatWrite(write(true, scan("orders", "id")));

        daily.isPartitionedBy("day", "region");
        assertThatFailureOf(() -> daily.isPartitionedBy("region", "day"))
                .contains("to be partitioned by region and day, but it is partitioned by day and region");
    }

    @Test
    void aWriteThatIsPlannedOnlyWhenItRunsShowsNeitherShuffleNorOrder() {
        WriteAssert merge = assertThatWrite(write(false, sorted(scan("orders", "id"))));

        assertThatFailureOf(merge::isNotShuffled).contains("plans its work only when it runs");
        assertThatFailureOf(merge::keepsRequestedOrder).contains("plans its work only when it runs");
    }

    @Test
    void aWriteOfSeveralQueriesShowsNeitherShuffleNorOrder() {
        WriteAssert both = assertThatWrite(write(true, scan("orders", "id"), shuffle("id", scan("items", "id"))));

        assertThatFailureOf(both::isNotShuffled).contains("runs several queries");
        assertThatFailureOf(both::keepsRequestedOrder).contains("runs several queries");
    }

    @Test
    void anUnknownOperatorMayBeTheShuffleBeforeTheWrite() {
        Node unknown = new UnknownNode(named("GpuShuffle", List.of(), scan("orders", "id")));

        assertThatFailureOf(assertThatWrite(write(true, unknown))::isNotShuffled)
                .contains("does not know the operator GpuShuffle");
    }

    @Test
    void aShuffleWithoutASortAfterItLosesTheRequestedOrder() {
        assertThatWrite(write(true, sorted(shuffle("day", scan("orders", "id", "day")))))
                .keepsRequestedOrder();
        assertThatFailureOf(
                        assertThatWrite(write(true, shuffle("day", scan("orders", "id", "day"))))::keepsRequestedOrder)
                .contains("the writer's shuffle destroys it");
    }

    @Test
    void eachOfTheOnlyTargetsMustBeWritten() {
        List<Plan> job = List.of(plan(write(true, scan("orders", "id"))));

        assertThatFailureOf(() -> assertThatJob(job).writesOnlyTo("daily", "audit"))
                .contains("Expected a write to audit");
    }

    @Test
    void aCommandThatWritesToAnUnreadableTargetMayWriteElsewhere() {
        Plan daily = plan(write(true, scan("orders", "id")));
        Plan view = plan(new CommandNode(named("CreateView", List.of())));
        Plan insert = plan(new CommandNode(named("InsertIntoAcmeTable", List.of())));

        assertThatJob(List.of(daily, view)).writesOnlyTo("daily");
        assertThatFailureOf(() -> assertThatJob(List.of(daily, insert)).writesOnlyTo("daily"))
                .contains("cannot read the target of InsertIntoAcmeTable");
    }

    private static WriteAssert assertThatWrite(Write write) {
        return assertThatPlan(plan(write)).write("daily");
    }

    private static Write write(boolean complete, Node... queries) {
        return new WriteNode(named("Insert", List.of(), queries), DAILY, Write.Mode.APPEND, BY_ID, complete);
    }

    private static Sort sorted(Node child) {
        return new SortNode(named("Sort", BY_ID, child), false, BY_ID);
    }
}
