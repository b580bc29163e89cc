package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.text.Words;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** An Iceberg schema beside Spark's form of it. A column is given by its path, such as {@code device.os}. */
record IcebergSchema(Object iceberg, StructType spark) {
    static IcebergSchema of(Object iceberg) {
        return new IcebergSchema(
                iceberg, IcebergTableView.TO_STRUCT.of(IcebergTableView.type("spark.SparkSchemaUtil"), iceberg));
    }

    static IcebergSchema convert(StructType schema) {
        return of(IcebergTableView.TO_SCHEMA.of(IcebergTableView.type("spark.SparkSchemaUtil"), schema));
    }

    /** With its column spelt as in the schema. */
    PartitionTransform resolve(PartitionTransform transform, String clause) {
        String name = IcebergTableView.FIELD
                .of(iceberg, transform.column())
                .flatMap(field -> nameOf(IcebergTableView.FIELD_ID.of(field)))
                .orElseThrow(() -> new BadDeclaration(
                        clause,
                        clause + " names " + transform.column() + ", but the columns are: "
                                + Words.list(List.of(spark.fieldNames()))));
        return new PartitionTransform(transform.function(), name, transform.width());
    }

    Optional<String> nameOf(int id) {
        return IcebergTableView.COLUMN_NAME.of(iceberg, id).map(String.class::cast);
    }

    int id(String column) {
        return IcebergTableView.FIELD_ID.of(field(column));
    }

    Object icebergType(String column) {
        return IcebergTableView.TYPE.of(field(column));
    }

    /** Empty for a type whose values a declaration cannot spell out. */
    Optional<IcebergValues> values(String column, ZoneId zone) {
        DataType type = spark;
        boolean topLevel = List.of(spark.fieldNames()).contains(column);
        for (String name : topLevel ? new String[] {column} : column.split("\\.")) {
            type = ((StructType) type).apply(name).dataType();
        }
        SqlType simple = SqlType.of(type.typeName());
        return !simple.isDeclarable() ? Optional.empty() : Optional.of(new IcebergValues(type, simple, zone));
    }

    private Object field(String column) {
        return IcebergTableView.FIELD.of(iceberg, column).orElseThrow();
    }
}
