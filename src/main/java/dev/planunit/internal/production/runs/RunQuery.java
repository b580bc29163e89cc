package dev.planunit.internal.production.runs;

import dev.planunit.internal.analysis.RowCounts;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the comparison of two runs keeps of one query.
 *
 * @param shape of the plan that it started from
 * @param outline of the plan that is compared
 * @param read what it took from each table
 * @param filters for each table, the columns by which its scans select files
 */
record RunQuery(
        LoggedQuery query,
        String name,
        List<String> shape,
        String outline,
        Map<String, Taken> read,
        Map<String, String> filters,
        Optional<Long> work,
        long spilled,
        Optional<String> doubt) {

    /** Has the bytes and rows of a table's largest scan, and the partitions of all. A figure that the log lacks is 0. */
    record Taken(long bytes, long rows, long partitions) {
        Taken and(Taken other) {
            return new Taken(Math.max(bytes, other.bytes), Math.max(rows, other.rows), partitions + other.partitions);
        }
    }

    static RunQuery of(LoggedQuery query, boolean initial) {
        Plan first = query.plan();
        Plan last = query.latest();
        Map<String, Taken> read = new TreeMap<>();
        Map<String, String> filters = new HashMap<>();
        for (Scan scan : first.nodes(Scan.class)) {
            filters.merge(scan.table().name(), selectors(scan), String::concat);
        }
        for (Scan scan : last.nodes(Scan.class)) {
            long rows = RowCounts.leaving(last, scan).orElse(0L);
            read.merge(
                    scan.table().name(),
                    new Taken(
                            scan.metric(Metric.BYTES_READ).orElse(0L),
                            rows,
                            scan.metric(Metric.PARTITIONS_READ).orElse(0L)),
                    Taken::and);
        }
        long spilled = last.nodes(Node.class).stream()
                .mapToLong(node -> node.metric(Metric.SPILL_BYTES).orElse(0L))
                .sum();
        Optional<String> doubt = query.failure().map(failure -> "it " + failure).or(query::whyUnreadable);
        return new RunQuery(
                query,
                query.name(),
                Outliner.of(first).shape().lines().map(String::intern).toList(),
                (initial ? first : last).outline(),
                read,
                filters,
                last.cost().work().optional(),
                spilled,
                doubt);
    }

    long bytesRead() {
        return read.values().stream().mapToLong(Taken::bytes).sum();
    }

    private static String selectors(Scan scan) {
        return Stream.of(
                        scan.partitionFilters(),
                        scan.dynamicPruning(),
                        TableFormat.of(scan.table()).hasOwnMetadata() ? scan.pushedFilters() : scan.partitionFilters())
                .map(filters -> filters.orElse(List.of()).stream()
                        .filter(filter -> !Predicates.isNullCheck(filter))
                        .flatMap(filter -> filter.references().stream())
                        .map(Expression::name)
                        .toList())
                .toList()
                .toString();
    }
}
