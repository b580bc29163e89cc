package dev.planunit.internal.spark.table;

import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.table.Layout;
import dev.planunit.internal.table.Sizing;
import dev.planunit.internal.table.ValueType;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.catalog.CatalogColumnStat;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.math.BigInt;

/** A declaration's figures in the form in which {@code ANALYZE TABLE} leaves them in the catalog. */
final class TableStatistics {
    private TableStatistics() {}

    static Optional<CatalogStatistics> of(Sizing sizing, Layout layout, StructType schema) {
        Map<String, CatalogColumnStat> columns = new HashMap<>();
        sizing.columnStatistics(layout.valuesKnown() ? layout.partitionColumns() : List.of())
                .forEach((name, figures) -> columns.put(
                        name,
                        column(
                                figures,
                                TableColumns.valueType(schema.apply(name).dataType()))));
        Option<BigInt> rows =
                Option.apply(sizing.rows().map(TableStatistics::big).orElse(null));
        return sizing.catalogBytes().map(bytes -> new CatalogStatistics(big(bytes), rows, Scala.map(columns)));
    }

    private static CatalogColumnStat column(Map<String, String> figures, @Nullable ValueType type) {
        Function<String, String> bound = type == ValueType.TIMESTAMP ? TableStatistics::timestamp : text -> text;
        return new CatalogColumnStat(
                figure(figures, "distinctCount", text -> big(Long.parseLong(text))),
                figure(figures, "min", bound),
                figure(figures, "max", bound),
                figure(figures, "nullCount", text -> big(Long.parseLong(text))),
                figure(figures, "avgLen", Long::valueOf),
                figure(figures, "maxLen", Long::valueOf),
                Option.empty(),
                CatalogColumnStat.VERSION());
    }

    private static <T> Option<T> figure(Map<String, String> figures, String name, Function<String, T> parser) {
        String text = figures.get(name);
        return text == null ? Option.empty() : Option.apply(parser.apply(text));
    }

    private static String timestamp(String text) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
                .format(ValueType.timestamp(text));
    }

    private static BigInt big(long value) {
        return BigInt.apply(value);
    }
}
