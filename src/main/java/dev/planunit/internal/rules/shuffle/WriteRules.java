package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Write;
import java.util.List;

/** Writes that leave other files than their author meant. */
public final class WriteRules {
    public static final RuleDefinition SORT_DROPPED = new RuleDefinition(
            "write-sort-dropped",
            "a write should keep the order that its query asks for",
            "the files are not sorted, so they compress worse and their statistics skip nothing",
            "sort by the partition and bucket columns first, then by your own keys",
            WriteRules::sortDropped);

    public static final RuleDefinition TOO_MANY_FILES = new RuleDefinition(
            "too-many-files",
            "a partitioned write should not make a file for each task and partition",
            "the commit, and each later query, lists and opens all those small files",
            "add a REBALANCE hint on the partition columns, or partition by columns with fewer values",
            WriteRules::tooManyFiles);

    private WriteRules() {}

    private static void tooManyFiles(Inspection inspection) {
        Plan plan = inspection.plan();
        for (Write write : inspection.nodes(Write.class)) {
            // After a run, small-files has the real number.
            if (plan.context().stage() != PlanContext.Stage.EXECUTED
                    && HazardFindings.needsSizes(inspection, write, "a table that is written from")) {
                HazardFindings.at(plan, write, Hazard.Kind.SMALL_FILES::equals)
                        .filter(hazard -> !hazard.restsOnAGuess() || followsShuffle(write))
                        .ifPresent(hazard -> inspection.report(
                                write,
                                "The write to " + write.table().name() + " makes too many small files.",
                                () -> HazardFindings.explain(hazard)
                                        .advice(
                                                TableFormat.of(write.table()) == TableFormat.DELTA
                                                        ? TOO_MANY_FILES.fix()
                                                                + ", or set the table's delta.autoOptimize.optimizeWrite"
                                                        : "")));
            }
        }
    }

    /** Files that are read in order may each hold few partitions. A shuffle gives each task rows of all of them. */
    private static boolean followsShuffle(Write write) {
        return PlanWalk.<Node>reach(List.of(write), OperatorTraits::streamedInputs).stream()
                .anyMatch(node -> node instanceof Exchange exchange && exchange.isShuffle());
    }

    private static void sortDropped(Inspection inspection) {
        for (Write write : inspection.nodes(Write.class)) {
            Operator.of(write).truncation().ifPresent(inspection::cannotApply);
            List<Expression> dropped = write.droppedOrder();
            if (!dropped.isEmpty()) {
                inspection.report(
                        write,
                        "The write to " + write.table().name() + " drops the sort by " + Names.joined(dropped) + ".",
                        () -> Explanation.because("the writer sorts by its partition and bucket columns instead")
                                .marking(write.sort().stream().toList()));
            }
        }
    }
}
