package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.IcebergLayout;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergObjects;
import dev.planunit.internal.spark.compat.IcebergObjects.FileMetrics;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.text.TextFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.spark.sql.types.StructField;

/** Enters the made-up files of a declaration in the metadata of a new Iceberg table. */
final class IcebergManifests {
    /** Iceberg skips whole manifests by their partitions, but opening one costs as much as a few hundred entries. */
    private static final int FILES_IN_A_MANIFEST = 1_000;

    /** Iceberg's description of a manifest, and its bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes one.
    record Manifest(Object file, byte[] content) {}

    private final DeclaredIcebergTable declared;
    private final IcebergLayout layout;
    private final Object table;
    private final Object spec;
    private final int version;
    private final ZoneId zone;
    private final IcebergSchema schema;
    private final IcebergObjects objects;
    private final Object partition;
    private final List<Function<MadeUpFile, Object>> partitionValues = new ArrayList<>();

    IcebergManifests(DeclaredIcebergTable declared, Object table, int version, ZoneId zone) {
        this.declared = declared;
        this.table = table;
        this.version = version;
        this.zone = zone;
        layout = declared.layout();
        spec = IcebergTableView.SPEC.of(table);
        schema = IcebergSchema.of(IcebergTableView.SCHEMA.of(table));
        objects = new IcebergObjects(spec);
        partition = objects.partition();
        for (Object field : (List<?>) IcebergTableView.PARTITION_FIELDS.of(spec)) {
            partitionValues.add(valuesOf(field));
        }
    }

    void appendDataFiles() {
        Object append = IcebergTableView.NEW_APPEND.of(table);
        for (Manifest manifest : declared.manifests(this::write)) {
            // The first field of a manifest's description is its path.
            Object copy = IcebergTableView.COPY.of(manifest.file);
            IcebergTableView.SET.of(copy, 0, store(manifest.content));
            IcebergTableView.APPEND_MANIFEST.of(append, copy);
        }
        IcebergTableView.COMMIT.of(append);
    }

    /** Gives the new file's path. Hadoop would take several times as long for a local file. */
    private String store(byte[] manifest) {
        String path = IcebergTableView.LOCATION.of(table) + "/metadata/" + UUID.randomUUID() + ".avro";
        Object storage = IcebergView.FILE_IO.of(table);
        if (Reflect.is(storage, "InMemoryFileIO")) {
            IcebergTableView.ADD_IN_MEMORY.of(storage, path, manifest);
            return path;
        }
        Path file = Path.of(new org.apache.hadoop.fs.Path(path).toUri().getPath());
        try {
            Files.createDirectories(file.getParent());
            Files.write(file, manifest);
        } catch (IOException e) {
            throw TextFiles.failure("write", file, e);
        }
        return new org.apache.hadoop.fs.Path(file.toUri()).toString();
    }

    /** Gives so many data files, evenly spaced, a delete file each. */
    void appendDeleteFiles(long count, long bytes) {
        List<MadeUpFile> files = layout.files();
        long deletes = Math.min(count, files.size());
        Object delta = IcebergTableView.NEW_ROW_DELTA.of(table);
        for (long i = 0; i < deletes; i++) {
            int file = (int) (i * files.size() / deletes);
            IcebergTableView.ADD_DELETES.of(
                    delta,
                    objects.deleteFile(
                            declared.path(file),
                            partitionOf(files.get(file)),
                            Math.max(1, bytes / deletes),
                            version > 2));
        }
        IcebergTableView.COMMIT.of(delta);
    }

