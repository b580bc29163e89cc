package dev.planunit.internal.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.Locale;

/** The types whose values a declaration can spell out: as partition values, minima and maxima. */
public enum ValueType {
    TINYINT("a TINYINT"),
    SMALLINT("a SMALLINT"),
    INT("an INT"),
    BIGINT("a BIGINT"),
    FRACTION("a number"),
    BOOLEAN("true or false"),
    DATE("a date such as 2025-03-31"),
    TIMESTAMP("a timestamp such as 2025-03-31 23:00:00"),
    STRING("text");

    private final String description;

    ValueType(String description) {
        this.description = description;
    }

    public boolean isInteger() {
        return compareTo(BIGINT) <= 0;
    }

    /** The value as Spark writes it in a directory name, so that equal values have equal text. */
    public String canonical(String text) {
        try {
            return switch (this) {
                case TINYINT -> Byte.toString(Byte.parseByte(text));
                case SMALLINT -> Short.toString(Short.parseShort(text));
                case INT -> Integer.toString(Integer.parseInt(text));
                case BIGINT -> Long.toString(Long.parseLong(text));
                case FRACTION -> new BigDecimal(text).toString();
                case BOOLEAN -> {
                    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
                        throw notOfThisType(text);
                    }
                    yield text.toLowerCase(Locale.ROOT);
                }
                case DATE -> LocalDate.parse(text).toString();
                case TIMESTAMP ->
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME
                            .format(timestamp(text))
                            .replace('T', ' ');
                case STRING -> text;
            };
        } catch (NumberFormatException | DateTimeParseException e) {
            throw notOfThisType(text);
        }
    }

    /** The order of canonical values. */
    public Comparator<String> order() {
        return isInteger() || this == FRACTION ? Comparator.comparing(BigDecimal::new) : Comparator.naturalOrder();
    }

    /** Some value of this type, from whose text Spark infers the type again. */
    public String example() {
        return switch (this) {
            case TINYINT, SMALLINT, INT -> "1";
            case BIGINT -> "10000000000";
            case FRACTION -> "0.5";
            case BOOLEAN -> "true";
            case DATE -> "2000-01-01";
            case TIMESTAMP -> "2000-01-01 01:01:01";
            case STRING -> "text";
        };
    }

    /** Reads a date with or without a time of day. */
    public static LocalDateTime timestamp(String text) {
        return text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }

    private BadDeclaration notOfThisType(String text) {
        return new BadDeclaration("'" + text + "' is not " + description);
    }
}
