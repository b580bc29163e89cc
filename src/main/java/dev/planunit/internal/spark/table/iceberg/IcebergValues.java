package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Between the values of a column as a declaration spells them and as Iceberg holds them.
 *
 * @param zone that of the timestamps in the declaration
 */
record IcebergValues(DataType dataType, ValueType type, ZoneId zone) {
    IcebergValues {
        zone = dataType.equals(DataTypes.TimestampType) ? zone : ZoneOffset.UTC;
    }

    Object parse(String text) {
        return switch (type) {
            case TINYINT, SMALLINT, INT -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case FRACTION -> fraction(new BigDecimal(text));
            case BOOLEAN -> Boolean.valueOf(text);
            case DATE -> (int) LocalDate.parse(text).toEpochDay();
            case TIMESTAMP -> {
                Instant time = ValueType.timestamp(text).atZone(zone).toInstant();
                yield time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
            }
            case STRING -> text;
        };
    }

    String spell(Object value) {
        return switch (type) {
            case DATE -> LocalDate.ofEpochDay(((Number) value).longValue()).toString();
            case TIMESTAMP ->
                type.canonical(LocalDateTime.ofInstant(Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS), zone)
                        .toString());
            default -> type.canonical(value.toString());
        };
    }

    /** Bounds by which no filter skips a file. */
    Bounds widest() {
        return switch (type) {
            case TINYINT, SMALLINT, INT -> around(Integer.MAX_VALUE);
            case BIGINT -> around(Long.MAX_VALUE);
            case FRACTION ->
                around(
                        dataType instanceof DecimalType decimal
                                ? new BigDecimal(
                                        BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE),
                                        decimal.scale())
                                : Float.MAX_VALUE);
            case BOOLEAN -> new Bounds("false", "true");
            case DATE, TIMESTAMP ->
                new Bounds("0001-01-01", type == ValueType.DATE ? "9999-12-31" : "9999-12-31 23:59:59");
            case STRING -> new Bounds("", "\uFFFD");
        };
    }

    int scale() {
        return dataType instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private Object fraction(BigDecimal value) {
        if (dataType instanceof DecimalType) {
            return value.setScale(scale(), RoundingMode.HALF_UP);
        } else if (dataType.equals(DataTypes.FloatType)) {
            return value.floatValue();
        }
        return value.doubleValue();
    }

    private static Bounds around(Object greatest) {
        return new Bounds("-" + greatest, greatest.toString());
    }
}
