package dev.planunit.internal.data;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Supplier;

/** A constant of a query, or a value of a declaration. Its text is the one that a directory's name would have. */
public sealed interface Value extends Comparable<Value> {
    /** A number, or a date or timestamp in days since 1970. Anything else is not a number. */
    default double number() {
        return Double.NaN;
    }

    /** Orders the values of one type. */
    @Override
    default int compareTo(Value other) {
        return toString().compareTo(other.toString());
    }

    /** A whole number or a fraction. */
    record Numeric(BigDecimal amount) implements Value {
        @Override
        public double number() {
            return amount.doubleValue();
        }

        @Override
        public int compareTo(Value other) {
            return other instanceof Numeric that
                    ? amount.compareTo(that.amount)
                    : Double.compare(number(), other.number());
        }

        @Override
        public String toString() {
            return amount.toString();
        }
    }

    /** A date, or a timestamp on the session's clock. */
    record Time(LocalDateTime at, boolean isDate) implements Value {
        private static final double SECONDS_PER_DAY = 86_400;

        public Time {
            at = isDate ? at.toLocalDate().atStartOfDay() : at;
        }

        @Override
        public double number() {
            return (double) at.toLocalDate().toEpochDay() + at.toLocalTime().toSecondOfDay() / SECONDS_PER_DAY;
        }

        @Override
        public int compareTo(Value other) {
            return other instanceof Time that ? at.compareTo(that.at) : Double.compare(number(), other.number());
        }

        @Override
        public String toString() {
            return isDate
                    ? at.toLocalDate().toString()
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(at).replace('T', ' ');
        }
    }

    /** A string, without its quotes. */
    record Text(String text) implements Value {
        @Override
        public String toString() {
            return text;
        }
    }

    /** Anything that is known only by its SQL, such as a truth value or an interval. */
    record Opaque(String sql) implements Value {
        @Override
        public String toString() {
            return sql;
        }
    }

    /**
     * The list of an {@code IN}.
     *
     * @param shown its values, or none if they are too many to show
     * @param all reads its values, however many they are
     */
    record Listed(int size, List<Value> shown, Supplier<List<Value>> all) implements Value {}
}
