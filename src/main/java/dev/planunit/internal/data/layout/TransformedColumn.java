package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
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
 */
public record TransformedColumn(PartitionTransform transform, SqlType type) {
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
                                DateTexts.timestamp(value).toLocalTime().equals(LocalTime.MIDNIGHT));
        Map<String, Long> weights = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            List<String> starts = value.equals(PartitionValues.NULL)
                    ? List.of(value)
                    : wholeDays ? hoursOf(DateTexts.timestamp(value)) : List.of(start(value));
            for (String start : starts) {
                weights.merge(start, declared.share(WHOLE_TABLE, i) / starts.size(), Long::sum);
            }
        }
        return new PartitionColumn(declared.name(), PartitionValues.of(weights.keySet(), type))
                .weighted(weights.values().stream().map(String::valueOf).collect(joining(",")));
    }

    /** A value from each partition within these bounds, as a declaration lists them. */
    String valuesWithin(Bounds bounds) {
        if (bounds.min() instanceof Value.Time first && bounds.max() instanceof Value.Time last) {
            return first.at().toLocalDate() + ".." + last.at().toLocalDate();
        }
        List<String> starts = new ArrayList<>();
        BigDecimal last = ((Value.Numeric) bounds.max()).amount();
        for (BigDecimal at = new BigDecimal(start(bounds.min().toString()));
                at.compareTo(last) <= 0;
                at = at.add(step())) {
            starts.add(at.toPlainString());
            Layout.requireWithinLimit(starts.size());
        }
        return String.join(",", starts);
    }

    /** The values that a partition can hold. */
    Bounds bounds(String partition) {
        Value start = Values.parse(partition, type);
        return new Bounds(start, transform.isIdentity() ? start : end(start));
    }

    private Value end(Value start) {
        if (start instanceof Value.Time time) {
            return new Value.Time(time.at().plus(1, unit()).minus(1, ChronoUnit.MICROS), type.isDate());
        } else if (start instanceof Value.Numeric number) {
            return new Value.Numeric(number.amount().add(step()).subtract(BigDecimal.valueOf(1, type.scale())));
        }
        boolean isWhole = start.toString().codePoints().count() < transform.width();
        return isWhole ? start : new Value.Text(start + "\uFFFD");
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
            LocalDateTime time = DateTexts.timestamp(value);
            return text(
                    switch (unit()) {
                        case YEARS -> time.toLocalDate().withDayOfYear(1).atStartOfDay();
                        case MONTHS -> time.toLocalDate().withDayOfMonth(1).atStartOfDay();
                        default -> time.truncatedTo(unit());
                    });
        } else if (type.isText()) {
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
        return BigDecimal.valueOf(transform.width(), type.scale());
    }

    private ChronoUnit unit() {
        return ChronoUnit.valueOf(transform.function().name());
    }

    private String text(LocalDateTime time) {
        return new Value.Time(time, type.isDate()).toString();
    }
}
