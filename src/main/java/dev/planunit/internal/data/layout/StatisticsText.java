package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes a column's statistics as a declaration has them: {@code distinctCount=400000, min=1, max=400000}. */
public final class StatisticsText {
    private static final String MIN = "min";
    private static final String MAX = "max";

    /** The bounds stand where Spark lists them, after the counts. */
    private static final List<String> NAMES = Stream.of(Statistic.values())
            .flatMap(statistic -> statistic == Statistic.NULL_COUNT
                    ? Stream.of(statistic.declaredName(), MIN, MAX)
                    : Stream.of(statistic.declaredName()))
            .filter(name -> !name.isEmpty())
            .toList();

    private StatisticsText() {}

    /** Returns the table properties that declare these statistics. */
    public static Map<String, String> properties(TableStats table, RelativeBounds spelling) {
        Map<String, String> properties = new LinkedHashMap<>();
        table.rows().ifPresent(count -> properties.put(Sizing.ROWS, count.toString()));
        table.columns().forEach((name, column) -> {
            Distribution values = column.distribution();
            properties.put(Sizing.COLUMN + name, format(column, spelling::bound));
            properties.put(Sizing.FREQUENT + name, DistributionText.format(values.frequent(), spelling::frequent));
            properties.put(
                    Sizing.QUANTILES + name,
                    values.quantiles().stream().map(spelling::quantile).collect(joining(", ")));
        });
        properties.values().removeIf(String::isEmpty);
        return properties;
    }

    private static String format(ColumnStats column, Function<Value, String> spelling) {
        Map<String, Object> texts = new HashMap<>();
        column.figures()
                .forEach((statistic, figure) -> texts.put(
                        statistic.declaredName(),
                        statistic == Statistic.AVERAGE_ELEMENTS ? fraction(figure) : Math.round(figure)));
        column.bounds().ifPresent(bounds -> {
            texts.put(MIN, spelling.apply(bounds.min()));
            texts.put(MAX, spelling.apply(bounds.max()));
        });
        return NAMES.stream()
                .filter(texts::containsKey)
                .map(name -> name + "=" + texts.get(name))
                .collect(joining(", "));
    }

    static String fraction(double number) {
        return new BigDecimal(number, new MathContext(6)).stripTrailingZeros().toPlainString();
    }

    static ColumnStats parse(String text, SqlType type) {
        Map<String, String> texts = split(text);
        ColumnStats column = ColumnStats.NONE;
        for (Statistic statistic : Statistic.values()) {
            String figure = texts.get(statistic.declaredName());
            if (figure != null) {
                column = column.with(statistic, figure(statistic, figure, type));
            }
        }
        return column.withBounds(bounds(texts.get(MIN), texts.get(MAX), type));
    }

    private static double figure(Statistic statistic, String text, SqlType type) {
        if (statistic != Statistic.AVERAGE_ELEMENTS) {
            return (double) (statistic == Statistic.STORED_BYTES ? Sizes.parse(text) : Sizing.count(text));
        } else if (!type.is(SqlType.Kind.ARRAY, SqlType.Kind.MAP)) {
            throw new BadDeclaration("only an array or a map can have avgElements");
        } else if (!text.matches("\\d{1,9}(\\.\\d+)?")) {
            throw new BadDeclaration("'" + text + "' is not a number of elements, such as 12 or 2.5");
        }
        return Double.parseDouble(text);
    }

    private static Optional<Bounds> bounds(@Nullable String min, @Nullable String max, SqlType type) {
        if (min == null && max == null) {
            return Optional.empty();
        } else if (!type.hasBounds()) {
            throw new BadDeclaration("Spark keeps min and max only for numbers, dates, timestamps and booleans");
        } else if (min == null || max == null) {
            // Where a comma is missing, the one bound holds the other and is the better thing to blame.
            Values.parse(Objects.requireNonNullElse(min, max), type);
            throw new BadDeclaration("min and max go together: give both or neither");
        }
        Bounds bounds = Bounds.parse(min, max, type);
        if (bounds.min().compareTo(bounds.max()) > 0) {
            throw new BadDeclaration("min=" + bounds.min() + " is greater than max=" + bounds.max());
        }
        return Optional.of(bounds);
    }

    private static Map<String, String> split(String text) {
        Map<String, String> statistics = new HashMap<>();
        // A comma before a digit is a thousands separator.
        for (String entry : text.split(",(?!\\d)", -1)) {
            String[] parts = entry.split("=", 2);
            String name = NAMES.stream()
                    .filter(known -> parts.length == 2 && known.equalsIgnoreCase(parts[0].strip()))
                    .findFirst()
                    .orElseThrow(() -> new BadDeclaration("'" + entry.strip()
                            + "' is not a statistic: write name=value, where the names are " + Words.list(NAMES)));
            if (statistics.put(name, parts[1].strip()) != null) {
                throw new BadDeclaration(name + " is there twice");
            }
        }
        return statistics;
    }
}
