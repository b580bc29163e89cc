package dev.planunit.assertion;

import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.JoinStrategy;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses misuse with an ordinary exception, which soft assertions do not collect. */
final class Arguments {
    private Arguments() {}

    static <T> T present(@Nullable T value, String what) {
        if (value == null) {
            throw new IllegalArgumentException("The " + what + " must not be null");
        }
        return value;
    }

    static String table(String name) {
        return Words.requireText(name, "table name");
    }

    static String column(String name) {
        return Words.requireText(name, "column name").strip();
    }

    static List<String> columns(String[] names) {
        return Arrays.stream(present(names, "column names"))
                .map(Arguments::column)
                .toList();
    }

    static List<String> columns(String first, String[] others) {
        return all(first, others, "column names").map(Arguments::column).toList();
    }

    static List<String> tables(String first, String[] others) {
        return all(first, others, "table names").map(Arguments::table).toList();
    }

    static List<JoinStrategy> strategies(JoinStrategy first, JoinStrategy[] others) {
        return all(first, others, "strategies")
                .map(strategy -> present(strategy, "strategy"))
                .toList();
    }

    static long count(long value) {
        if (value < 0) {
            throw new IllegalArgumentException("A count must not be negative, but was " + value);
        }
        return value;
    }

    static double factor(double value) {
        if (!(value >= 1 && Double.isFinite(value))) {
            throw new IllegalArgumentException("A factor must be 1 or more, but was " + value);
        }
        return value;
    }

    static long size(String text) {
        return Sizes.parse(Words.requireText(text, "size"));
    }

    private static <T> Stream<T> all(T first, T[] others, String what) {
        return Stream.concat(Stream.of(first), Arrays.stream(present(others, what)));
    }
}
