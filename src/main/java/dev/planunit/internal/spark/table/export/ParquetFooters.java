package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.ColumnStatistics;
import dev.planunit.internal.data.layout.TableFigures;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableStatistics;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sums up the footers of a table's Parquet files: rows, and each column's size, nulls and bounds. It reads no row. */
final class ParquetFooters {
    /** Of a table with more files, a sample is read and scaled up. A sample gives no bounds. */
    private static final int MOST_FILES = 1_000;

    private final Map<String, Column> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private long rows;

    private ParquetFooters(StructType schema) {
        for (StructField field : schema.fields()) {
            columns.put(field.name(), new Column(field));
        }
    }

    static TableFigures read(Configuration conf, StructType dataSchema, List<Partition> partitions, ZoneId zone) {
        List<FileStatus> files = StoredFiles.sample(
                partitions.stream()
                        .flatMap(partition -> partition.someFiles().stream())
                        .toList(),
                MOST_FILES);
        if (files.isEmpty()) {
            return TableFigures.NONE;
        }
        ParquetFooters footers = new ParquetFooters(dataSchema);
        StoredFiles.inParallel(files, file -> footers.add(rowGroups(file, conf)));
        long allBytes = partitions.stream().mapToLong(Partition::bytes).sum();
        long bytesRead = files.stream().mapToLong(FileStatus::getLen).sum();
        return footers.figures((double) allBytes / bytesRead, zone);
    }

    private static List<BlockMetaData> rowGroups(FileStatus file, Configuration conf) {
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromStatus(file, conf))) {
            return reader.getRowGroups();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized ParquetFooters add(List<BlockMetaData> rowGroups) {
        for (BlockMetaData group : rowGroups) {
            rows += group.getRowCount();
            for (ColumnChunkMetaData chunk : group.getColumns()) {
                Column column = columns.get(chunk.getPath().toArray()[0]);
                if (column != null) {
                    column.add(chunk);
                }
            }
        }
        return this;
    }

    private TableFigures figures(double scale, ZoneId zone) {
        Map<String, Map<String, String>> figures = new HashMap<>();
        columns.forEach((name, column) -> figures.put(name, column.figures(rows, scale, zone)));
        return new TableFigures(Optional.of(Math.round(rows * scale)), figures);
    }

    private static final class Column {
        private final StructField field;
        private final @Nullable ValueType type;
        private final TreeSet<String> bounds;
        private long bytes;
        private long values;
        private boolean nullsKnown;
        private boolean boundsKnown;

        Column(StructField field) {
            this.field = field;
            type = TableColumns.valueType(field.dataType());
            bounds = new TreeSet<>(type == null ? null : type.order());
            nullsKnown = type != null;
            boundsKnown = type != ValueType.STRING;
        }

        void add(ColumnChunkMetaData chunk) {
            bytes += chunk.getTotalSize();
            Statistics<?> statistics = chunk.getStatistics();
            nullsKnown &= statistics.isNumNullsSet();
            long present = chunk.getValueCount() - statistics.getNumNulls();
            values += present;
            if (type != null && boundsKnown && present > 0) {
                boundsKnown = statistics.hasNonNullValue()
                        && addBound(statistics.minAsString(), type)
                        && addBound(statistics.maxAsString(), type);
            }
        }

        /** False for a value that is not of the column's type, such as {@code NaN}. */
        private boolean addBound(String printed, ValueType type) {
            try {
                bounds.add(type.canonical(printed.replace("+0000", "")));
                return true;
            } catch (BadDeclaration e) {
                return false;
            }
        }

        Map<String, String> figures(long rows, double scale, ZoneId zone) {
            Map<String, String> figures = new HashMap<>();
            figures.put(ColumnStatistics.SIZE, Long.toString(Math.round(bytes * scale)));
            if (nullsKnown) {
                // Counted from the values, since a file from before the column was added holds only nulls.
                figures.put("nullCount", Long.toString(Math.round((rows - values) * scale)));
            }
            if (boundsKnown && scale == 1 && !bounds.isEmpty()) {
                figures.put("min", TableStatistics.shift(bounds.first(), field.dataType(), ZoneOffset.UTC, zone));
                figures.put("max", TableStatistics.shift(bounds.last(), field.dataType(), ZoneOffset.UTC, zone));
            }
            return figures;
        }
    }
}
