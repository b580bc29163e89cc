package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;

/** The families of SQL types that differ in cost, with what is usual for a column of which nothing is declared. */
public enum ColumnType {
    BOOLEAN(1, 0.15, 2),
    TINYINT(1, 0.6, 30),
    INT(4, 1.8, Double.POSITIVE_INFINITY),
    BIGINT(8, 4, Double.POSITIVE_INFINITY),
    FLOAT(8, 5, Double.POSITIVE_INFINITY),
    /** Up to 8 digits, whose sum still fits a long. */
    SMALL_DECIMAL(4, 2.6, Double.POSITIVE_INFINITY),
    /** Up to 18 digits, which Spark keeps in a long. */
    DECIMAL(8, 3.5, Double.POSITIVE_INFINITY),
    LARGE_DECIMAL(16, 5, Double.POSITIVE_INFINITY),
    DATE(4, 1.4, 2000),
    TIMESTAMP(8, 6, Double.POSITIVE_INFINITY),
    TEXT(18, 6, Double.POSITIVE_INFINITY),
    /** Arrays, maps, structs, variants, binaries and JVM objects. */
    COMPLEX(80, 30, Double.POSITIVE_INFINITY);

    /** The bytes of a value in memory. */
    public final double width;
    /** The bytes of a value in a Parquet or ORC file. */
    public final double stored;
    /** The number of values that such a column rarely exceeds. */
    public final double mostValues;

    ColumnType(double width, double stored, double mostValues) {
        this.width = width;
        this.stored = stored;
        this.mostValues = mostValues;
    }

    /** A type that the plan does not show is taken for a number. */
    static ColumnType of(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, VOID -> BOOLEAN;
            case TINYINT -> TINYINT;
            case SMALLINT, INT -> INT;
            case BIGINT, UNKNOWN -> BIGINT;
            case FLOAT, DOUBLE -> FLOAT;
            case DECIMAL -> ofDecimal(type.precision());
            case DATE -> DATE;
            case TIMESTAMP, TIMESTAMP_NTZ, TIME, INTERVAL -> TIMESTAMP;
            case STRING, CHAR, VARCHAR -> TEXT;
            default -> COMPLEX;
        };
    }

    public static ColumnType of(Expression expression) {
        return of(Expr.sqlType(expression));
    }

    private static ColumnType ofDecimal(int digits) {
        if (digits <= 8) {
            return SMALL_DECIMAL;
        }
        return digits <= 18 ? DECIMAL : LARGE_DECIMAL;
    }

    /** The usual bytes of a value, for which the length in {@code char(2)} or {@code varchar(200)} is a clue. */
    static double widthOf(SqlType type) {
        // Spark takes char(0), and the shares of a struct's fields cannot be worked out from widths of zero.
        int length = Math.max(1, type.precision());
        return switch (type.kind()) {
            case CHAR -> length;
            case VARCHAR -> Math.min(length / 2.0, 4 * TEXT.width);
            default -> of(type).width;
        };
    }

    /** Whether a row holds the value after its eight-byte slots, instead of in one. */
    public boolean isVariable() {
        return this == TEXT || this == COMPLEX || this == LARGE_DECIMAL;
    }

    /** Whether its values are whole steps apart, so that bounds limit their number. */
    public boolean isDiscrete() {
        return this == TINYINT || this == INT || this == BIGINT || this == DATE;
    }

    public boolean isTime() {
        return this == DATE || this == TIMESTAMP;
    }

    boolean isFraction() {
        return this == FLOAT || isDecimal();
    }

    public boolean isDecimal() {
        return this == SMALL_DECIMAL || this == DECIMAL || this == LARGE_DECIMAL;
    }
}
