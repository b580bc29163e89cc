package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.ColumnStatistics;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.TableFigures;
import dev.planunit.internal.spark.compat.Scala;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.catalog.CatalogColumnStat;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.math.BigInt;

/** Between a declaration's figures and the form in which {@code ANALYZE TABLE} leaves them in the catalog. */
public final class TableStatistics {
    private TableStatistics() {}

    static Optional<CatalogStatistics> toCatalog(Sizing sizing, Layout layout, StructType schema, ZoneId zone) {
        Map<String, CatalogColumnStat> columns = new HashMap<>();
        sizing.columnStatistics(layout.valuesKnown() ? layout.partitionColumns() : List.of())
                .forEach((name, figures) -> {
                    if (!Set.of(ColumnStatistics.SIZE, ColumnStatistics.SLICES).containsAll(figures.keySet())) {
                        columns.put(name, column(figures, schema.apply(name).dataType(), zone));
                    }
                });
        // Spark's estimator crashes on statistics for these types, even on those derived from partition values.
        columns.keySet()
                .removeIf(name -> schema.apply(name).dataType().typeName().matches("timestamp_ntz|.* collate .*"));
        Option<BigInt> rows =
                Option.apply(sizing.rows().map(TableStatistics::big).orElse(null));
        return sizing.catalogBytes().map(bytes -> new CatalogStatistics(big(bytes), rows, Scala.map(columns)));
    }

    public static TableFigures fromCatalog(CatalogStatistics statistics, StructType schema, ZoneId zone) {
        Map<String, Map<String, String>> columns = new HashMap<>();
        for (StructField field : schema.fields()) {
            statistics
                    .colStats()
                    .get(field.name())
                    .foreach(column -> columns.put(field.name(), fromCatalog(column, field.dataType(), zone)));
        }
        return new TableFigures(
                Scala.optional(statistics.rowCount(), BigInt.class).map(BigInt::longValue), columns);
    }

    /** Bounds that are no numbers, such as {@code NaN}, are left out. */
    private static Map<String, String> fromCatalog(CatalogColumnStat column, DataType type, ZoneId zone) {
        Map<String, String> figures = new HashMap<>();
        column.distinctCount().foreach(count -> figures.put("distinctCount", count.toString()));
        column.nullCount().foreach(count -> figures.put("nullCount", count.toString()));
        if (isOrdered(type) && isBound(column.min()) && isBound(column.max())) {
            figures.put("min", shift(column.min().get(), type, ZoneOffset.UTC, zone));
            figures.put("max", shift(column.max().get(), type, ZoneOffset.UTC, zone));
        }
        column.avgLen().foreach(length -> figures.put("avgLen", length.toString()));
        column.maxLen().foreach(length -> figures.put("maxLen", length.toString()));
        return figures;
    }

    private static CatalogColumnStat column(Map<String, String> figures, DataType type, ZoneId zone) {
        Option<BigInt> distinct = figure(figures, "distinctCount", text -> big(Long.parseLong(text)));
        Option<BigInt> nulls = figure(figures, "nullCount", text -> big(Long.parseLong(text)));
        if (distinct.isDefined() && nulls.isEmpty()) {
            // Spark ignores a distinct count that comes without a null count.
            nulls = Option.apply(big(0));
        }
        Option<Object> avgLen = figure(figures, "avgLen", Long::valueOf);
        Option<Object> maxLen = figure(figures, "maxLen", Long::valueOf);
        if (isOrdered(type) && !figures.containsKey("min") && !"0".equals(figures.get("distinctCount"))) {
            return new UnboundedColumn(distinct, nulls, avgLen, maxLen);
        }
        Option<String> min = figure(figures, "min", text -> shift(text, type, zone, ZoneOffset.UTC));
        Option<String> max = figure(figures, "max", text -> shift(text, type, zone, ZoneOffset.UTC));
        return new CatalogColumnStat(
                distinct, min, max, nulls, avgLen, maxLen, Option.empty(), CatalogColumnStat.VERSION());
    }

    private static boolean isOrdered(DataType type) {
        ValueType simple = TableColumns.valueType(type);
        return simple != null && simple != ValueType.STRING;
    }

    private static boolean isBound(Option<String> value) {
        return value.isDefined() && !value.get().matches("NaN|-?Infinity");
    }

    private static <T> Option<T> figure(Map<String, String> figures, String name, Function<String, T> parser) {
        String text = figures.get(name);
        return text == null ? Option.empty() : Option.apply(parser.apply(text));
    }

    /** A declaration has timestamps in the session's time zone, the catalog in UTC and to the microsecond. */
    public static String shift(String value, DataType type, ZoneId from, ZoneId to) {
        if (TableColumns.valueType(type) != ValueType.TIMESTAMP) {
            return value;
        }
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
                .format(ValueType.timestamp(value)
                        .atZone(from)
                        .withZoneSameInstant(type.equals(DataTypes.TimestampType) ? to : from));
    }

    private static BigInt big(long value) {
        return BigInt.apply(value);
    }
}
