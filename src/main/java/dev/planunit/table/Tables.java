package dev.planunit.table;

import dev.planunit.internal.spark.table.ddl.DdlLoader;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;

/**
 * The tables of one session. A declared table has its production size and no data, so Spark plans queries on it as it
 * would in production. A real table has a few rows, for tests that run their query.
 *
 * <pre>{@code
 * Tables tables = Tables.of(spark);
 * tables.load(Path.of("src/test/resources/tables.sql"));
 * tables.table("customers").columns("id BIGINT, segment STRING").size("8 MB").declare();
 * }</pre>
 */
public final class Tables {
    private final SparkSession spark;
    private final Map<String, Object> parameters;

    private Tables(SparkSession spark, Map<String, Object> parameters) {
        this.spark = spark;
        this.parameters = parameters;
    }

    /** The tables of this session. All state is in the session, so any number of instances may share one. */
    public static Tables of(SparkSession spark) {
        return new Tables(Objects.requireNonNull(spark, "The session must not be null"), Map.of());
    }

    /** The same tables, with a value for <code>${name}</code> in the statements that the returned instance loads. */
    public Tables withParameter(String name, Object value) {
        Map<String, Object> more = new HashMap<>(parameters);
        more.put(
                Words.requireText(name, "parameter name"), Objects.requireNonNull(value, "The value must not be null"));
        return new Tables(spark, more);
    }

    /**
     * Loads a file of DDL, or all {@code .sql}, {@code .hql} and {@code .ddl} files in a folder. Tables with {@code planunit.}
     * properties are declared, also if an {@code ALTER TABLE} in another file sets them. Other statements run as they are.
     *
     * <pre>{@code
     * CREATE TABLE sales.orders (order_id BIGINT, event_date DATE) USING parquet PARTITIONED BY (event_date)
     * TBLPROPERTIES ('planunit.size' = '2 TB', 'planunit.partitions.event_date' = '2023-01-01..2025-12-31');
     * }</pre>
     *
     * @throws IllegalArgumentException naming the file, line and cause, if a statement is wrong
     */
    public Tables load(Path file) {
        if (Files.isDirectory(file)) {
            DdlLoader.loadFolder(spark, file, parameters);
        } else {
            DdlLoader.load(spark, TextFiles.read(file), file.toString(), parameters);
        }
        return this;
    }

    /** Like {@link #load}, for a file on the class path, such as {@code "tables.sql"}. */
    public Tables loadResource(String name) {
        String resource = Words.requireText(name, "resource name").replaceFirst("^/", "");
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Tables.class.getClassLoader());
        try (InputStream in = loader.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IllegalArgumentException("Cannot read " + name + ": it is not on the class path");
            }
            DdlLoader.load(spark, TextFiles.read(in, name), name, parameters);
            return this;
        } catch (IOException e) {
            throw TextFiles.failure("read", name, e);
        }
    }

    /** Like {@link #load}, for statements in a string. */
    public Tables loadSql(String statements) {
        DdlLoader.load(spark, TextFiles.normalize(Words.requireText(statements, "SQL text")), "SQL text", parameters);
        return this;
    }

    /** Starts to describe one table, such as {@code orders} or {@code sales.orders}. Its database is created as needed. */
    public TableBuilder table(String name) {
        return new TableBuilder(spark, Words.requireText(name, "table name"));
    }

    /** Starts an export of existing tables, as a file for {@link #load}. */
    public TableExport export(String... tables) {
        if (tables.length == 0) {
            throw new IllegalArgumentException("Name at least one table to export");
        }
        return new TableExport(
                spark,
                Arrays.stream(tables)
                        .map(name -> Words.requireText(name, "table name"))
                        .toList(),
                false,
                false,
                false);
    }

    /** The same with a list. */
    public TableExport export(List<String> tables) {
        return export(tables.toArray(String[]::new));
    }
}
