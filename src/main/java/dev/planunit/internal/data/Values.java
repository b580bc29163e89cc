package dev.planunit.internal.data;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a {@link Value} of its text, and a Java object of a value. */
public final class Values {
    public static final Value NULL = new Value.Opaque("NULL");

    private static final Pattern SQL_NUMBER =
            Pattern.compile("(?:CAST\\(')?(-?\\d+(?:\\.\\d+)?(?:E[-+]?\\d{1,4})?)(?:BD|[LSYDF]|' AS FLOAT\\))?");
    private static final Pattern SQL_TEXT = Pattern.compile("(?s)(?:DATE |TIMESTAMP\\w* )?['\"](.*).");

    private static final Pattern ESCAPED = Pattern.compile("\\\\([\\\\'])");

    private Values() {}

    /** Reads a constant from its SQL text, which a plan has whether it came from Spark's objects or from a log. */
    public static Value ofSql(String sql) {
        Matcher number = SQL_NUMBER.matcher(sql);
        Matcher text = SQL_TEXT.matcher(sql);
        if (number.matches()) {
            return new Value.Numeric(new BigDecimal(number.group(1)));
        } else if (sql.startsWith("CAST(NULL") || sql.equalsIgnoreCase("null")) {
            return NULL;
        }
        return DateTexts.ofSql(sql)
                .orElseGet(() -> text.matches()
                        ? new Value.Text(ESCAPED.matcher(text.group(1)).replaceAll("$1"))
                        : new Value.Opaque(sql));
    }

    /** Reads a value as a declaration spells it. */
    public static Value parse(String text, SqlType type) {
        return tryParse(text, type).orElseThrow(() -> new BadDeclaration("'" + text + "' is not " + description(type)));
    }

    /** Returns nothing for what is no value of the type, such as {@code NaN}. */
    public static Optional<Value> tryParse(String text, SqlType type) {
        try {
            return Optional.ofNullable(
                    switch (type.kind()) {
                        case TINYINT -> whole(Byte.parseByte(text));
                        case SMALLINT -> whole(Short.parseShort(text));
                        case INT -> whole(Integer.parseInt(text));
                        case BIGINT -> whole(Long.parseLong(text));
                        case FLOAT, DOUBLE, DECIMAL -> new Value.Numeric(new BigDecimal(text));
                        case BOOLEAN ->
                            text.matches("(?i)true|false") ? new Value.Opaque(text.toLowerCase(Locale.ROOT)) : null;
                        case DATE -> new Value.Time(LocalDate.parse(text).atStartOfDay(), true);
                        case TIMESTAMP, TIMESTAMP_NTZ -> new Value.Time(DateTexts.timestamp(text), false);
                        case STRING, CHAR, VARCHAR -> new Value.Text(text);
                        default -> null;
                    });
        } catch (NumberFormatException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static Value whole(long number) {
        return new Value.Numeric(BigDecimal.valueOf(number));
    }

    private static String description(SqlType type) {
        return switch (type.kind()) {
            case INT -> "an INT";
            case FLOAT, DOUBLE, DECIMAL -> "a number";
            case BOOLEAN -> "true or false";
            case DATE -> "a date such as 2025-03-31";
            case TIMESTAMP, TIMESTAMP_NTZ -> "a timestamp such as 2025-03-31 23:00:00";
            default -> "a " + type.kind();
        };
    }

    /** The order of texts that spell values of the type. */
    public static Comparator<String> order(SqlType type) {
        return type.isInteger() || type.isFraction()
                ? Comparator.comparing(BigDecimal::new)
                : Comparator.naturalOrder();
    }

    /** Spells some value of the type, from whose text Spark infers the type again. */
    public static String example(SqlType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT -> "1";
            case BIGINT -> "10000000000";
            case FLOAT, DOUBLE, DECIMAL -> "0.5";
            case BOOLEAN -> "true";
            case DATE -> "2000-01-01";
            case TIMESTAMP, TIMESTAMP_NTZ -> "2000-01-01 01:01:01";
            default -> "text";
        };
    }

    /** Returns the value as the class that Spark's rows have for the type. The zone is that of the value. */
    public static Object toJava(Value value, SqlType type, ZoneId zone) {
        String text = value.toString();
        return switch (type.kind()) {
            case TINYINT -> Byte.valueOf(text);
            case SMALLINT -> Short.valueOf(text);
            case INT -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> ((Value.Numeric) value).amount().setScale(type.scale(), RoundingMode.HALF_UP);
            case BOOLEAN -> Boolean.valueOf(text);
            case DATE -> ((Value.Time) value).at().toLocalDate();
            case TIMESTAMP -> ((Value.Time) value).at().atZone(zone).toInstant();
            case TIMESTAMP_NTZ -> ((Value.Time) value).at();
            default -> text;
        };
    }
}