    /** As {@code compute_table_stats} leaves them, for the cost-based optimizer. */
    void addDistinctCounts() {
        Map<Integer, String> counts = new HashMap<>();
        layout.layout()
                .profile()
                .declared()
                .columns()
                .forEach((column, statistics) -> statistics
                        .count(Statistic.DISTINCT_COUNT)
                        .ifPresent(count -> counts.put(schema.id(column), count.toString())));
        if (!counts.isEmpty()) {
            long snapshot = IcebergTableView.SNAPSHOT_ID.of(
                    IcebergTableView.SNAPSHOT.of(table).orElseThrow());
            String path = IcebergTableView.LOCATION.of(table) + "/metadata/declared.stats";
            Object update = IcebergTableView.UPDATE_STATISTICS.of(table);
            IcebergTableView.SET_STATISTICS.of(update, snapshot, IcebergObjects.statisticsFile(snapshot, path, counts));
            IcebergTableView.COMMIT.of(update);
        }
    }

    private List<Manifest> write() {
        List<IcebergColumnMetrics> columns = measuredColumns();
        List<MadeUpFile> files = layout.files();
        List<Manifest> manifests = new ArrayList<>();
        for (int first = 0; first < files.size(); first += FILES_IN_A_MANIFEST) {
            Object output = IcebergObjects.fileInMemory();
            Object writer = IcebergTableView.NEW_MANIFEST.of(
                    IcebergTableView.type("ManifestFiles"), version, spec, output, null);
            try (Closeable unused = (Closeable) writer) {
                for (int i = first; i < Math.min(files.size(), first + FILES_IN_A_MANIFEST); i++) {
                    MadeUpFile file = files.get(i);
                    FileMetrics metrics = new FileMetrics(
                            new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
                    columns.forEach(column -> column.add(file, metrics));
                    IcebergTableView.ADD.of(
                            writer,
                            objects.dataFile(declared.path(i), partitionOf(file), file.bytes(), file.rows(), metrics));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            manifests.add(new Manifest(IcebergTableView.FINISH.of(writer), IcebergTableView.CONTENT.of(output)));
        }
        return manifests;
    }

    /** The table's {@code write.metadata.metrics} properties decide what is kept of each column, if anything is. */
    private List<IcebergColumnMetrics> measuredColumns() {
        if (!layout.layout().format().isColumnar()) {
            return List.of();
        }
        Object config = IcebergTableView.METRICS_CONFIG.of(IcebergTableView.type("MetricsConfig"), table);
        List<IcebergColumnMetrics> columns = new ArrayList<>();
        for (StructField column : schema.spark().fields()) {
            String mode =
                    IcebergTableView.METRICS_MODE.of(config, column.name()).toString();
            if (!mode.equals("none") && SqlType.of(column.dataType().typeName()).isDeclarable()) {
                columns.add(new IcebergColumnMetrics(layout, schema, column, !mode.equals("counts"), zone));
            }
        }
        return columns;
    }

    private Object partitionOf(MadeUpFile file) {
        for (int i = 0; i < partitionValues.size(); i++) {
            IcebergTableView.SET.of(partition, i, partitionValues.get(i).apply(file));
        }
        return partition;
    }

    /** Iceberg's own transform makes the partition value of the least value that the partition holds. */
    @SuppressWarnings("unchecked") // A bound transform takes any value of its type.
    private Function<MadeUpFile, Object> valuesOf(Object field) {
        PartitionTransform transform = IcebergTransforms.ofField(spec, field).orElseThrow();
        int position = layout.transforms().indexOf(transform);
        if (transform.isBucket()) {
            return file -> Integer.valueOf(file.partitionValues().get(position));
        }
        IcebergValues values = schema.values(transform.column(), transform.isIdentity() ? zone : ZoneOffset.UTC)
                .orElseThrow();
        Function<Object, Object> bound = (Function<Object, Object>)
                IcebergTableView.BIND.of(IcebergTableView.TRANSFORM.of(field), schema.icebergType(transform.column()));
        Map<String, Object> known = new HashMap<>();
        return file -> known.computeIfAbsent(
                file.partitionValues().get(position),
                value -> value.equals(PartitionValues.NULL)
                        ? null
                        : bound.apply(values.toIceberg(Values.parse(value, values.type()))));
    }
}
