package dev.planunit.diff;

import dev.planunit.internal.outline.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One place where a costly function is called.
 *
 * @param op the operator that calls it
 * @param times how often it does so for each row
 */
record Call(Op op, int times) {
    private static final Pattern REPEATS = Pattern.compile(" x([0-9]{1,9})$");
    private static final String UDF = Terms.UDF + " ";

    /** The places of each call, from the top down, by its shape, such as {@code udf clean(name)}. */
    static Map<String, List<Call>> in(Tree tree) {
        Map<String, List<Call>> calls = new TreeMap<>();
        for (Op op : tree.having(Terms.CALLS)) {
            for (String item : op.detail(Terms.CALLS)) {
                Matcher repeats = REPEATS.matcher(item);
                int times = repeats.find() ? Integer.parseInt(repeats.group(1)) : 1;
                calls.computeIfAbsent(repeats.replaceFirst(""), shape -> new ArrayList<>())
                        .add(new Call(op, times));
            }
        }
        return calls;
    }

    /** The JVM functions of the user's that the operator calls. */
    static List<String> udfsOf(Op op) {
        return op.detail(Terms.CALLS).stream()
                .filter(item -> item.startsWith(UDF))
                .map(item -> name(REPEATS.matcher(item).replaceFirst("")))
                .toList();
    }

    /** A shape as a sentence shows it. */
    static String name(String shape) {
        return shape.startsWith(UDF) ? shape.substring(UDF.length()) : shape;
    }

    /** Calls on computed values have the same shape whatever those values are. */
    static boolean isAmbiguous(String shape) {
        return shape.contains("(f(") || shape.endsWith("()");
    }
}
