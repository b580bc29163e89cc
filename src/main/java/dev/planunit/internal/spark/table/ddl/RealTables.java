package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.iceberg.IcebergCatalogs;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Words;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes small tables with real rows into the session's warehouse. */
public final class RealTables {
    private RealTables() {}

    public static void create(SparkSession spark, TableDefinition table, List<Row> rows) {
        if (table.schema.fields().length == 0) {
            throw failure(table, "rows need columns(...)");
        }
        StructType schema = (StructType) CharVarcharUtils.replaceCharVarcharWithString(table.schema.asNullable());
        ZoneId zone = TableColumns.timeZone(spark);
        List<Row> typed = new ArrayList<>();
        for (Row row : rows) {
            try {
                typed.add(convert(row, schema.fields(), zone));
            } catch (IllegalArgumentException e) {
                throw failure(table, "row " + (typed.size() + 1) + " " + e.getMessage());
            }
        }
        // One task, so that the number of files does not follow the number of cores.
        write(spark, table, spark.createDataFrame(typed, schema).coalesce(1));
    }

    public static void create(SparkSession spark, TableDefinition table, Dataset<?> data) {
        if (data.sparkSession() != spark) {
            throw failure(table, "the Dataset belongs to another session, where the table would end up");
        } else if (table.schema.fields().length > 0) {
            throw failure(table, "a Dataset brings its own columns: leave out columns(...)");
        }
        write(spark, table, data);
    }

    private static void write(SparkSession spark, TableDefinition table, Dataset<?> data) {
        if (table.location != null || table.properties.keySet().stream().anyMatch(Sizing::isOurs)) {
            throw failure(
                    table,
                    "a real table takes its size, statistics and partition values from its rows,"
                            + " and lies in the warehouse: leave these and the location out, or call declare()");
        }
        IcebergCatalogs.prepareForRealTable(spark, table.name, "USING " + table.provider);
        TableNames.ensureDatabaseOf(spark, table.name);
        DataFrameWriter<?> writer = data.write().format(table.provider).options(table.options);
        if (!table.partitionColumns.isEmpty()) {
            writer.partitionBy(table.partitionColumns.toArray(String[]::new));
        }
        if (!table.bucketColumns.isEmpty()) {
            writer.bucketBy(table.buckets, table.bucketColumns.get(0), rest(table.bucketColumns));
        }
        if (!table.sortColumns.isEmpty()) {
            writer.sortBy(table.sortColumns.get(0), rest(table.sortColumns));
        }
        writer.saveAsTable(DdlWriter.name(table.name));
    }

    private static Row convert(Row row, StructField[] columns, ZoneId zone) {
        if (row.length() != columns.length) {
            throw new IllegalArgumentException(
                    "has " + Words.count(row.length(), "value") + " for " + Words.count(columns.length, "column"));
        }
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = row.isNullAt(i) ? null : convert(row.get(i), columns[i].dataType(), zone);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "does not fit the column " + columns[i].name() + ": " + e.getMessage(), e);
            }
        }
        return RowFactory.create(values);
    }

    /** Lets a test write {@code 1} for a BIGINT and {@code "2025-03-03"} for a DATE, where Spark wants exact classes. */
    private static Object convert(Object value, DataType type, ZoneId zone) {
        SqlType simple = SqlType.of(type.typeName());
        if (!simple.isDeclarable() || !(value instanceof String || value instanceof Number)) {
            return value;
        }
        // A declaration has no NaN or Infinity, but a row may.
        Value parsed = simple.is(SqlType.Kind.FLOAT, SqlType.Kind.DOUBLE)
                ? new Value.Opaque(value.toString())
                : Values.parse(value.toString(), simple);
        Object exact = Values.toJava(parsed, simple, zone);
        if (exact instanceof BigDecimal decimal && decimal.precision() > simple.precision()) {
            // Spark would store null.
            throw new IllegalArgumentException(parsed + " is too large for " + type.sql());
        }
        return exact;
    }

    private static String[] rest(List<String> columns) {
        return columns.subList(1, columns.size()).toArray(String[]::new);
    }

    private static IllegalArgumentException failure(TableDefinition table, String cause) {
        return new IllegalArgumentException("Cannot create " + String.join(".", table.name) + ": " + cause);
    }
}
