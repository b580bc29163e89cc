package dev.planunit.internal.data;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The least and the greatest value of a column. */
public record Bounds(Value min, Value max) {
    public static Bounds parse(String min, String max, SqlType type) {
        return new Bounds(Values.parse(min, type), Values.parse(max, type));
    }

    /** Returns nothing unless both texts are values of the type. */
    public static Optional<Bounds> tryParse(String min, String max, SqlType type) {
        return Values.tryParse(min, type)
                .flatMap(least -> Values.tryParse(max, type).map(most -> new Bounds(least, most)));
    }

    /** The bounds of an estimate, which counts dates and timestamps in days since 1970. */
    public static Bounds ofNumbers(double min, double max) {
        return new Bounds(new Value.Numeric(BigDecimal.valueOf(min)), new Value.Numeric(BigDecimal.valueOf(max)));
    }

    /** Returns bounds that rule out no value of a {@linkplain SqlType#isDeclarable declarable} type. */
    public static Bounds widest(SqlType type) {
        return switch (type.kind()) {
            case TINYINT -> between(Byte.MIN_VALUE, Byte.MAX_VALUE, type);
            case SMALLINT -> between(Short.MIN_VALUE, Short.MAX_VALUE, type);
            case INT -> between(Integer.MIN_VALUE, Integer.MAX_VALUE, type);
            case BIGINT -> between(Long.MIN_VALUE, Long.MAX_VALUE, type);
            case FLOAT, DOUBLE -> between(-1e38, 1e38, type);
            case DECIMAL -> {
                BigDecimal most = new BigDecimal("9".repeat(type.precision())).movePointLeft(type.scale());
                yield between(most.negate(), most, type);
            }
            case BOOLEAN -> between(false, true, type);
            case DATE -> between("0001-01-01", "9999-12-31", type);
            case TIMESTAMP, TIMESTAMP_NTZ -> between("0001-01-01", "9999-12-31 23:59:59.999999", type);
            default -> between("", "\uFFFD", type);
        };
    }

    private static Bounds between(Object min, Object max, SqlType type) {
        return parse(min.toString(), max.toString(), type);
    }

    /** Returns the bounds that take in these and the others. */
    public Bounds union(Bounds other) {
        return new Bounds(
                min.compareTo(other.min) <= 0 ? min : other.min, max.compareTo(other.max) >= 0 ? max : other.max);
    }

    /** Returns the value, or the bound beyond which it lies. */
    public Value nearestTo(Value value) {
        if (value.compareTo(min) < 0) {
            return min;
        }
        return value.compareTo(max) > 0 ? max : value;
    }

    /** Returns the same instants on another clock. Only a {@code TIMESTAMP} has a time zone. */
    public Bounds inZone(SqlType type, ZoneId from, ZoneId to) {
        UnaryOperator<Value> shift = value -> type.is(SqlType.Kind.TIMESTAMP) && value instanceof Value.Time time
                ? new Value.Time(time.at().atZone(from).withZoneSameInstant(to).toLocalDateTime(), false)
                : value;
        return new Bounds(shift.apply(min), shift.apply(max));
    }

    /**
     * Moves them outwards, so that they no longer give away a row's value: a number by up to a hundredth of the range, a
     * timestamp to midnight.
     */
    public Bounds rounded(SqlType type) {
        if (min instanceof Value.Time first && max instanceof Value.Time last && !last.isDate()) {
            LocalDateTime end = last.at().getYear() < 9999 ? last.at().plusDays(1) : last.at();
            return new Bounds(new Value.Time(first.at(), true), new Value.Time(end, true));
        } else if (min instanceof Value.Numeric least && max instanceof Value.Numeric most) {
            BigDecimal range = most.amount().subtract(least.amount());
            return new Bounds(
                    round(least, range, RoundingMode.FLOOR, type), round(most, range, RoundingMode.CEILING, type));
        }
        return this;
    }

    /** A bound that rounding would take beyond its type stays as it is. */
    private static Value round(Value.Numeric bound, BigDecimal range, RoundingMode direction, SqlType type) {
        int decimals = Math.min(bound.amount().scale(), range.scale() - range.precision() + 3);
        return Values.tryParse(bound.amount().setScale(decimals, direction).toPlainString(), type)
                .orElse(bound);
    }
}
