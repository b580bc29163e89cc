package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.WrittenRows;
import dev.planunit.internal.model.Provenance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A table as a DDL statement, the builder or a dry run describes it, not yet checked. */
public final class TableDefinition {
    /** What to do if the session has a table of this name, or a declared table at this location. */
    public enum IfExists {
        FAIL,
        /** Do nothing if it was declared the same way; fail otherwise. */
        KEEP_IF_SAME,
        /** Replace it if it is a declared table; fail on a real one. */
        REPLACE
    }

    /** The parts of the name. Empty for files at a location that no table stands for. */
    public List<String> name = List.of();

    public StructType schema = new StructType();

    /** The word after {@code USING}. */
    public String provider = TableFormat.PARQUET.provider();

    public final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    public final List<String> partitionColumns = new ArrayList<>();

    /**
     * False if nobody can know the partition values, as for the output of a dry run. The columns then still take
     * partition filters, but these do not reduce the estimate.
     */
    public boolean partitionValuesKnown = true;

    /** False for the output of a dry run whose size follows from fixtures, and so says nothing about production. */
    public boolean sizeDeclared = true;

    /** For Delta and Iceberg: all that {@code PARTITIONED BY} lists, in its order, such as {@code days(ts)}. */
    public final List<Transform> transforms = new ArrayList<>();

    /** The columns of {@code CLUSTER BY}. */
    public List<String> clusterColumns = List.of();

    /** By column name, the SQL expression of its {@code GENERATED ALWAYS AS}. */
    public final Map<String, String> generated = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public int buckets;
    public List<String> bucketColumns = List.of();
    public List<String> sortColumns = List.of();
    public @Nullable String location;
    public @Nullable String comment;

    /** The table's properties, among them the {@code planunit.} ones that give its size. */
    public final Map<String, String> properties = new LinkedHashMap<>();

    /** Present for the output of a dry run. */
    public Optional<WrittenRows> written = Optional.empty();

    /** Null until it is declared, unless a job wrote its rows. */
    public @Nullable Provenance provenance;

    public IfExists ifExists = IfExists.FAIL;

    public TableFormat format() {
        return TableFormat.of(provider);
    }

    /** Whether a job writes it, and the estimate knows the least and the greatest value of this column. */
    public boolean hasWrittenRange(String column) {
        return written.flatMap(rows -> rows.stats().of(column).bounds()).isPresent();
    }

    /** The same table without what its {@code planunit.} properties say of its rows, to take this one's place. */
    TableDefinition emptied() {
        TableDefinition copy = new TableDefinition();
        copy.schema = schema;
        copy.provider = provider;
        copy.options.putAll(options);
        copy.partitionColumns.addAll(partitionColumns);
        copy.transforms.addAll(transforms);
        copy.clusterColumns = clusterColumns;
        copy.generated.putAll(generated);
        copy.buckets = buckets;
        copy.bucketColumns = bucketColumns;
        copy.sortColumns = sortColumns;
        copy.properties.putAll(properties);
        copy.properties.keySet().removeIf(Sizing::isOurs);
        copy.ifExists = IfExists.REPLACE;
        return copy;
    }
}
