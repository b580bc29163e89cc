package dev.planunit.internal.data;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or an expression.
 *
 * @param precision the digits of a decimal, or the length of a CHAR or VARCHAR; otherwise 0
 * @param scale the digits of a decimal after its point
 */
public record SqlType(Kind kind, int precision, int scale) {
    /** Each goes by its name in lower case, and by the other names that Spark accepts. */
    public enum Kind {
        BOOLEAN,
        TINYINT("byte"),
        SMALLINT("short"),
        INT("integer"),
        BIGINT("long"),
        FLOAT("real"),
        DOUBLE,
        DECIMAL("dec numeric"),
        DATE,
        TIMESTAMP("timestamp_ltz"),
        TIMESTAMP_NTZ,
        STRING,
        CHAR,
        VARCHAR,
        TIME,
        INTERVAL,
        BINARY,
        ARRAY,
        MAP,
        STRUCT,
        VARIANT,
        VOID,
        /** A user-defined type or a JVM object. */
        OTHER,
        /** The plan does not show it. */
        UNKNOWN;

        private final String otherNames;

        Kind() {
            this("");
        }

        Kind(String otherNames) {
            this.otherNames = otherNames;
        }
    }

    private static final Map<String, Kind> KINDS = kindsByName();
    private static final Pattern START = Pattern.compile("([a-z_]+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?");

    public static final SqlType INT = of("int");
    public static final SqlType DATE = of("date");
    public static final SqlType TIMESTAMP = of("timestamp");
    public static final SqlType STRING = of("string");

    private static Map<String, Kind> kindsByName() {
        Map<String, Kind> kinds = new HashMap<>();
        for (Kind kind : Kind.values()) {
            for (String name : (kind.name().toLowerCase(Locale.ROOT) + " " + kind.otherNames).split(" ")) {
                kinds.put(name, kind);
            }
        }
        kinds.put("", Kind.UNKNOWN);
        return Map.copyOf(kinds);
    }

    /** Reads a type as Spark prints it, such as {@code decimal(12,2)} or {@code array<int>}. */
    public static SqlType of(String sql) {
        Kind plain = KINDS.get(sql);
        if (plain != null) {
            return new SqlType(plain, 0, 0);
        }
        Matcher start = START.matcher(sql);
        if (!start.lookingAt()) {
            return new SqlType(Kind.OTHER, 0, 0);
        }
        return new SqlType(
                KINDS.getOrDefault(start.group(1), Kind.OTHER), number(start.group(2)), number(start.group(3)));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    public boolean is(Kind... kinds) {
        return Arrays.asList(kinds).contains(kind);
    }

    public boolean isInteger() {
        return is(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT);
    }

    public boolean isFraction() {
        return is(Kind.FLOAT, Kind.DOUBLE, Kind.DECIMAL);
    }

    public boolean isDate() {
        return kind == Kind.DATE;
    }

    public boolean isTimestamp() {
        return is(Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ);
    }

    /** Whether it is a date or a timestamp. */
    public boolean isTime() {
        return isDate() || isTimestamp();
    }

    public boolean isText() {
        return is(Kind.STRING, Kind.CHAR, Kind.VARCHAR);
    }

    public boolean isNested() {
        return is(Kind.ARRAY, Kind.MAP, Kind.STRUCT);
    }

    /** Whether its values lie on a scale, as numbers, dates and timestamps do. */
    public boolean isRange() {
        return isInteger() || isFraction() || isTime();
    }

    /** Whether Spark keeps a minimum and a maximum for it. */
    public boolean hasBounds() {
        return isRange() || kind == Kind.BOOLEAN;
    }

    /** Whether a declaration can spell out its values. */
    public boolean isDeclarable() {
        return hasBounds() || isText();
    }
}
