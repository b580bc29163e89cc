package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.ConstructorView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.text.Words;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** A definition's columns in their roles, checked as Spark's analyzer would, which declaring does not wait for. */
public final class TableColumns {
    private final Map<String, StructField> byName;
    private final List<StructField> partitioning;
    private final List<StructField> data;
    private final Option<BucketSpec> bucketing;

    public TableColumns(TableDefinition table, TableFormat format, SQLConf conf) {
        byName = new TreeMap<>(
                conf.caseSensitiveAnalysis() ? Comparator.<String>naturalOrder() : String.CASE_INSENSITIVE_ORDER);
        // Spark makes every column of a file table nullable.
        StructField[] fields = table.schema.asNullable().fields();
        for (StructField field : fields) {
            if (byName.put(field.name(), field) != null) {
                throw new BadDeclaration(field.name(), "the column " + field.name() + " is there twice");
            } else if (format == TableFormat.CSV
                    && SqlType.of(field.dataType().typeName()).isNested()) {
                throw new BadDeclaration(field.name(), "CSV files cannot hold the nested column " + field.name());
            }
        }
        partitioning = resolve(table.partitionColumns, "PARTITIONED");
        data = Arrays.stream(fields)
                .filter(field -> !partitioning.contains(field))
                .toList();
        if (data.isEmpty()) {
            throw new BadDeclaration(
                    fields.length == 0 ? "it has no columns" : "all its columns are partition columns");
        }
        if (format == TableFormat.TEXT
                && (data.size() > 1
                        || !SqlType.of(data.get(0).dataType().typeName()).isText())) {
            throw new BadDeclaration("text", "a table USING text has one STRING column besides its partition columns");
        }
        if (table.bucketColumns.isEmpty() && !table.sortColumns.isEmpty()) {
            throw new BadDeclaration("only a bucketed table can be sorted");
        }
        bucketing = table.bucketColumns.isEmpty() || format == TableFormat.HIVE
                ? Option.empty()
                : Option.apply(bucketSpec(table, conf));
    }

    /** The zone of the timestamps that a declaration spells out, and of its {@code today}. */
    public static ZoneId timeZone(SparkSession spark) {
        return DateTimeUtils.getZoneId(spark.sessionState().conf().sessionLocalTimeZone());
    }

    /** Partition columns come last, wherever they were written. */
    StructType schema() {
        return new StructType(
                Stream.concat(data.stream(), partitioning.stream()).toArray(StructField[]::new));
    }

    /** The columns inside the files, without comments. */
    StructType dataSchema() {
        return new StructType(data.stream()
                .map(field -> new StructField(field.name(), field.dataType(), true, Metadata.empty()))
                .toArray(StructField[]::new));
    }

    public List<Sizing.Column> dataColumns() {
        return columns(data);
    }

    public Object partitionNames() {
        return names(partitioning);
    }

    Option<BucketSpec> bucketing() {
        return bucketing;
    }

    public Sizing sizing(TableDefinition table) {
        return new Sizing(table.properties, table.written, columns(List.of(schema().fields())), columns(partitioning));
    }

    private BucketSpec bucketSpec(TableDefinition table, SQLConf conf) {
        if (table.buckets < 1 || table.buckets > conf.bucketingMaxBuckets()) {
            throw new BadDeclaration(
                    "BUCKETS", "the number of buckets must be from 1 to " + Words.number(conf.bucketingMaxBuckets()));
        }
        List<StructField> keys = resolve(table.bucketColumns, "CLUSTERED");
        List<StructField> order = resolve(table.sortColumns, "SORTED");
        if (partitioning.stream().anyMatch(field -> keys.contains(field) || order.contains(field))) {
            throw new BadDeclaration("CLUSTERED", "a partition column cannot also be a bucket or sort column");
        }
        return ConstructorView.BUCKETS.create(table.buckets, names(keys), names(order));
    }

    private List<StructField> resolve(List<String> names, String clause) {
        List<StructField> fields = new ArrayList<>();
        for (String name : names) {
            StructField field = byName.get(name);
            if (field == null) {
                throw new BadDeclaration(
                        clause, clause + " BY names " + name + ", but the columns are: " + Words.list(byName.keySet()));
            } else if (fields.contains(field)) {
                throw new BadDeclaration(clause, clause + " BY names " + name + " twice");
            }
            fields.add(field);
        }
        return fields;
    }

    private static Object names(List<StructField> fields) {
        return Scala.seq(fields.stream().map(StructField::name).toList());
    }

    private static List<Sizing.Column> columns(List<StructField> fields) {
        return fields.stream()
                .map(field -> new Sizing.Column(
                        field.name(), SqlType.of(field.dataType().typeName())))
                .toList();
    }

    /** The type as the statement has it. Spark holds a CHAR or VARCHAR as a string. */
    public static DataType writtenType(StructField field) {
        return Scala.optional(CharVarcharUtils.getRawType(field.metadata()), DataType.class)
                .orElse(field.dataType());
    }
}
