package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.HiveFormats;
import dev.planunit.internal.text.Secrets;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import scala.Option;

/** Sizes up a table's partitions by listing their directories. It starts no Spark job. */
public final class StoredFiles {
    /** Object stores take tens of milliseconds for each listing. */
    private static final int THREADS = 16;

    /** How many files are remembered, besides one for each partition. */
    private static final int FILES_KEPT = 50_000;

    /** The names that Spark passes over: markers, checksums and unfinished copies. */
    private static final Pattern HIDDEN = Pattern.compile("_[^=]*|\\..*|.*\\._COPYING_");

    /** One partition, with its values in the order of the partition columns, or the whole of an unpartitioned table. */
    public record Partition(List<String> values, long bytes, long files, List<FileStatus> someFiles) {}

    private record Directory(List<String> values, Path path) {}

    private final Configuration conf;
    private final List<String> columns;

    private StoredFiles(SparkSession spark, CatalogTable table) {
        conf = spark.sessionState().newHadoopConfWithOptions(table.storage().properties());
        columns = CatalogView.PARTITION_COLUMNS.of(table);
    }

    static List<Partition> of(SparkSession spark, CatalogTable table) {
        StoredFiles files = new StoredFiles(spark, table);
        boolean inCatalog =
                !files.columns.isEmpty() && (table.tracksPartitionsInCatalog() || HiveFormats.isHive(table));
        if (inCatalog) {
            return files.measure(files.fromCatalog(spark, table));
        }
        return files.measure(files.discover(new Directory(List.of(), new Path(table.location())))).stream()
                .filter(partition -> partition.files() > 0)
                .toList();
    }

    private List<Directory> fromCatalog(SparkSession spark, CatalogTable table) {
        List<CatalogTablePartition> partitions =
                CatalogView.PARTITIONS.of(spark.sessionState().catalog(), table.identifier(), Option.empty());
        List<Directory> directories = new ArrayList<>();
        for (CatalogTablePartition partition : partitions) {
            Map<String, String> spec = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            spec.putAll(Scala.map(partition.spec(), String.class, String.class));
            directories.add(new Directory(columns.stream().map(spec::get).toList(), new Path(partition.location())));
        }
        return directories;
    }

    private List<Directory> discover(Directory parent) {
        if (parent.values.size() == columns.size()) {
            return List.of(parent);
        }
        List<Directory> directories = new ArrayList<>();
        for (FileStatus child : list(parent.path)) {
            String[] name = child.getPath().getName().split("=", 2);
            if (child.isDirectory() && name.length == 2) {
                List<String> values = new ArrayList<>(parent.values);
                values.add(ExternalCatalogUtils.unescapePathName(name[1]));
                directories.addAll(discover(new Directory(values, child.getPath())));
            }
        }
        return directories;
    }

    private List<Partition> measure(List<Directory> directories) {
        return inParallel(directories, directory -> measure(directory, 1 + FILES_KEPT / directories.size()));
    }

    /** At most so many of the items, evenly spaced. */
    static <T> List<T> sample(List<T> items, int most) {
        int count = Math.min(items.size(), most);
        return IntStream.range(0, count)
                .mapToObj(i -> items.get((int) ((long) i * items.size() / count)))
                .toList();
    }

    static <T, R> List<R> inParallel(List<T> items, Function<T, R> call) {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            return items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> call.apply(item), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } catch (CompletionException e) {
            throw Reflect.rethrow(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private Partition measure(Directory directory, int filesKept) {
        List<FileStatus> files = list(directory.path).stream()
                .filter(file -> file.isFile() && file.getLen() > 0)
                .toList();
        return new Partition(
                directory.values,
                files.stream().mapToLong(FileStatus::getLen).sum(),
                files.size(),
                sample(files, filesKept));
    }

    private List<FileStatus> list(Path directory) {
        try {
            return Arrays.stream(directory.getFileSystem(conf).listStatus(directory))
                    .filter(child -> !HIDDEN.matcher(child.getPath().getName()).matches())
                    .toList();
        } catch (FileNotFoundException e) {
            // Spark too reads a missing directory as an empty one.
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(new IOException(Secrets.redact("Cannot list " + directory + ": " + e)));
        }
    }
}
