package dev.planunit.internal.spark.table.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.data.layout.MadeUpFiles;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.spark.compat.CaseClass;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.files.DeclaredPath;
import dev.planunit.internal.spark.table.files.TableLog;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The Delta log of a declared table: one commit and its checksum, both worked out when they are read. */
public final class MadeUpLog implements TableLog {
    /** A made-up file with Delta's action for it. Files that are alike share their partition and statistics. */
    record Entry(MadeUpFile file, Object action, Map<String, @Nullable String> partition, String statistics) {}

    private record Folder(String path, Map<String, @Nullable String> values, Object scalaValues) {}

    private final DeltaMetadata table;
    private final Layout layout;
    private final MadeUpFiles files;
    private final DeltaStatistics statistics;
    private final Optional<String> location;

    // A log lasts as long as the JVM, and its entries are large.
    private SoftReference<Map<String, Entry>> entries = new SoftReference<>(null);

    MadeUpLog(
            DeltaMetadata table,
            Layout layout,
            MadeUpFiles files,
            DeltaStatistics statistics,
            Optional<String> location) {
        this.table = table;
        this.layout = layout;
        this.files = files;
        this.statistics = statistics;
        this.location = location;
    }

    public MadeUpFiles files() {
        return files;
    }

    /** The files behind some of the log's {@code AddFile} actions. */
    public List<MadeUpFile> filesOf(List<Object> actions) {
        Map<String, Entry> byPath = entries();
        return actions.stream()
                .map(DeltaView.FILE_PATH::of)
                .map(byPath::get)
                .map(Entry::file)
                .toList();
    }

    @Override
    public Optional<String> location() {
        return location;
    }

    /** By path. */
    synchronized Map<String, Entry> entries() {
        Map<String, Entry> known = entries.get();
        if (known == null) {
            known = listEntries();
            entries = new SoftReference<>(known);
        }
        return known;
    }

    @Override
    public byte[] commit() {
        StringBuilder lines = new StringBuilder(
                        "{\"commitInfo\":{\"timestamp\":0,\"operation\":\"CREATE TABLE\",\"operationParameters\":{}}}\n")
                .append("{\"protocol\":" + table.protocol + "}\n")
                .append("{\"metaData\":" + table.metadata + "}\n");
        table.domains.getAsJsonArray().forEach(domain -> lines.append("{\"domainMetadata\":" + domain + "}\n"));
        entries()
                .values()
                .forEach(entry -> lines.append(DeltaView.JSON.of(entry.action)).append('\n'));
        return lines.toString().getBytes(UTF_8);
    }

    /** Delta lists the commit for each query and hardly ever reads it. A reader stops where the bytes really end. */
    @Override
    public long mostCommitBytes() {
        long line = 1024 + 6L * table.toString().length();
        for (PartitionColumn column : layout.partitionColumns()) {
            line += 24L
                    * column.values().withoutNull().stream()
                            .mapToInt(String::length)
                            .max()
                            .orElse(0);
        }
        return line * (layout.files() + 1);
    }

    /** With it, Delta knows the table's schema without a Spark job. */
    @Override
    public byte[] checksum() {
        JsonObject checksum = new JsonObject();
        checksum.addProperty("tableSizeBytes", layout.bytes());
        checksum.addProperty("numFiles", layout.volume().files());
        checksum.addProperty("numMetadata", 1);
        checksum.addProperty("numProtocol", 1);
        checksum.add("setTransactions", new JsonArray());
        checksum.add("domainMetadata", table.domains);
        checksum.add("metadata", table.metadata);
        checksum.add("protocol", table.protocol);
        return checksum.toString().getBytes(UTF_8);
    }

    /** Text that is equal for equal logs of one layout. */
    @Override
    public String toString() {
        return table + " " + statistics.zone() + " " + location;
    }

    private Map<String, Entry> listEntries() {
        CaseClass<?> add = new CaseClass<>(
                DeltaView.type("actions.AddFile"),
                "path",
                "partitionValues",
                "size",
                "modificationTime",
                "dataChange",
                "stats",
                "deletionVector");
        Map<String, Entry> all = new LinkedHashMap<>();
        Map<List<String>, Folder> folders = new HashMap<>();
        Map<List<Object>, String> texts = new HashMap<>();
        Option<Object> vector = table.hasDeletionVectors() ? Option.apply(deletionVector()) : Option.empty();
        for (MadeUpFile file : files.list()) {
            Folder folder = folders.computeIfAbsent(file.partitionValues(), this::folder);
            boolean deleted = vector.isDefined() && file.number() == 0 && file.rows() > 1;
            String text = texts.computeIfAbsent(
                    List.of(file.rows(), file.bounds(), deleted), key -> statistics.of(file, deleted));
            String path = folder.path + layout.fileName(file.number());
            Object action =
                    add.create(path, folder.scalaValues, file.bytes(), 0L, true, text, deleted ? vector.get() : null);
            all.put(path, new Entry(file, action, folder.values, text));
        }
        return all;
    }

    private Folder folder(List<String> values) {
        StringBuilder path = new StringBuilder("/");
        Map<String, @Nullable String> byName = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            PartitionColumn column = layout.partitionColumns().get(i);
            String value = values.get(i);
            path.append(DeclaredPath.directoryName(column, column.values().positionOf(value)))
                    .append('/');
            byName.put(column.name(), value.equals(PartitionValues.NULL) ? null : value);
        }
        String encoded =
                new Path(null, null, path.toString()).toUri().getRawPath().substring(1);
        return new Folder(values.isEmpty() ? "" : encoded + "/", byName, Scala.map(byName));
    }

    /** Delta plans for deleted rows only if a file has some. Nothing gets as far as reading the vector. */
    private static Object deletionVector() {
        return new CaseClass<>(
                        DeltaView.type("actions.DeletionVectorDescriptor"),
                        "storageType",
                        "pathOrInlineDv",
                        "offset",
                        "sizeInBytes",
                        "cardinality")
                .create("u", "0".repeat(20), Option.apply(1), 34, 1L);
    }
}
