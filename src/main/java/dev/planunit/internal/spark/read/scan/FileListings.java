package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.read.expression.SubqueryExpressions;
import dev.planunit.plan.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;

/** Measures what a file index lists. */
final class FileListings {
    private FileListings() {}

    /** Data filters matter to Delta, which skips files by their statistics. */
    static Volume volume(FileIndex index, List<?> partitionFilters, List<Expression> dataFilters) {
        return volume(index, partitionFilters, dataFilters, file -> true);
    }

    static Volume volume(
            FileIndex index, List<?> partitionFilters, List<Expression> dataFilters, Predicate<Path> kept) {
        List<?> partitions = partitions(index, partitionFilters, evaluable(dataFilters));
        long files = 0;
        long bytes = 0;
        for (Object partition : partitions) {
            Volume one = volume(partition, kept);
            files += one.files();
            bytes += one.bytes();
        }
        return new Volume(partitions.size(), files, bytes);
    }

    static List<Expression> evaluable(List<Expression> dataFilters) {
        return dataFilters.stream()
                .filter(filter -> !SubqueryExpressions.occurIn(filter))
                .toList();
    }

    static List<PartitionDirectory> partitions(FileIndex index, List<?> partitionFilters, List<?> dataFilters) {
        return ScanView.LIST_FILES.of(index, Scala.seq(partitionFilters), Scala.seq(dataFilters));
    }

    private static Volume volume(Object partition, Predicate<Path> kept) {
        List<Object> files = new ArrayList<>(ScanView.FILES.of(partition));
        files.removeIf(file -> !kept.test(ScanView.FILE_PATH.of(file)));
        long bytes = 0;
        for (Object file : files) {
            bytes += ScanView.FILE_LENGTH.of(file);
        }
        return new Volume(1, files.size(), bytes);
    }
}
