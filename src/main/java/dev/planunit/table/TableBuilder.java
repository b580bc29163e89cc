package dev.planunit.table;

import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.spark.table.ReplacedTables;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.ddl.LoadedTables;
import dev.planunit.internal.spark.table.ddl.RealTables;
import dev.planunit.internal.spark.table.ddl.TableDeclarer;
import dev.planunit.internal.text.Words;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Describes one table. Nothing happens until {@link #declare()}, {@link #replace()} or {@code create}.
 *
 * <pre>{@code
 * tables.table("sales.orders")
 *         .columns("order_id BIGINT, customer_id BIGINT, event_date DATE")
 *         .partitionValues("event_date", "2023-01-01..2025-12-31")
 *         .size("2 TB")
 *         .declare();
 * tables.table("regions").columns("id INT, name STRING").create(RowFactory.create(1, "eu"));
 * }</pre>
 */
public final class TableBuilder {
    private final SparkSession spark;
    private final TableDefinition table = new TableDefinition();

    TableBuilder(SparkSession spark, String name) {
        this.spark = spark;
        table.name = TableNames.parse(spark, name);
    }

    /** All columns, partition columns included, as in DDL: {@code "id BIGINT, day DATE"}. */
    public TableBuilder columns(String ddl) {
        return columns(StructType.fromDDL(Words.requireText(ddl, "list of columns")));
    }

    /** All columns, partition columns included. */
    public TableBuilder columns(StructType schema) {
        table.schema = Objects.requireNonNull(schema, "The schema must not be null");
        return this;
    }

    /** {@code parquet}, which is the default, or another that can follow {@code USING}. A real table may have any. */
    public TableBuilder format(String format) {
        table.provider = Words.requireText(format, "format");
        return this;
    }

    /** An option of the format, such as {@code header} or {@code compression}. */
    public TableBuilder option(String key, String value) {
        Objects.requireNonNull(value, "The option's value must not be null");
        if (Words.requireText(key, "option's key").equalsIgnoreCase("path")) {
            return location(value);
        }
        table.options.put(key, value);
        return this;
    }

    /** Where a job may read the declared table by path, such as {@code s3a://lake/orders}. Nothing there is touched. */
    public TableBuilder location(String location) {
        table.location = Words.requireText(location, "location");
        return this;
    }

    /** Adds partition columns, outermost first. A declared table also needs their {@link #partitionValues}. */
    public TableBuilder partitionedBy(String... columns) {
        for (String column : columns) {
            if (table.partitionColumns.stream().noneMatch(Words.requireText(column, "column name")::equalsIgnoreCase)) {
                table.partitionColumns.add(column);
            }
        }
        return this;
    }

    /** The same with a list. */
    public TableBuilder partitionedBy(List<String> columns) {
        return partitionedBy(columns.toArray(String[]::new));
    }

    /**
     * Makes this a partition column, with values such as {@code "eu, us, apac"}, {@code "1..12"}, {@code
     * "2023-01-01..2025-12-31"} or {@code "today-1095..today"}. The columns {@code "y,m,d"} or {@code "y,m,d,h"}
     * take a range of dates together.
     */
    public TableBuilder partitionValues(String column, String values) {
        return partitionedBy(
                        Sizing.namesIn(Words.requireText(column, "column name")).toArray(String[]::new))
                .property(Sizing.PARTITIONS + column, values);
    }

    /** Spreads the size over a column's values unevenly, with one weight for each: {@code "70, 25, 5"}. */
    public TableBuilder partitionWeights(String column, String weights) {
        return property(Sizing.WEIGHTS + column, weights);
    }

    /** As {@code CLUSTERED BY (columns) INTO n BUCKETS}. */
    public TableBuilder bucketedBy(int buckets, String... columns) {
        if (columns.length == 0) {
            throw new IllegalArgumentException("Buckets need at least one column");
        }
        table.buckets = buckets;
        table.bucketColumns = List.of(columns);
        return this;
    }

    /** The same with a list. */
    public TableBuilder bucketedBy(int buckets, List<String> columns) {
        return bucketedBy(buckets, columns.toArray(String[]::new));
    }

    /** The order of the rows in each bucket. */
    public TableBuilder sortedBy(String... columns) {
        table.sortColumns = List.of(columns);
        return this;
    }

    /** The same with a list. */
    public TableBuilder sortedBy(List<String> columns) {
        return sortedBy(columns.toArray(String[]::new));
    }

    /** The size of all files together, such as {@code "2 TB"}, where 1 KB is 1024 bytes. */
    public TableBuilder size(String size) {
        return property(Sizing.SIZE, size);
    }

    /** The size of all files together, in bytes. */
    public TableBuilder size(long bytes) {
        return size(Long.toString(bytes));
    }

    /** The size in the catalog's statistics where that differs, or {@code "unknown"} for a table never analyzed. */
    public TableBuilder catalogSize(String size) {
        return property(Sizing.CATALOG_SIZE, size);
    }

    /** The number of rows, for the cost-based optimizer. */
    public TableBuilder rows(long rows) {
        return property(Sizing.ROWS, Long.toString(rows));
    }

    /** The number of files. By default they hold up to 128 MB each, or one bucket. */
    public TableBuilder files(long files) {
        return property(Sizing.FILES, Long.toString(files));
    }

    /** Figures for the cost-based optimizer: {@code "distinctCount=400000, nullCount=0, min=1, max=400000"}. */
    public TableBuilder columnStatistics(String column, String statistics) {
        return property(Sizing.COLUMN + column, statistics);
    }

    /**
     * The values that many rows have, each with its share of all rows: {@code "completed=91%, cancelled=8.5%"}. They
     * are quoted as {@link #partitionValues} are, and {@code "?=30%"} is a value that stays hidden.
     */
    public TableBuilder frequentValues(String column, String shares) {
        return property(Sizing.FREQUENT + column, shares);
    }

    /**
     * Numbers, dates or timestamps from the least to the greatest, with equally many non-null rows between two. With
     * {@code "0.1, 2.4, 4.1, 7.0, 240"}, a quarter of them are over 7.
     */
    public TableBuilder quantiles(String column, String values) {
        return property(Sizing.QUANTILES + column, values);
    }

    /**
     * Declares the table at its size, without data.
     *
     * @throws IllegalArgumentException if the description is wrong or the name is taken
     */
    public void declare() {
        table.ifExists = TableDefinition.IfExists.FAIL;
        TableDeclarer.declare(spark, table);
    }

    /** Like {@link #declare()}, but takes the place of a declared table of the same name. */
    public void replace() {
        table.ifExists = TableDefinition.IfExists.REPLACE;
        ReplacedTables.note(spark, table.name);
        TableDeclarer.declare(spark, table);
        LoadedTables.forget(spark, TableIdentity.label(table.name));
    }

    /** Writes a real table of these rows. Numbers and strings are converted to the types of the {@link #columns}. */
    public void create(Row... rows) {
        RealTables.create(spark, table, List.of(rows));
    }

    /** The same with a list. */
    public void create(List<Row> rows) {
        create(rows.toArray(Row[]::new));
    }

    /** Writes a real table with the columns and rows of this Dataset. */
    public void create(Dataset<?> data) {
        RealTables.create(spark, table, data);
    }

    private TableBuilder property(String key, String value) {
        table.properties.put(key, Words.requireText(value, "value of " + key));
        return this;
    }
}
