package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.plan.Volume;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Adds up the files that Iceberg's metadata lists for a scan, each data file with the delete files that apply to it. */
public final class IcebergFiles {
    private final Set<Object> partitions = new HashSet<>();
    private final Set<Object> deletes = new HashSet<>();
    long dataFiles;
    long dataBytes;
    long deleteBytes;

    public static Volume total(Object table) {
        return withTasks(IcebergView.NEW_SCAN.of(table), IcebergFiles::measure);
    }

    public static Volume measure(Iterable<?> tasks) {
        IcebergFiles files = new IcebergFiles();
        tasks.forEach(files::add);
        return new Volume(
                files.partitions.size(), files.dataFiles + files.deleteFiles(), files.dataBytes + files.deleteBytes);
    }

    static <T> T withTasks(Object scan, Function<Iterable<?>, T> use) {
        try (Closeable tasks = IcebergView.PLAN_FILES.of(scan)) {
            return use.apply((Iterable<?>) tasks);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void add(Object task) {
        partitions.add(IcebergView.PARTITION.of(task).toString());
        dataFiles++;
        dataBytes += IcebergView.LENGTH.of(task);
        for (Object file : (List<?>) IcebergView.DELETES.find(task).orElse(List.of())) {
            // Several deletion vectors share a file, and each is read by itself.
            var vectorBytes = IcebergTableView.DELETE_BYTES.find(file).flatMap(bytes -> bytes);
            if (vectorBytes.isPresent()
                    ? deletes.add(file)
                    : deletes.add(IcebergTableView.PATH.of(file).toString())) {
                deleteBytes += (Long) vectorBytes.orElseGet(() -> IcebergTableView.BYTES.of(file));
            }
        }
    }

    long deleteFiles() {
        return deletes.size();
    }
}
