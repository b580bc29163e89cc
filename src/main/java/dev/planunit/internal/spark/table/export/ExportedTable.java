package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Collects what the code of a format finds out about an existing table. */
public final class ExportedTable {
    /** The parts of the name under which to declare it. */
    final List<String> name;

    final StructType schema;
    final TableFormat format;

    /** By column name, what follows its type, such as {@code GENERATED ALWAYS AS (...)}. */
    public final Map<String, String> columnClauses = new HashMap<>();

    /** Such as {@code PARTITIONED BY (days(ts))}, each for a line of its own. */
    public final List<String> clauses = new ArrayList<>();

    /** The format's own properties that change plans; none that could hold a secret. */
    public final Map<String, String> properties = new LinkedHashMap<>();

    /** Empty for a managed table. */
    public Optional<String> location = Optional.empty();

    /** The columns whose values the partitions give, in that order. */
    public List<StructField> partitionColumns = List.of();

    public List<Partition> partitions = List.of();

    /** With exact bounds. */
    public TableStats figures = TableStats.NONE;

    /** Whether the bounds come from a declaration, and so give away no row's value. */
    boolean hasDeclaredBounds;

    /** Whether production's optimizer uses statistics, so that a declaration may give it no others. */
    public boolean isPlannedByStatistics;

    /** Empty if the format takes no size from the catalog. */
    Optional<String> catalogSize = Optional.empty();

    final List<String> remarks = new ArrayList<>();

    public ExportedTable(List<String> name, StructType schema, TableFormat format) {
        this.name = name;
        this.schema = schema;
        this.format = format;
    }

    /** Whether the partitions tell all about the column. They do not for one that Iceberg's partitions derive from. */
    boolean isInFolderNames(String column) {
        return partitionColumns.stream().anyMatch(field -> field.name().equals(column))
                && (format != TableFormat.ICEBERG || !figures.columns().containsKey(column));
    }
}
