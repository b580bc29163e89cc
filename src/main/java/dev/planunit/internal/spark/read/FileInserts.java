package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;

/** Builds the insert with which {@code CREATE TABLE AS SELECT} fills a table of files. It is planned, never run. */
final class FileInserts {
    private FileInserts() {}

    /** Empty if the table's provider is no file format. */
    static Optional<LogicalPlan> of(SparkSession spark, CatalogTable table, LogicalPlan query) {
        Map<String, String> options =
                new HashMap<>(Scala.map(table.storage().properties(), String.class, String.class));
        // The place decides nothing in the plan, and this one needs no connection.
        options.put("path", "file:/unwritten");
        Object[] arguments = new Object[DataSource.class.getConstructors()[0].getParameterCount()];
        Object defaults = Reflect.scalaObject(DataSource.class.getName());
        for (int i = 2; i < arguments.length; i++) {
            arguments[i] = Reflect.call(defaults, "apply$default$" + (i + 1));
        }
        arguments[0] = spark;
        arguments[1] = table.provider().get();
        arguments[4] = Reflect.call(table, "partitionColumnNames");
        arguments[5] = table.bucketSpec();
        arguments[6] = Scala.map(options);
        DataSource source = (DataSource) Reflect.create(DataSource.class, arguments);
        return FileFormat.class.isAssignableFrom(source.providingClass())
                ? Optional.of(source.planForWriting(SaveMode.Append, query))
                : Optional.empty();
    }
}
