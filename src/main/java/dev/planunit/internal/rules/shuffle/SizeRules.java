package dev.planunit.internal.rules.shuffle;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.flow.GroupedColumns;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Window;
import dev.planunit.plan.Write;
import java.util.List;

/** A task, a row or a result that the declared sizes make too large. */
public final class SizeRules {
    public static final RuleDefinition TASK = new RuleDefinition(
            "task-too-large",
            "no task should have to work through gigabytes",
            "it spills to disk or runs out of memory, and the job waits for it",
            "spread the rows over more tasks",
            SizeRules::tasks);

    public static final RuleDefinition ROW = new RuleDefinition(
            "row-too-large",
            "an aggregate should not gather gigabytes for one group",
            "the task runs out of memory, or fails at Spark's limit of 2 GB for a row or buffer",
            "group by a further column, or gather fewer or shorter values, which changes the result",
            SizeRules::rows);

    public static final RuleDefinition RESULT = new RuleDefinition(
            "result-too-large",
            "a job should not collect more than the driver accepts",
            "the query fails at spark.driver.maxResultSize, or the driver runs out of memory",
            "write the rows or join them in place of collecting them, or fetch them with toLocalIterator()",
            SizeRules::results);

    /** These name the cause of a large task more exactly. */
    private static final List<RuleDefinition> OF_TASKS = List.of(
            LoadRules.TASKS,
            KeyRules.FEW_VALUES,
            KeyRules.NULLS,
            KeyRules.HOT,
            CoalesceRules.COLLAPSED,
            SingleTaskRules.WINDOW,
            LimitRules.LARGE);

    private SizeRules() {}

    private static void tasks(Inspection inspection) {
        HazardFindings.needsSizes(inspection, inspection.plan().root(), "a table");
        for (Hazard hazard : HazardFindings.unreported(inspection, Hazard.Kind::overloadsTask, OF_TASKS)) {
            String message = inspection.plan().describe(hazard.node()) + " puts too much into one task.";
            HazardFindings.report(inspection, hazard, message, adviceForTask(inspection.plan(), hazard));
        }
    }

    private static String adviceForTask(Plan plan, Hazard hazard) {
        Node node = hazard.node();
        if (node instanceof Generate) {
            return "repartition(n) before the rows are multiplied";
        } else if (node instanceof Scan) {
            return "store the table in more files, or in a format that can be split, such as Parquet";
        }
        if (!(node instanceof Exchange shuffle)) {
            return "";
        } else if (shuffle.isSingleTask()) {
            return HazardFindings.served(plan, shuffle) instanceof Aggregate ? ROW.fix() : "";
        }

        // Twice as many as just suffice leave room for growth.
        double growth = 2 * hazard.amount().likely() / hazard.limit();
        int now = Math.max(shuffle.partitions().orElse(0), Thresholds.USUAL_SHUFFLE_PARTITIONS);
        return "raise production's " + QueryFacts.SHUFFLE_PARTITIONS + " to about "
                + Words.number(100 * (long) Math.ceil(growth * now / 100)) + ", and give the test the same setting";
    }

    private static void rows(Inspection inspection) {
        for (Node node : inspection.nodes(Node.class)) {
            if (node instanceof Aggregate || node instanceof Window) {
                HazardFindings.needsSizes(inspection, node, "a grouped table");
                HazardFindings.at(inspection.plan(), node, Hazard.Kind.OVERSIZED_ROW::equals)
                        .ifPresent(hazard -> HazardFindings.report(
                                inspection,
                                hazard,
                                inspection.plan().describe(node) + " gathers too much for one group.",
                                hasExactPercentile(node)
                                        ? "use approx_percentile, which changes the result a little"
                                        : ""));
            }
        }
    }

    private static boolean hasExactPercentile(Node node) {
        return node.expressions().stream()
                .map(Expression::unwrapped)
                .anyMatch(call -> call.kind() == Expression.Kind.AGGREGATE && GroupedColumns.isExactPercentile(call));
    }

    private static void results(Inspection inspection) {
        Node root = inspection.plan().root();
        if (root instanceof Write) {
            return;
        } else if (!QueryFacts.of(inspection.plan()).isCollected()) {
            inspection.cannotApply("only a job shows which results are collected");
            return;
        }
        HazardFindings.needsSizes(inspection, root, "a collected table");
        HazardFindings.at(inspection.plan(), root, Hazard.Kind.OVERSIZED_RESULT::equals)
                .ifPresent(hazard ->
                        HazardFindings.report(inspection, hazard, "The job collects too large a result.", ""));
    }
}
