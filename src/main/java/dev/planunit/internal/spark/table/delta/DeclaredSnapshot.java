package dev.planunit.internal.spark.table.delta;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.not;

import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.compat.CaseClass;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.EvaluationView;
import dev.planunit.internal.spark.compat.MissingMember;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.hooks.Subclass;
import dev.planunit.internal.spark.table.delta.MadeUpLog.Entry;
import dev.planunit.internal.spark.table.files.Mount;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Option;
import scala.Tuple2;

/**
 * Delta's snapshot of a declared table, with its files in memory. Delta's own snapshot runs Spark jobs to read the log
 * and one more for each scan, which takes most of a test's time. Delta still turns a query's filters into conditions on
 * the files; only the evaluation of those happens here.
 */
final class DeclaredSnapshot implements Subclass.Overrides {
    private static final Set<String> OVERRIDDEN = Set.of(
            "getAllFiles",
            "filterOnPartitions",
            "getDataSkippedFiles",
            "allFiles",
            "withStatsInternal",
            "pruneFilesByLimit",
            "sizeInBytes",
            "numOfFiles",
            "sizeInBytesIfKnown",
            "numOfFilesIfKnown",
            "domainMetadata");

    private final Layout layout;
    private final MadeUpLog log;
    private final FileConditions conditions = new FileConditions();
    private SoftReference<LogicalPlan> withStatistics = new SoftReference<>(null);

    private DeclaredSnapshot(Mount mount) {
        layout = mount.layout();
        log = (MadeUpLog) Objects.requireNonNull(mount.log());
    }

    /** Where it is not in place, as after {@code DeltaLog.clearCache()}, Delta reads the log and plans the same. */
    static void install(SparkSession spark, Mount mount) {
        Subclass subclass = Subclass.of(DeltaView.type("Snapshot"), OVERRIDDEN);
        Object log = DeltaView.LOG_AT.of(DeltaView.object("DeltaLog"), spark, mount.catalogPath());
        Object own = DeltaView.LAST_SNAPSHOT.of(log);
        if (subclass.isInstance(own)) {
            return;
        }
        try {
            Object snapshot = subclass.create(
                    new DeclaredSnapshot(mount),
                    DeltaView.LOG_PATH.of(own),
                    0L,
                    DeltaView.SEGMENT.of(own),
                    log,
                    Option.apply(DeltaView.CHECKSUM.of(own).orElseThrow()));
            DeltaView.CURRENT_SNAPSHOT.set(
                    log,
                    new CaseClass<>(DeltaView.type("CapturedSnapshot"), "snapshot", "updateTimestamp")
                            .create(snapshot, 0L));
        } catch (MissingMember | NoSuchElementException otherRelease) {
            // Slower, and no less right.
        }
    }

    @Override
    public Object call(Object self, String method, Object[] arguments) {
        long files = layout.volume().files();
        return switch (method) {
            case "getAllFiles" -> Scala.seq(actions(log.entries().values()));
            case "filterOnPartitions" -> {
                List<Entry> kept = inPartitions(self, DeltaView.PARTITION_CONDITION.of(self, arguments[0]));
                yield new Tuple2<>(Scala.seq(actions(kept)), size(kept));
            }
            case "getDataSkippedFiles" -> skip(self, (Column) arguments[0], arguments[1]);
            case "allFiles" -> allFiles();
            case "withStatsInternal" -> withStatistics(self);
            case "pruneFilesByLimit" -> first((Dataset<?>) arguments[0], (Long) arguments[1]);
            case "sizeInBytes" -> layout.bytes();
            case "numOfFiles" -> files;
            case "sizeInBytesIfKnown" -> Option.apply(layout.bytes());
            case "numOfFilesIfKnown" -> Option.apply(files);
            case "domainMetadata" ->
                DeltaView.CHECKSUM.of(self).flatMap(DeltaView.DOMAINS::of).orElseThrow();
            default -> throw new IllegalArgumentException(method);
        };
    }

    /** Stand-in values say nothing about what a filter keeps. */
    private List<Entry> inPartitions(Object self, Column condition) {
        List<Entry> all = List.copyOf(log.entries().values());
        return layout.valuesKnown() ? conditions.byPartition(all, condition, self) : all;
    }

    private Object skip(Object self, Column partitionCondition, Object skipping) {
        List<Entry> inPartitions = inPartitions(self, partitionCondition);
        Column undecided = not(DeltaView.STATS_EXIST.of(self, DeltaView.STATS_USED.of(skipping)));
        List<Entry> kept = conditions.byStatistics(
                inPartitions, DeltaView.STATS_CONDITION.of(skipping).or(undecided), self);
        return new Tuple2<>(
                Scala.seq(actions(kept)),
                Scala.seq(List.of(size(log.entries().values()), size(inPartitions), size(kept))));
    }

    /** The files that a {@code LIMIT} needs, of those that Delta's filter on {@link #withStatistics} keeps. */
    private Object first(Dataset<?> filtered, long limit) {
        List<Entry> all = List.copyOf(log.entries().values());
        List<Entry> needed = new ArrayList<>();
        long rows = 0;
        for (Entry entry : layout.valuesKnown() ? FileConditions.byPartition(all, filtered) : all) {
            if (rows < limit) {
                needed.add(entry);
                rows += entry.file().rows();
            }
        }
        return new CaseClass<>(
                        DeltaView.type("stats.ScanAfterLimit"),
                        "files",
                        "byteSize",
                        "numPhysicalRecords",
                        "numLogicalRecords")
                .create(
                        Scala.seq(actions(needed)),
                        Option.apply(bytes(needed)),
                        Option.apply(rows),
                        Option.apply(rows));
    }

    /** Delta answers {@code count(*)} from this. The optimizer turns it into plain rows, which serve every session. */
    private synchronized Dataset<?> withStatistics(Object self) {
        LogicalPlan rows = withStatistics.get();
        if (rows == null) {
            rows = allFiles()
                    .withColumn("stats", from_json(col("stats"), DeltaView.STATS_SCHEMA.of(self)))
                    .queryExecution()
                    .optimizedPlan();
            withStatistics = new SoftReference<>(rows);
        }
        return EvaluationView.dataset(SparkSession.active(), rows);
    }

    @SuppressWarnings("unchecked") // The actions are the AddFiles that it encodes.
    private Dataset<Object> allFiles() {
        Encoder<?> encoder = DeltaView.FILE_ENCODER.of(DeltaView.object("implicits.package"));
        return SparkSession.active().createDataset(actions(log.entries().values()), (Encoder<Object>) encoder);
    }

    private static List<Object> actions(Collection<Entry> entries) {
        return entries.stream().map(Entry::action).toList();
    }

    private static long bytes(Collection<Entry> entries) {
        return entries.stream().mapToLong(entry -> entry.file().bytes()).sum();
    }

    private static Object size(Collection<Entry> entries) {
        Option<Long> rows = Option.apply(
                entries.stream().mapToLong(entry -> entry.file().rows()).sum());
        return new CaseClass<>(DeltaView.type("stats.DataSize"), "bytesCompressed", "rows", "files", "logicalRows")
                .create(Option.apply(bytes(entries)), rows, Option.apply((long) entries.size()), rows);
    }
}
