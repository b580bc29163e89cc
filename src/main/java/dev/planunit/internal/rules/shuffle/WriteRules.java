package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.rules.runtime.MetricRules;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Table;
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
        for (Write write : inspection.nodes(Write.class)) {
            HazardFindings.needsSizes(inspection, write, "a table that is written from");
        }
        // After a run, small-files has the real number.
        for (Hazard hazard : HazardFindings.unreported(
                inspection, Hazard.Kind.SMALL_FILES::equals, List.of(MetricRules.SMALL_FILES))) {
            Table table = ((Write) hazard.node()).table();
            String onDelta = TOO_MANY_FILES.fix() + ", or set the table's delta.autoOptimize.optimizeWrite";
            HazardFindings.report(
                    inspection,
                    hazard,
                    "The write to " + table.name() + " makes too many small files.",
                    TableFormat.of(table) == TableFormat.DELTA ? onDelta : "");
        }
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
