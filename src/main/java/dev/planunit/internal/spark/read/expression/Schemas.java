package dev.planunit.internal.spark.read.expression;

import dev.planunit.internal.read.Sources;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's schemas as lists of leaf columns. */
public final class Schemas {
    private Schemas() {}

    public static Map<String, String> types(StructType schema) {
        Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Arrays.stream(schema.fields()).forEach(field -> types.put(field.name(), typeName(field.dataType())));
        return types;
    }

    /** Paths such as {@code device.os}. Arrays and maps of structs count as their fields, which Spark prunes alike. */
    public static List<String> leaves(StructType schema) {
        List<String> leaves = new ArrayList<>();
        for (StructField field : schema.fields()) {
            addLeaves(field.name(), field.dataType(), leaves);
        }
        return List.copyOf(leaves);
    }

    /** The leaves without the given columns, and without the ones that Spark and Delta add for their own use. */
    public static List<String> dataLeaves(StructType schema, Collection<String> partitionColumns) {
        List<String> leaves = new ArrayList<>(leaves(schema));
        leaves.removeIf(leaf -> partitionColumns.contains(leaf) || Sources.isInternalColumn(leaf));
        return List.copyOf(leaves);
    }

    /** The type of a column or field of the schema; empty if it has none of that path. */
    public static String typeOf(Expression reference, StructType schema) {
        return reference.kind() == Expression.Kind.COLUMN
                ? reference.type()
                : find(reference, schema).map(Schemas::typeName).orElse("");
    }

    private static Optional<DataType> find(Expression reference, StructType schema) {
        Optional<DataType> parent = reference.kind() == Expression.Kind.FIELD
                ? find(reference.children().get(0), schema)
                : Optional.of(schema);
        return parent.stream()
                .flatMap(type -> type instanceof StructType struct ? Stream.of(struct.fields()) : Stream.empty())
                .filter(field -> field.name().equalsIgnoreCase(reference.name()))
                .map(StructField::dataType)
                .findFirst();
    }

    /** Spark 4.1 reads a VARIANT column as a struct with a numbered field for each path that the query takes. */
    static boolean isVariantPaths(DataType type) {
        return type instanceof StructType struct
                && struct.fields().length > 0
                && struct.fields()[0].metadata().contains("__VARIANT_METADATA_KEY");
    }

    static String typeName(DataType type) {
        if (isVariantPaths(type)) {
            return "variant";
        }
        return isNested(type) ? type.typeName() : type.simpleString();
    }

    public static boolean isNested(DataType type) {
        return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
    }

    private static void addLeaves(String path, DataType type, List<String> leaves) {
        if (type instanceof ArrayType array) {
            addLeaves(path, array.elementType(), leaves);
        } else if (type instanceof MapType map) {
            addLeaves(path, map.valueType(), leaves);
        } else if (type instanceof StructType struct && struct.fields().length > 0 && !isVariantPaths(type)) {
            for (StructField field : struct.fields()) {
                addLeaves(path + "." + field.name(), field.dataType(), leaves);
            }
        } else {
            leaves.add(path);
        }
    }
}
