package dev.planunit.table;

import dev.planunit.internal.spark.table.ddl.DdlExporter;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * The DDL file that declares existing tables at their present size. It is made from the catalog, directory
 * listings and Parquet footers: no row is read, unless you ask for it {@linkplain #withSample with a sample}.
 *
 * <pre>{@code
 * Tables.of(spark).export("sales.orders", "sales.customers").writeTo(Path.of("tables.sql"));
 * }</pre>
 */
public final class TableExport {
    private final SparkSession spark;
    private final List<String> tables;
    private final boolean withMinAndMax;
    private final boolean withPartitionValues;
    private final boolean withSample;

    TableExport(
            SparkSession spark,
            List<String> tables,
            boolean withMinAndMax,
            boolean withPartitionValues,
            boolean withSample) {
        this.withSample = withSample;
        this.withPartitionValues = withPartitionValues;
        this.spark = spark;
        this.tables = tables;
        this.withMinAndMax = withMinAndMax;
    }

    /**
     * An export with the exact minimum and maximum of each number and timestamp. They are values from the data, so by
     * default they are rounded outwards, by up to a hundredth of the range or to midnight.
     */
    public TableExport withMinAndMax() {
        return new TableExport(spark, tables, true, withPartitionValues, withSample);
    }

    /**
     * An export with all text values of partition columns. By default a column with over 30 of them, or with e-mail
     * addresses, gets numbers in their place.
     */
    public TableExport withPartitionValues() {
        return new TableExport(spark, tables, withMinAndMax, true, withSample);
    }

    /**
     * An export that also reads rows, for what the metadata lack: distinct counts, lengths, frequent values and
     * quantiles. A Spark job reads up to 64 splits of 128 MB, spread over each table, and keeps 100,000 of their rows.
     * The executors need PlanUnit's jar.
     *
     * <p>A frequent value is written only if it is a category, such as a state or a country, or a stand-in such as
     * {@code ""} or {@code -1}. Others are written as {@code ?}, and quantiles are rounded.
     *
     * <pre>{@code
     * Tables.of(spark).export("trips").withSample().writeTo(Path.of("tables.sql"));
     * }</pre>
     */
    public TableExport withSample() {
        return new TableExport(spark, tables, withMinAndMax, withPartitionValues, true);
    }

    /**
     * The text of the file.
     *
     * @throws IllegalArgumentException if a table does not exist or cannot be declared
     */
    public String ddl() {
        return DdlExporter.export(spark, tables, withMinAndMax, withPartitionValues, withSample);
    }

    /** Replaces the file in one step. If any table cannot be exported, the file stays as it was. */
    public void writeTo(Path file) {
        TextFiles.write(file, ddl());
    }
}
