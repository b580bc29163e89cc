package dev.planunit.testing;

import java.util.List;
import java.util.Random;

/** Nests operators and expressions at random. Every relation has the columns k, n, s and d, so that any two fit together. */
public final class RandomQueries {
    private static final List<String> KEYS = List.of(
            "k", "k % 7", "k DIV 1000", "coalesce(k, -1)", "bigint(NULL)", "1L", "xxhash64(s, k)", "bigint(length(s))");
    private static final List<String> NUMBERS =
            List.of("n", "n * k", "floor(n / 10)", "rand(1)", "double(NULL)", "greatest(n, k)", "if(n > 5, NULL, n)");
    private static final List<String> TEXTS = List.of(
            "s",
            "coalesce(s, 'none')",
            "string(NULL)",
            "''",
            "concat_ws('-', s, k)",
            "substring(s, 1, 2)",
            "if(s IS NULL, 'x', s)",
            "date_format(d, 'yyyy-MM')",
            "md5(s)");
    private static final List<String> DAYS =
            List.of("d", "trunc(d, 'month')", "d + 30", "date(NULL)", "coalesce(d, DATE '1970-01-01')");
    private static final List<String> CONDITIONS = List.of(
            "k = 5",
            "k IN (1, 2, 3)",
            "k IS NULL",
            "n < -1",
            "n BETWEEN 1 AND 5",
            "s = 'none'",
            "s IS NOT NULL",
            "s <> 'a' OR n > 3",
            "s LIKE '%a%'",
            "d = DATE '2025-01-03'",
            "d > DATE '2030-01-01'",
            "year(d) = 2025");
    private static final List<String> JOIN_CONDITIONS = List.of(
            "a.k = b.k", "a.s <=> b.s", "a.d = b.d", "a.d = b.d AND a.k = b.k", "a.s = b.s AND a.n < b.n", "a.n < b.n");
    private static final List<String> JOINS = List.of("INNER", "INNER", "LEFT", "RIGHT", "FULL");
    private static final List<String> HINTS = List.of("MERGE", "BROADCAST", "SHUFFLE_HASH");

    private final Random random;
    private final List<String> sources;

    /** Each source is what follows {@code SELECT}, and gives a bigint, a double, a string and a date. */
    public RandomQueries(long seed, List<String> sources) {
        random = new Random(seed);
        this.sources = sources;
    }

    public String next(int depth) {
        if (depth == 0) {
            return "SELECT * FROM (SELECT " + any(sources) + ") AS t(k, n, s, d)";
        }
        String input = "(" + next(depth - 1) + ") a";
        return switch (random.nextInt(14)) {
            case 0, 1 -> "SELECT * FROM %s WHERE %s".formatted(input, any(CONDITIONS));
            case 2, 3, 4 ->
                "SELECT bigint(%s) k, double(%s) n, %s s, %s d FROM %s"
                        .formatted(any(KEYS), any(NUMBERS), any(TEXTS), any(DAYS), input);
            case 5, 6 ->
                "SELECT /*+ %s(b) */ a.k, b.n, a.s, b.d FROM %s %s JOIN (%s) b ON %s"
                        .formatted(any(HINTS), input, any(JOINS), other(depth), any(JOIN_CONDITIONS));
            case 7 ->
                "SELECT * FROM %s %s JOIN (%s) b ON %s"
                        .formatted(input, any(List.of("SEMI", "ANTI")), other(depth), any(JOIN_CONDITIONS));
            case 8 ->
                "SELECT k, sum(n) n, s, max(d) d FROM %s GROUP BY %s"
                        .formatted(input, any(List.of("k, s", "ROLLUP(k, s)")));
            case 9, 10 ->
                "SELECT * FROM %s %s SELECT * FROM (%s) b"
                        .formatted(input, any(List.of("UNION ALL", "UNION ALL", "UNION", "EXCEPT")), other(depth));
            case 11 ->
                "SELECT k, sum(n) OVER (PARTITION BY %s ORDER BY d) n, s, d FROM %s"
                        .formatted(any(List.of("k", "s")), input);
            case 12 ->
                "SELECT k, n, explode(%s) s, d FROM %s"
                        .formatted(any(List.of("split(s, '-')", "array(s, 'x')")), input);
            default ->
                "SELECT * FROM %s %s"
                        .formatted(input, any(List.of("LIMIT 3", "DISTRIBUTE BY s", "ORDER BY n LIMIT 1")));
        };
    }

    private String other(int depth) {
        return next(random.nextInt(depth));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
