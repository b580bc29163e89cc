package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.spark.table.HiveFormats;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.files.AvroSchemas;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Honours what a Hive table says about itself only in its properties. */
final class HiveProperties {
    private static final String SPARK_SCHEMA = "spark.sql.sources.schema";

    private HiveProperties() {}

    static void apply(TableDefinition table, Map<String, String> serdeProperties) {
        Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        properties.putAll(serdeProperties);
        properties.putAll(table.properties);
        if (Boolean.parseBoolean(properties.get("transactional"))) {
            throw new BadDeclaration(
                    "transactional",
                    "Spark cannot read Hive's transactional tables. If production does so through"
                            + " other means, set 'transactional' = 'false' beside its size");
        } else if (properties.containsKey(HiveFormats.SPARK_PROVIDER)) {
            ofSparkTable(table, properties, serdeProperties);
        } else if (!table.format().hasOwnMetadata()) {
            if (!table.partitionColumns.isEmpty()) {
                // An overwrite of a Hive table replaces only the partitions that it writes to.
                table.options.putIfAbsent("partitionOverwriteMode", "dynamic");
            }
            ofAvroTable(table, properties);
        }
    }

    /** Hive prints a table that Spark created with a made-up column and location. */
    private static void ofSparkTable(
            TableDefinition table, Map<String, String> properties, Map<String, String> options) {
        String schema = properties.getOrDefault(SPARK_SCHEMA, String.join("", numbered(properties, "part")));
        if (!schema.isEmpty() && ((StructType) DataType.fromJson(schema)).fields().length > 0) {
            table.schema = (StructType) DataType.fromJson(schema);
        } else if (List.of(table.schema.fieldNames()).equals(List.of("col"))) {
            throw new BadDeclaration(
                    HiveFormats.SPARK_PROVIDER,
                    "Hive does not know this table's columns. Run SHOW CREATE TABLE in Spark, or export it");
        }
        if (table.partitionColumns.isEmpty()) {
            table.partitionColumns.addAll(numbered(properties, "partCol"));
        }
        if (properties.containsKey(SPARK_SCHEMA + ".numBuckets")) {
            table.buckets = Integer.parseInt(properties.get(SPARK_SCHEMA + ".numBuckets"));
            table.bucketColumns = numbered(properties, "bucketCol");
            table.sortColumns = numbered(properties, "sortCol");
        }
        table.options.putAll(options);
        table.location = Optional.ofNullable(table.options.remove("path")).orElse(table.location);
    }

    private static List<String> numbered(Map<String, String> properties, String name) {
        return Stream.iterate(0, number -> number + 1)
                .map(number -> properties.get(SPARK_SCHEMA + "." + name + "." + number))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    private static void ofAvroTable(TableDefinition table, Map<String, String> properties) {
        if (table.schema.fields().length > table.partitionColumns.size()) {
            return;
        } else if (properties.containsKey(AvroSchemas.LITERAL)) {
            table.schema =
                    new StructType(Stream.of(AvroSchemas.columns(properties.get(AvroSchemas.LITERAL)), table.schema)
                            .flatMap(columns -> Arrays.stream(columns.fields()))
                            .toArray(StructField[]::new));
        } else if (properties.containsKey("avro.schema.url")) {
            throw new BadDeclaration(
                    "avro.schema.url",
                    "its columns are in a file that PlanUnit does not fetch. Set '" + AvroSchemas.LITERAL
                            + "' to that file's text, beside its size");
        }
    }
}
