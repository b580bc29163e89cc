package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.data.layout.RelativeBounds;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.ValueList;
import dev.planunit.internal.spark.table.export.ExportedStatement.Style;
import dev.planunit.internal.spark.table.export.StoredFiles.Partition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** The values and weights under which a table's partitions are declared. */
final class ExportedPartitions {
    /** Values whose sizes are closer together than this factor need no weights. */
    private static final double EVEN_ENOUGH = 1.05;

    /** Up to this many texts are categories that queries name, such as regions. More are names or ids from the data. */
    static final int MOST_CATEGORIES = 30;

    private final List<StructField> columns;
    private final List<Partition> partitions;
    private final Style style;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<String> madeUp = new ArrayList<>();
    private long count = 1;
    private boolean hasLiveColumn;

    ExportedPartitions(List<StructField> columns, List<Partition> partitions, Style style) {
        this.columns = columns;
        this.partitions = partitions;
        this.style = style;
        for (int position = 0; position < columns.size() && !partitions.isEmpty(); ) {
            int parts = Math.min(4, columns.size() - position);
            while (parts > 1 && !addCalendar(position, parts)) {
                parts--;
            }
            if (parts == 1) {
                addColumn(position);
            }
            position += parts;
        }
    }

    Map<String, String> properties() {
        return properties;
    }

    /** How many partitions the declaration has: one for each combination of values. */
    long count() {
        return count;
    }

    /** The columns whose values were replaced. */
    List<String> madeUp() {
        return madeUp;
    }

    /** Whether some values count from {@code today}. */
    boolean isLive() {
        return hasLiveColumn;
    }

    private void addColumn(int position) {
        SqlType type = type(position);
        Comparator<String> order = Comparator.nullsLast(Values.order(type));
        Map<String, Long> sizes =
                new TreeMap<>(Comparator.comparing(value -> value.equals(PartitionValues.NULL) ? null : value, order));
        partitions.forEach(partition -> sizes.merge(value(partition, position), partition.bytes(), Long::sum));
        List<String> values = List.copyOf(sizes.keySet());
        String name = columns.get(position).name();
        if (type.isText() && !style.keepsText() && isPrivate(values)) {
            madeUp.add(name);
            int texts = values.size() - (values.contains(PartitionValues.NULL) ? 1 : 0);
            add(name, "1.." + texts + (texts < values.size() ? ", NULL" : ""), sizes.values());
        } else {
            add(name, relative(ValueList.format(values, type), values), sizes.values());
        }
    }

    private static boolean isPrivate(List<String> values) {
        List<String> texts = values.stream()
                .filter(value -> !value.equals(PartitionValues.NULL)
                        && !DateTexts.CALENDAR_PART.matcher(value).matches())
                .toList();
        return texts.size() > MOST_CATEGORIES || texts.stream().anyMatch(text -> text.contains("@"));
    }

    /** False unless these columns hold a year, a month and so on, spelt as a calendar spells them. */
    private boolean addCalendar(int first, int parts) {
        TreeMap<LocalDateTime, Long> sizes = new TreeMap<>();
        for (Partition partition : partitions) {
            int[] time = {0, 1, 1, 0};
            for (int part = 0; part < parts; part++) {
                SqlType type = type(first + part);
                String value = value(partition, first + part);
                if (!(type.isInteger() || type.isText())
                        || !value.matches(part == 0 ? "(19|20)\\d\\d" : type.isInteger() ? "\\d\\d?" : "\\d\\d")) {
                    return false;
                }
                time[part] = Integer.parseInt(value);
            }
            try {
                sizes.merge(LocalDateTime.of(time[0], time[1], time[2], time[3], 0), partition.bytes(), Long::sum);
            } catch (DateTimeException e) {
                return false;
            }
        }
        List<LocalDate> days = sizes.keySet().stream()
                .map(LocalDateTime::toLocalDate)
                .distinct()
                .toList();
        if (parts == 4) {
            days.forEach(day -> IntStream.range(0, 24).forEach(hour -> sizes.putIfAbsent(day.atTime(hour, 0), 0L)));
        }
        List<String> dates = days.stream()
                .flatMap(day -> parts == 2 ? day.datesUntil(day.plusMonths(1)) : Stream.of(day))
                .map(LocalDate::toString)
                .toList();
        String list = ValueList.format(dates, SqlType.DATE);
        add(
                columns.subList(first, first + parts).stream()
                        .map(StructField::name)
                        .collect(Collectors.joining(",")),
                parts == 2 ? list : relative(list, dates),
                sizes.values());
        return true;
    }

    /** So that a query of the current date still finds partitions long after the export. */
    private String relative(String list, List<String> sorted) {
        List<String> days = sorted.stream()
                .filter(value -> !value.equals(PartitionValues.NULL))
                .toList();
        try {
            boolean isLive = !days.isEmpty()
                    && days.stream().allMatch(DateTexts::isDay)
                    && Math.abs(fromToday(days.get(days.size() - 1))) <= RelativeBounds.LIVE_DAYS;
            hasLiveColumn |= isLive;
            return isLive
                    ? DateTexts.DAY
                            .matcher(list)
                            .replaceAll(day -> String.format(Locale.ROOT, "today%+d", fromToday(day.group()))
                                    .replaceFirst("\\+0$", ""))
                    : list;
        } catch (DateTimeException notADate) {
            return list;
        }
    }

    private long fromToday(String day) {
        return ChronoUnit.DAYS.between(style.today(), LocalDate.parse(day));
    }

    private void add(String name, String values, Collection<Long> sizes) {
        count *= sizes.size();
        Layout.requireWithinLimit(count);
        properties.put(Sizing.PARTITIONS + name, values);
        if ((double) Collections.max(sizes) > Collections.min(sizes) * EVEN_ENOUGH) {
            properties.put(
                    Sizing.WEIGHTS + name, sizes.stream().map(String::valueOf).collect(Collectors.joining(", ")));
        }
    }

    private SqlType type(int position) {
        DataType exact = columns.get(position).dataType();
        SqlType type = SqlType.of(exact.typeName());
        if (!type.isDeclarable()) {
            throw new BadDeclaration("a partition column of the type " + exact.sql() + " cannot be declared");
        }
        return type;
    }

    /** Spark reads a value that does not fit its column as null. */
    private String value(Partition partition, int position) {
        SqlType type = type(position);
        return Optional.ofNullable(partition.values().get(position))
                .filter(text -> !text.isEmpty())
                .flatMap(text -> Values.tryParse(text, type))
                .map(Value::toString)
                .orElse(PartitionValues.NULL);
    }
}
