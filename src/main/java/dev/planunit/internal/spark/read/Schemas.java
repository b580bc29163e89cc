package dev.planunit.internal.spark.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's schemas as lists of leaf columns. */
final class Schemas {
    private Schemas() {}

    /** Paths such as {@code device.os}. Arrays and maps of structs count as their fields, which Spark prunes alike. */
    static List<String> leaves(StructType schema) {
        List<String> leaves = new ArrayList<>();
        for (StructField field : schema.fields()) {
            addLeaves(field.name(), field.dataType(), leaves);
        }
        return List.copyOf(leaves);
    }

    /** The leaves without the given columns, and without the ones that Spark and Delta add for their own use. */
    static List<String> dataLeaves(StructType schema, Collection<String> partitionColumns) {
        List<String> leaves = new ArrayList<>(leaves(schema));
        leaves.removeIf(leaf -> partitionColumns.contains(leaf)
                || leaf.startsWith("_tmp_metadata_")
                || leaf.startsWith("__delta_internal_"));
        return List.copyOf(leaves);
    }

    static String typeName(DataType type) {
        return isNested(type) ? type.typeName() : type.simpleString();
    }

    static boolean isNested(DataType type) {
        return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
    }

    private static void addLeaves(String path, DataType type, List<String> leaves) {
        if (type instanceof ArrayType array) {
            addLeaves(path, array.elementType(), leaves);
        } else if (type instanceof MapType map) {
            addLeaves(path, map.valueType(), leaves);
        } else if (type instanceof StructType struct && struct.fields().length > 0) {
            for (StructField field : struct.fields()) {
                addLeaves(path + "." + field.name(), field.dataType(), leaves);
            }
        } else {
            leaves.add(path);
        }
    }
}
