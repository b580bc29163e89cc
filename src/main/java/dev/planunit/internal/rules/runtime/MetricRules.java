package dev.planunit.internal.rules.runtime;

import dev.planunit.internal.analysis.RowCounts;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.rules.HazardFindings;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.rules.join.JoinRules;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.ShuffleRead;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.function.Consumer;

/** What only a run shows. These apply to the plan of {@code afterExecution()} or of a captured job. */
public final class MetricRules {
    public static final RuleDefinition SKEW = new RuleDefinition(
            "skew",
            "no partition of a shuffle should be far larger than the others",
            "the stage lasts as long as its largest partition",
            "salt the key, handle the hot keys or nulls apart, or broadcast the other side",
            afterRun(MetricRules::skew));

    public static final RuleDefinition SPILL = new RuleDefinition(
            "spill",
            "no operator or shuffle should spill to disk",
            "rows are written to disk and read back",
            "use more partitions, carry fewer columns, or give each task more memory",
            afterRun(MetricRules::spill));

    public static final RuleDefinition SMALL_FILES = new RuleDefinition(
            "small-files",
            "a query should not read or write many small files",
            "listing and opening files takes longer than reading them",
            "repartition by the partition columns or add a REBALANCE hint before the write, and compact the table",
            afterRun(MetricRules::smallFiles));

    public static final RuleDefinition JOIN_BLOW_UP = new RuleDefinition(
            "join-blow-up",
            "a join should not put out many times the rows that it takes in",
            "a key that repeats on both sides multiplies the rows, and the work above",
            "join on the whole key, or remove the duplicates of one side first, which changes the result",
            inspection -> {
                estimatedBlowUps(inspection);
                afterRun(MetricRules::joinBlowUps).accept(inspection);
            });

    private static final String SKEW_THRESHOLD = "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes";

    private MetricRules() {}

    private static Consumer<Inspection> afterRun(Consumer<Inspection> search) {
        return inspection -> {
            if (inspection.plan().context().stage() == PlanContext.Stage.EXECUTED) {
                search.accept(inspection);
            } else {
                inspection.needsMetrics();
            }
        };
    }

    private static void skew(Inspection inspection) {
        Plan plan = inspection.plan();
        long threshold = QueryFacts.of(plan).number(SKEW_THRESHOLD).orElse(Thresholds.SKEWED_TASK_BYTES);
        for (Exchange shuffle : inspection.nodes(Exchange.class)) {
            boolean split = plan.parent(shuffle).orElse(shuffle) instanceof ShuffleRead read
                    && (read.skewSplit() || read.local());
            // Where all partitions were small enough for AQE to merge, an event log shows only the merged ones.
            boolean merged = plan.parent(shuffle).orElse(shuffle) instanceof ShuffleRead read
                    && read.metric(Metric.LARGEST_PARTITION_BYTES).isKnown();
            if (!shuffle.isShuffle() || shuffle.isSingleTask() || split || merged) {
                continue;
            }
            long largest = inspection
                    .known(shuffle.metric(Metric.LARGEST_PARTITION_BYTES))
                    .orElse(0L);
            long median = inspection
                    .known(shuffle.metric(Metric.MEDIAN_PARTITION_BYTES))
                    .orElse(0L);
            // Test data stays far below AQE's threshold, so a partition that holds most of a shuffle counts too.
            boolean dominant = largest >= Thresholds.TINY_BYTES
                    && largest
                            >= Thresholds.DOMINANT_PARTITION_SHARE
                                    * shuffle.metric(Metric.SHUFFLE_BYTES).orElse(Long.MAX_VALUE);
            if (largest > Thresholds.SKEW_FACTOR * median && (largest > threshold || dominant)) {
                inspection.report(
                        shuffle,
                        "One partition of a shuffle holds " + Sizes.format(largest) + ", and the median is "
                                + Sizes.format(median) + ".",
                        () -> Explanation.because("many rows share one value of " + Names.joined(shuffle.keys())));
            }
        }
    }

    private static void spill(Inspection inspection) {
        for (Node node : inspection.nodes(Node.class)) {
            long bytes = node.metric(Metric.SPILL_BYTES).orElse(0L);
            if (bytes > 0) {
                inspection.report(node, node.name() + " spilled " + Sizes.format(bytes) + ".", () -> Explanation.NONE);
            }
        }
    }

    /** One small file for each partition is just what a fixture looks like. */
    private static void smallFiles(Inspection inspection) {
        for (Node node : inspection.nodes(Node.class)) {
            if (node instanceof Scan scan) {
                long files = scan.metric(Metric.FILES_READ).orElse(0L);
                if (files
                        >= Thresholds.MANY_FILES_PER_PARTITION
                                * scan.metric(Metric.PARTITIONS_READ).orElse(1L)) {
                    reportIfSmall(
                            inspection,
                            scan,
                            "The scan of " + scan.table().name() + " read ",
                            files,
                            Metric.BYTES_READ);
                }
            } else if (node instanceof Write write && !writesOneFilePerPartition(write)) {
                long files = write.metric(Metric.FILES_WRITTEN).orElse(0L);
                reportIfSmall(
                        inspection,
                        write,
                        "The write to " + write.table().name() + " made ",
                        files,
                        Metric.BYTES_WRITTEN);
            }
        }
    }

    private static boolean writesOneFilePerPartition(Write write) {
        int columns = write.table().partitionColumns().orElse(List.of()).size();
        return columns > 0
                && write.shuffle()
                        .filter(shuffle -> shuffle.isSingleTask()
                                || (!shuffle.keys().isEmpty() && shuffle.keys().size() <= columns))
                        .isPresent();
    }

    private static void reportIfSmall(Inspection inspection, Node node, String subject, long files, Metric bytes) {
        if (files >= Thresholds.MANY_SMALL_FILES) {
            inspection
                    .known(node.metric(bytes))
                    .filter(total -> total / files < Thresholds.TINY_BYTES)
                    .ifPresent(total -> inspection.report(
                            node,
                            subject + Words.count(files, "file") + " of " + Sizes.format(total / files)
                                    + " on average.",
                            () -> Explanation.NONE));
        }
    }

    /** Declared statistics show the worst cases before a run. */
    private static void estimatedBlowUps(Inspection inspection) {
        List<RuleDefinition> withoutKeys = List.of(JoinRules.NON_EQUI, JoinRules.ACCIDENTAL_CROSS, JoinRules.NOT_IN);
        for (Hazard hazard : HazardFindings.unreported(inspection, Hazard.Kind.ALL_PAIRS::equals, withoutKeys)) {
            if (hazard.node() instanceof Join join && !inspection.hasReported(join)) {
                String message = "Each row meets very many others in " + Names.join(inspection.plan(), join) + ".";
                HazardFindings.report(inspection, hazard, message, "");
            }
        }
    }

    private static void joinBlowUps(Inspection inspection) {
        for (Join join : inspection.nodes(Join.class)) {
            if (join.type() == JoinType.CROSS) {
                continue;
            }
            inspection
                    .known(RowCounts.ofJoin(inspection.plan(), join))
                    .filter(rows -> rows.largerInput() > 0
                            && rows.output() >= Thresholds.JOIN_BLOW_UP_FACTOR * rows.largerInput())
                    .ifPresent(rows -> inspection.report(
                            join,
                            Words.count(rows.largerInput(), "row") + " became " + Words.number(rows.output()) + " in "
                                    + Names.join(inspection.plan(), join) + ".",
                            () -> Explanation.NONE));
        }
    }
}
