package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.ConditionAbove;
import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.analysis.RowChanges;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.message.FilterReasons;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Join;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Volume;
import dev.planunit.plan.Write;
import java.util.List;

/** A MERGE that does far more than its changes call for. */
public final class MergeRules {
    public static final RuleDefinition WHOLE_TARGET = new RuleDefinition(
            "merge-searches-whole-target",
            "a MERGE should search only a part of a large target",
            "each run reads the target's whole history to change a few rows, and gets slower as that grows",
            "in the ON clause, compare a partition or clustering column of the target with constants that cover every row of the source",
            MergeRules::wholeTargets);

    private MergeRules() {}

    private static void wholeTargets(Inspection inspection) {
        for (Write write : inspection.nodes(Write.class)) {
            write.mergeJoin()
                    .ifPresent(join ->
                            check(inspection, write, join, write.targetScan().orElseThrow()));
        }
    }

    private static void check(Inspection inspection, Write merge, Join join, Scan target) {
        if (!target.table().sizeDeclared()) {
            inspection.cannotApply("the size of " + target.table().name() + " is not declared");
            return;
        }
        Plan plan = inspection.plan();
        long size = inspection.known(target.table().volume()).map(Volume::bytes).orElse(0L);
        long source = inspection.sizes().storedBytes(join.child(RowChanges.sourceSide(plan, merge, join)));
        if (size >= Thresholds.LARGE_TARGET_BYTES
                && source < Thresholds.FULL_SOURCE_SHARE * (double) size
                && target.dynamicPruning().orElse(List.of()).isEmpty()
                && inspection.known(target.selected()).map(Volume::bytes).orElse(0L)
                        > Thresholds.NEARLY_ALL * (double) size) {
            inspection.report(
                    target,
                    "The MERGE into " + target.table().name() + " searches " + Names.volume(target) + ".",
                    () -> why(plan, merge, join, target).marking(join));
        }
    }

    private static Explanation why(Plan plan, Write merge, Join join, Scan target) {
        if (WriteNode.of(merge).change().orElseThrow().bySource()) {
            return Explanation.because(
                            "WHEN NOT MATCHED BY SOURCE has to see every row of the target, whatever the conditions")
                    .advice(
                            "move that clause into a DELETE or UPDATE of its own, or overwrite the range that the source holds");
        }
        List<String> partitionColumns = PartitionColumns.of(target);
        if (partitionColumns.isEmpty()) {
            return Explanation.because(
                    "no condition on " + target.table().name() + " alone rules out any of its files");
        } else if (!Pruning.filteredColumns(target).isEmpty()
                || ConditionAbove.all(plan, target).stream()
                        .anyMatch(condition -> condition.node() != join
                                && partitionColumns.stream().anyMatch(column -> condition.tests(target, column)))) {
            return FilterReasons.whyNoneSkipped(plan, target);
        }
        return Explanation.because(
                        "the ON clause does not compare " + Words.list(partitionColumns) + " with a constant")
                .advice("add the range that the source can hold to the ON clause, as in AND target."
                        + partitionColumns.get(0) + " >= ...");
    }
}
