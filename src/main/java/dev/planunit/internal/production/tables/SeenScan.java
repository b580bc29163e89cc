package dev.planunit.internal.production.tables;

import dev.planunit.internal.analysis.RowCounts;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.log.EventPlan;
import dev.planunit.internal.read.text.operator.ScanText;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Window;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one scan shows of its table. A figure that the log lacks is 0.
 *
 * @param bytes of the files that its own filters left, before a join pruned them
 * @param tableBytes of all the table's files, if the scan saw or counted them
 */
record SeenScan(
        Scan scan,
        Map<String, String> parts,
        long bytes,
        long partitions,
        long tableBytes,
        long tableFiles,
        long tableRows,
        List<String> bucketColumns) {

    static SeenScan of(Scan scan, Plan plan, EventPlan event, boolean ranToEnd) {
        Map<String, String> parts =
                event.entryOf(scan).map(entry -> ScanText.of(entry).parts()).orElse(Map.of());
        long read = scan.metric(Metric.BYTES_READ).orElse(0L);
        long bytes =
                Math.max(read, event.metric(scan, "static size of files read").orElse(0));
        long files = Math.max(
                scan.metric(Metric.FILES_READ).orElse(0L),
                event.metric(scan, "static number of files read").orElse(0));
        double beforeJoins = read == 0 ? 0 : (double) bytes / read;
        // Databricks counts what it leaves out.
        long pruned = Math.max(
                event.metric(scan, "size of files pruned").orElse(0),
                event.metric(scan, "number of bytes pruned").orElse(0));
        boolean filtered = scan.pushedFilters()
                .map(all -> !all.stream().allMatch(Predicates::isNullCheck))
                .orElse(true);
        boolean limited =
                !plan.context().initial().orElse(plan).nodes(Limit.class).isEmpty();
        boolean whole = !isPartial(scan, parts)
                && (pruned > 0
                        || (!scan.prunes().orElse(TableFormat.of(scan.table()) != TableFormat.ICEBERG)
                                && (bytes > read
                                        || scan.dynamicPruning()
                                                .orElse(List.of())
                                                .isEmpty())
                                && !(TableFormat.of(scan.table()).hasOwnMetadata() && (filtered || limited))));
        boolean wantsAllRows = whole && !filtered && !limited && read == bytes;
        long rows = wantsAllRows && ranToEnd ? RowCounts.leaving(plan, scan).orElse(0L) : 0;
        return new SeenScan(
                scan,
                parts,
                bytes,
                Math.round(beforeJoins * scan.metric(Metric.PARTITIONS_READ).orElse(0L)),
                whole ? bytes + pruned : 0,
                whole && pruned == 0 ? files : 0,
                Math.round((double) rows * (bytes + pruned) / Math.max(1, read)),
                "true".equals(parts.get("Bucketed")) ? keysAbove(scan, plan) : List.of());
    }

    /** Delta's commands scan just the files that they may change. */
    private static boolean isPartial(Scan scan, Map<String, String> parts) {
        return TableFormat.of(scan.table()) == TableFormat.DELTA
                && parts.getOrDefault("Location", "").contains("BatchFileIndex");
    }

    /** A plan does not name the bucket columns, but a scan keeps its buckets only for an operator that needs them. */
    private static List<String> keysAbove(Scan scan, Plan plan) {
        Set<Long> own = scan.expressions().stream().map(Expression::id).collect(Collectors.toSet());
        Node above = plan.parent(scan).orElse(null);
        for (;
                above != null && !(above instanceof Exchange);
                above = plan.parent(above).orElse(null)) {
            List<Expression> keys = above instanceof Join join
                            && !join.strategy().broadcasts()
                    ? Expressions.concat(join.left().keys(), join.right().keys())
                    : above instanceof Aggregate aggregate
                            ? aggregate.keys()
                            : above instanceof Window window ? window.partitionKeys() : List.of();
            if (!keys.isEmpty()) {
                return keys.stream()
                        .filter(key -> own.contains(key.id()))
                        .map(Expression::name)
                        .distinct()
                        .toList();
            }
        }
        return List.of();
    }

    String part(String name) {
        return parts.getOrDefault(name, "");
    }
}
