package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;

/**
 * Between the values of a column as a declaration has them and as Iceberg holds them.
 *
 * @param zone that of the timestamps in the declaration
 */
record IcebergValues(DataType dataType, SqlType type, ZoneId zone) {
    IcebergValues {
        zone = type.is(SqlType.Kind.TIMESTAMP) ? zone : ZoneOffset.UTC;
    }

    Object toIceberg(Value value) {
        if (value instanceof Value.Time date && type.isDate()) {
            return (int) date.at().toLocalDate().toEpochDay();
        } else if (value instanceof Value.Time time) {
            return DateTimeUtils.instantToMicros(time.at().atZone(zone).toInstant());
        }
        return Values.toJava(value, type, zone);
    }

    /** Returns nothing for what a declaration cannot spell, such as {@code Infinity}. */
    Optional<Value> fromIceberg(Object value) {
        if (!type.isTime()) {
            return Values.tryParse(value.toString(), type);
        }
        Instant time =
                Instant.EPOCH.plus(((Number) value).longValue(), type.isDate() ? ChronoUnit.DAYS : ChronoUnit.MICROS);
        return Optional.of(new Value.Time(LocalDateTime.ofInstant(time, zone), type.isDate()));
    }
}
