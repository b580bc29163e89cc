package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.Scala;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.catalog.CatalogColumnStat;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.math.BigInt;

/** Between a declaration's statistics and the form in which {@code ANALYZE TABLE} leaves them in the catalog. */
public final class TableStatistics {
    /** The catalog has timestamps in UTC and to the microsecond. */
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private TableStatistics() {}

    static Optional<CatalogStatistics> toCatalog(Sizing sizing, Layout layout, StructType schema, ZoneId zone) {
        TableStats table = layout.profile().declared().orElse(ofPartitions(sizing, layout));
        Map<String, CatalogColumnStat> columns = new HashMap<>();
        table.columns().forEach((name, column) -> {
            String type = schema.apply(name).dataType().typeName();
            // Spark's estimator crashes on statistics for these types, even on those derived from partition values.
            boolean crashes = type.matches("timestamp_ntz|.* collate .*");
            if (!crashes
                    && !column.without(Statistic.STORED_BYTES)
                            .without(Statistic.SLICES)
                            .without(Statistic.AVERAGE_ELEMENTS)
                            .with(Distribution.UNKNOWN)
                            .isEmpty()) {
                columns.put(name, toCatalog(column, SqlType.of(type), zone));
            }
        });
        return sizing.catalogBytes()
                .map(bytes ->
                        new CatalogStatistics(BigInt.apply(bytes.longValue()), big(table.rows()), Scala.map(columns)));
    }

    /** Without statistics on the partition columns, the cost-based optimizer sees no effect of pruning. */
    private static TableStats ofPartitions(Sizing sizing, Layout layout) {
        Optional<Long> rows = layout.profile().declared().rows();
        Map<String, ColumnStats> columns = new HashMap<>();
        for (PartitionColumn column : layout.partitionColumns()) {
            if (rows.isPresent() && layout.valuesKnown() && !sizing.lacksStatistics(column.name())) {
                columns.put(column.name(), column.statistics(rows.get()));
            }
        }
        return new TableStats(rows, columns);
    }

    private static CatalogColumnStat toCatalog(ColumnStats column, SqlType type, ZoneId zone) {
        Optional<Long> distinct = column.count(Statistic.DISTINCT_COUNT);
        // Spark ignores a distinct count that comes without a null count.
        Option<BigInt> nulls = big(column.count(Statistic.NULL_COUNT).or(() -> distinct.map(any -> 0L)));
        Option<Object> avgLen =
                Option.apply(column.count(Statistic.AVERAGE_LENGTH).orElse(null));
        Option<Object> maxLen = Option.apply(column.count(Statistic.MAX_LENGTH).orElse(null));
        if (type.hasBounds() && column.bounds().isEmpty() && !distinct.equals(Optional.of(0L))) {
            return new UnboundedColumn(big(distinct), nulls, avgLen, maxLen);
        }
        Optional<Bounds> inUtc = column.bounds().map(bounds -> bounds.inZone(type, zone, ZoneOffset.UTC));
        Option<String> min =
                Option.apply(inUtc.map(bounds -> text(bounds.min())).orElse(null));
        Option<String> max =
                Option.apply(inUtc.map(bounds -> text(bounds.max())).orElse(null));
        return new CatalogColumnStat(
                big(distinct), min, max, nulls, avgLen, maxLen, Option.empty(), CatalogColumnStat.VERSION());
    }

    /** Spells a bound as the catalog does. */
    static String text(Value bound) {
        return bound instanceof Value.Time time && !time.isDate() ? TIMESTAMP.format(time.at()) : bound.toString();
    }

    private static Option<BigInt> big(Optional<Long> count) {
        return Option.apply(count.map(known -> BigInt.apply(known.longValue())).orElse(null));
    }

    public static TableStats fromCatalog(CatalogStatistics statistics, StructType schema, ZoneId zone) {
        Map<String, ColumnStats> columns = new HashMap<>();
        for (StructField field : schema.fields()) {
            SqlType type = SqlType.of(field.dataType().typeName());
            statistics
                    .colStats()
                    .get(field.name())
                    .foreach(column -> columns.put(field.name(), fromCatalog(column, type, zone)));
        }
        return new TableStats(
                Scala.optional(statistics.rowCount(), BigInt.class).map(BigInt::longValue), columns);
    }

    /** Bounds that are no numbers, such as {@code NaN}, are left out. */
    private static ColumnStats fromCatalog(CatalogColumnStat column, SqlType type, ZoneId zone) {
        Map<Statistic, Double> figures = new EnumMap<>(Statistic.class);
        column.distinctCount().foreach(count -> figures.put(Statistic.DISTINCT_COUNT, count.doubleValue()));
        column.nullCount().foreach(count -> figures.put(Statistic.NULL_COUNT, count.doubleValue()));
        column.avgLen().foreach(length -> figures.put(Statistic.AVERAGE_LENGTH, ((Long) length).doubleValue()));
        column.maxLen().foreach(length -> figures.put(Statistic.MAX_LENGTH, ((Long) length).doubleValue()));
        Optional<Bounds> inUtc =
                type.hasBounds() && column.min().isDefined() && column.max().isDefined()
                        ? Bounds.tryParse(column.min().get(), column.max().get(), type)
                        : Optional.empty();
        return new ColumnStats(figures, inUtc.map(bounds -> bounds.inZone(type, ZoneOffset.UTC, zone)));
    }
}
