package dev.planunit.internal.message;

import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Join;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.List;

/** Why a scan fetches its data the slow way. */
public final class ReaderReasons {
    private static final int DEFAULT_MAX_FIELDS = 100;

    private ReaderReasons() {}

    public static Explanation whyNotVectorized(Scan scan) {
        String format = scan.table().format();
        int fields = scan.readColumns().orElse(List.of()).size();
        Explanation reason;
        if (!TableFormat.of(format).isColumnar()) {
            reason = Explanation.because("the " + format + " source has no vectorized reader")
                    .advice("store the table as Parquet or ORC");
        } else if (fields > DEFAULT_MAX_FIELDS) {
            reason = Explanation.because("it reads " + Words.count(fields, "field")
                            + ", more than spark.sql.codegen.maxFields allows")
                    .advice("select fewer columns");
        } else {
            reason = Explanation.because(
                    "the vectorized reader or whole-stage code generation is switched off, or does not support a column's type");
        }
        return reason.marking(scan);
    }

    public static Explanation whyNotBucketed(Plan plan, Scan scan) {
        if (StoragePartitions.of(scan).isPresent()) {
            return whyNotByPartitions(plan, scan, StoragePartitions.of(scan).get())
                    .marking(scan);
        }
        return scan.table()
                .buckets()
                .map(buckets ->
                        Explanation.because("Spark uses the buckets only if a join or aggregate above has exactly "
                                + Words.list(buckets.columns()) + " as its keys, without a cast"))
                .orElseGet(() -> Explanation.because(scan.table().name() + " is not bucketed"))
                .marking(scan);
    }

    private static Explanation whyNotByPartitions(Plan plan, Scan scan, StoragePartitions partitions) {
        if (RowPaths.firstAbove(plan, scan, node -> !(node instanceof Join)).orElse(scan) instanceof Join join) {
            boolean left =
                    plan.nodesFeeding(join.child(Join.Side.LEFT), Scan.class).contains(scan);
            return join.strategy().broadcasts()
                    ? Explanation.because("the join broadcasts one side, and so has no use for the partitions")
                    : ShuffledSideReasons.whyShuffled(plan, join, left ? Join.Side.LEFT : Join.Side.RIGHT, scan);
        }
        return Explanation.because("Spark keeps the partitions " + Names.joined(partitions.transforms())
                + " only for a join or aggregate on their columns, with " + StoragePartitions.Setting.ENABLED.key
                + " and " + StoragePartitions.Setting.KEEP_GROUPS.key + " set to true");
    }

    public static Explanation whyOneTask(Scan scan) {
        Explanation reason = scan.reader().connections().isPresent()
                ? Explanation.because("a JDBC read uses one connection unless it is told how to split the table")
                        .advice("set partitionColumn, lowerBound, upperBound and numPartitions")
                : Explanation.because("multi-line or gzipped " + scan.table().format() + " files cannot be split")
                        .advice("convert them to Parquet once, or write one record on each line without gzip");
        return reason.marking(scan);
    }

    /** Why the source does not do this work, such as {@code an aggregate}. */
    public static Explanation whyNotOffloaded(Scan scan, String work) {
        return Explanation.because("only a V2 source that supports it takes " + work
                        + ", and only if no filter or other step is left between the two")
                .marking(scan);
    }
}
