package dev.planunit.table;

import dev.planunit.internal.spark.table.DdlExporter;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * The DDL file that declares existing tables at their present size. It is made from the catalog and from directory
 * listings: no data file is opened and no Spark job runs.
 *
 * <pre>{@code
 * Tables.of(spark).export("sales.orders", "sales.customers").writeTo(Path.of("tables.sql"));
 * }</pre>
 */
public final class TableExport {
    private final SparkSession spark;
    private final List<String> tables;
    private final boolean withMinAndMax;

    TableExport(SparkSession spark, List<String> tables, boolean withMinAndMax) {
        this.spark = spark;
        this.tables = tables;
        this.withMinAndMax = withMinAndMax;
    }

    /**
     * An export that also has each column's minimum and maximum, where the catalog knows them. They are values from the
     * data, so they are left out by default; the cost-based optimizer needs them to estimate range filters.
     */
    public TableExport withMinAndMax() {
        return new TableExport(spark, tables, true);
    }

    /**
     * The text of the file.
     *
     * @throws IllegalArgumentException if a table does not exist or cannot be declared
     */
    public String ddl() {
        return DdlExporter.export(spark, tables, withMinAndMax);
    }

    /** Replaces the file in one step. If any table cannot be exported, the file stays as it was. */
    public void writeTo(Path file) {
        TextFiles.write(file, ddl());
    }
}
