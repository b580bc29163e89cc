package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.model.PartitionTransform;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The partitions that a transform other than {@code bucket} makes of a column's values. Each goes by the least value that
 * it can hold. As in Iceberg, days and hours are those of UTC.
 *
 * @param scale the digits after the point, if the column is a decimal
 */
public record TransformedColumn(PartitionTransform transform, ValueType type, int scale) {
    private static final long WHOLE_TABLE = 1L << 40;

    /** Each declared value brings its weight to the partition that holds it. */
    PartitionColumn partitions(PartitionColumn declared) {
        if (transform.isIdentity()) {
            return declared;
        }
        PartitionValues values = declared.values();
        boolean wholeDays = transform.function() == PartitionTransform.Function.HOURS
                && values.withoutNull().stream()
                        .allMatch(value ->
                                ValueType.timestamp(value).toLocalTime().equals(LocalTime.MIDNIGHT));
        Map<String, Long> weights = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            List<String> starts = value.equals(PartitionValues.NULL)
                    ? List.of(value)
                    : wholeDays ? hoursOf(ValueType.timestamp(value)) : List.of(start(value));
            for (String start : starts) {
                weights.merge(start, declared.share(WHOLE_TABLE, i) / starts.size(), Long::sum);
            }
        }
        String starts = ValueList.format(List.copyOf(weights.keySet()), type);
        return new PartitionColumn(declared.name(), PartitionValues.parse(starts, type, LocalDate.EPOCH))
                .weighted(weights.values().stream().map(String::valueOf).collect(joining(",")));
    }

    /** A value from each partition within these bounds, as a declaration lists them. */
    String valuesBetween(String min, String max) {
        if (transform.isTime()) {
            return ValueType.timestamp(min).toLocalDate() + ".."
                    + ValueType.timestamp(max).toLocalDate();
        }
        List<String> starts = new ArrayList<>();
        BigDecimal last = new BigDecimal(max);
        for (BigDecimal at = new BigDecimal(start(min)); at.compareTo(last) <= 0; at = at.add(step())) {
            starts.add(at.toPlainString());
            Layout.requireWithinLimit(starts.size());
        }
        return String.join(",", starts);
    }

    /** The values that a partition can hold. */
    Bounds bounds(String start) {
        if (transform.isIdentity()) {
            return new Bounds(start, start);
        } else if (transform.isTime()) {
            LocalDateTime end = ValueType.timestamp(start).plus(1, unit()).minus(1, ChronoUnit.MICROS);
            return new Bounds(start, text(end));
        } else if (type == ValueType.STRING) {
            return new Bounds(start, start.codePoints().count() < transform.width() ? start : start + '\uFFFD');
        }
        BigDecimal end = new BigDecimal(start).add(step()).subtract(BigDecimal.valueOf(1, scale));
        return new Bounds(start, end.toPlainString());
    }

    /** The partition that Iceberg numbers so, counting years, months, days or hours from 1970. */
    public String sinceEpoch(long number) {
        return text(LocalDate.EPOCH.atStartOfDay().plus(number, unit()));
    }

    /** The partition that holds the value. */
    public String start(String value) {
        if (transform.isIdentity()) {
            return value;
        } else if (transform.isTime()) {
            LocalDateTime time = ValueType.timestamp(value);
            return text(
                    switch (unit()) {
                        case YEARS -> time.toLocalDate().withDayOfYear(1).atStartOfDay();
                        case MONTHS -> time.toLocalDate().withDayOfMonth(1).atStartOfDay();
                        default -> time.truncatedTo(unit());
                    });
        } else if (type == ValueType.STRING) {
            int length = (int) Math.min(transform.width(), value.codePoints().count());
            return value.substring(0, value.offsetByCodePoints(0, length));
        }
        return new BigDecimal(value)
                .divide(step(), 0, RoundingMode.FLOOR)
                .multiply(step())
                .toPlainString();
    }

    private List<String> hoursOf(LocalDateTime day) {
        return IntStream.range(0, 24)
                .mapToObj(hour -> text(day.plusHours(hour)))
                .toList();
    }

    private BigDecimal step() {
        return BigDecimal.valueOf(transform.width(), scale);
    }

    private ChronoUnit unit() {
        return ChronoUnit.valueOf(transform.function().name());
    }

    private String text(LocalDateTime time) {
        return type == ValueType.DATE ? time.toLocalDate().toString() : type.canonical(time.toString());
    }
}
