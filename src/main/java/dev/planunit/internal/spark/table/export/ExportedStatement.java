package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.RelativeBounds;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.StatisticsText;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;

/** The statement under which a declared table plans like an existing one. */
public final class ExportedStatement {
    /**
     * What an export may show.
     *
     * @param exactBounds whether to write minima and maxima as they are
     * @param keepsText whether to write all partition values that are text as they are
     */
    public record Style(LocalDate today, boolean exactBounds, boolean keepsText) {}

    private final ExportedTable table;
    private final Style style;
    private final long bytes;
    private final ExportedPartitions values;

    public ExportedStatement(ExportedTable table, Style style) {
        this.table = table;
        this.style = style;
        bytes = table.partitions.stream().mapToLong(Partition::bytes).sum();
        values = new ExportedPartitions(table.partitionColumns, table.partitions, style);
    }

    public String sql() {
        Map<String, String> columns = new LinkedHashMap<>();
        for (StructField field : table.schema.fields()) {
            String clauses = table.columnClauses.getOrDefault(field.name(), "");
            columns.put(field.name(), (TableColumns.writtenType(field).sql() + " " + clauses).strip());
        }
        return DdlWriter.comment(heading())
                + DdlWriter.createTable(table.name, columns, table.format, table.clauses, table.location, properties());
    }

    private String heading() {
        String size = Sizes.format(bytes);
        if (!table.partitionColumns.isEmpty()) {
            size += " in " + Words.count(table.partitions.size(), "partition");
        }
        if (values.count() > Math.max(1, table.partitions.size())) {
            size += ", declared as all " + Words.number(values.count()) + " combinations of their values";
        }
        List<String> lines = new ArrayList<>(List.of(size));
        for (String column : values.madeUp()) {
            lines.add("The values of " + column.replaceAll("\\R", " ")
                    + " are numbers in place of the real ones, which withPartitionValues() writes");
        }
        lines.addAll(table.remarks);
        return String.join("\n", lines);
    }

    private Map<String, Object> properties() {
        Map<String, Object> properties = new LinkedHashMap<>(Map.of(Sizing.SIZE, bytes));
        properties.putAll(values.properties());
        long files = table.partitions.stream().mapToLong(Partition::files).sum();
        if (files >= values.count()) {
            properties.put(Sizing.FILES, Math.min(files, Layout.MAX_FILES));
        }
        table.catalogSize
                .filter(size -> !size.equals(Long.toString(bytes)))
                .ifPresent(size -> properties.put(Sizing.CATALOG_SIZE, size));
        TableStats shown = shownFigures();
        properties.putAll(StatisticsText.properties(shown, RelativeBounds.of(shown, style.today, values.isLive())));
        properties.putAll(table.properties);
        return properties;
    }

    /** Returns the figures in the order of the columns, with no bound that gives away a row's value. */
    private TableStats shownFigures() {
        Map<String, ColumnStats> columns = new LinkedHashMap<>();
        for (StructField field : table.schema.fields()) {
            ColumnStats statistics = table.figures.of(field.name());
            SqlType type = SqlType.of(field.dataType().typeName());
            boolean isPartitionColumn = table.partitionColumns.stream()
                    .anyMatch(column -> column.name().equals(field.name()));
            boolean staysExact = style.exactBounds || table.hasDeclaredBounds || isPartitionColumn;
            if (!statistics.isEmpty()) {
                Optional<Bounds> shown = statistics.bounds().map(bounds -> staysExact ? bounds : bounds.rounded(type));
                columns.put(
                        field.name(),
                        statistics.withBounds(shown).with(within(shown, statistics.distribution(), type)));
            }
        }
        return new TableStats(table.figures.rows(), columns);
    }

    /** Makes the column's bounds the first and last quantile. Without bounds, those of the sample are rounded. */
    private Distribution within(Optional<Bounds> bounds, Distribution values, SqlType type) {
        List<Value> quantiles = new ArrayList<>(values.quantiles());
        if (quantiles.isEmpty() || table.hasDeclaredBounds) {
            return values;
        }
        int last = quantiles.size() - 1;
        Bounds ofSample = new Bounds(quantiles.get(0), quantiles.get(last));
        Bounds ends = bounds.orElseGet(() -> style.exactBounds ? ofSample : ofSample.rounded(type));
        quantiles.set(0, ends.min());
        quantiles.set(last, ends.max());
        quantiles.replaceAll(ends::nearestTo);
        return new Distribution(values.frequent(), quantiles);
    }
}
