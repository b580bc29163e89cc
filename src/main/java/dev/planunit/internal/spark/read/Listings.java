package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Volume;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.FileIndex;

/** Measures what a file index lists. */
final class Listings {
    private Listings() {}

    /** Data filters matter to Delta, which skips files by their statistics. */
    static Volume volume(FileIndex index, List<Object> partitionFilters, List<Object> dataFilters) {
        List<Object> evaluable = dataFilters.stream()
                .filter(filter -> !Subqueries.occurIn((Expression) filter))
                .toList();
        long partitions = 0;
        long files = 0;
        long bytes = 0;
        for (Object directory : Scala.list(
                Reflect.call(index, "listFiles", Scala.seq(partitionFilters), Scala.seq(evaluable)), Object.class)) {
            partitions++;
            for (Object file : Scala.list(directory, "files", Object.class)) {
                files++;
                bytes += (Long) Reflect.call(file, "getLen");
            }
        }
        return new Volume(partitions, files, bytes);
    }
}
