package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.layout.FileStatistics;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Sums up the footers of a table's Parquet files: rows, and each column's size, nulls, bounds and slices. It reads no row. */
final class ParquetFooters {
    /** Of a table with more files, a sample is read and scaled up. It gives bounds only with slices. */
    private static final int MOST_FILES = 1_000;

    private final Map<String, Column> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private long rows;

    private ParquetFooters(StructType schema) {
        for (StructField field : schema.fields()) {
            columns.put(field.name(), new Column(field));
        }
    }

    static TableStats read(Configuration conf, StructType dataSchema, List<Partition> partitions, ZoneId zone) {
        List<FileStatus> files = StoredFiles.sample(
                partitions.stream()
                        .flatMap(partition -> partition.someFiles().stream())
                        .toList(),
                MOST_FILES);
        if (files.isEmpty()) {
            return TableStats.NONE;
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

    private TableStats figures(double scale, ZoneId zone) {
        Map<String, ColumnStats> figures = new HashMap<>();
        columns.forEach((name, column) -> figures.put(name, column.figures(rows, scale, zone)));
        return new TableStats(Optional.of(Math.round(rows * scale)), figures);
    }

    private static final class Column {
        private final SqlType type;
        private final List<Bounds> bounds = new ArrayList<>();
        private long bytes;
        private long values;
        private boolean nullsKnown;
        private boolean boundsKnown;

        Column(StructField field) {
            type = SqlType.of(field.dataType().typeName());
            nullsKnown = type.isDeclarable();
            boundsKnown = type.hasBounds();
        }

        void add(ColumnChunkMetaData chunk) {
            bytes += chunk.getTotalSize();
            Statistics<?> statistics = chunk.getStatistics();
            nullsKnown &= statistics.isNumNullsSet();
            long present = chunk.getValueCount() - statistics.getNumNulls();
            values += present;
            if (boundsKnown && present > 0) {
                Optional<Bounds> ofChunk = statistics.hasNonNullValue()
                        ? Bounds.tryParse(
                                withoutZone(statistics.minAsString()), withoutZone(statistics.maxAsString()), type)
                        : Optional.empty();
                ofChunk.ifPresent(bounds::add);
                boundsKnown = ofChunk.isPresent();
            }
        }

        private static String withoutZone(String printed) {
            return printed.replace("+0000", "");
        }

        ColumnStats figures(long rows, double scale, ZoneId zone) {
            ColumnStats figures = ColumnStats.NONE.with(Statistic.STORED_BYTES, bytes * scale);
            if (nullsKnown) {
                // Counted from the values, since a file from before the column was added holds only nulls.
                figures = figures.with(Statistic.NULL_COUNT, (rows - values) * scale);
            }
            boolean isOrdered = boundsKnown && !type.is(SqlType.Kind.BOOLEAN);
            long slices = isOrdered ? FileStatistics.slices(type, bounds) : 1;
            if (slices > 1) {
                figures = figures.with(Statistic.SLICES, (double) slices);
            }
            return figures.withBounds(bounds.stream()
                    .filter(chunk -> boundsKnown && (scale == 1 || slices > 1))
                    .reduce(Bounds::union)
                    .map(whole -> whole.inZone(type, ZoneOffset.UTC, zone)));
        }
    }
}
