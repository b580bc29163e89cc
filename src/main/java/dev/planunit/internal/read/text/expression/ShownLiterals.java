package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.HarmlessValues;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides how a constant is shown: as it is if it is known to be a date or a number, and else as a mask. */
final class ShownLiterals {
    private static final Pattern NO_TEXT =
            Pattern.compile("NULL|true|false|'%*+'|\\*\\*\\*|[\\d,]++ values|INTERVAL '[-\\d:. ]++' [A-Z ]++");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(\\.\\d++)?(E-?\\d++)?");
    private static final Pattern QUOTES = Pattern.compile("^(?:DATE |TIMESTAMP )?'|'$");
    private static final Set<String> RANGE_TESTS = Set.of("<", "<=", ">", ">=");

    private ShownLiterals() {}

    /**
     * Masks one constant, or the list of an {@code IN}.
     *
     * @param call what it is an operand of, or the constant itself
     * @param testedType the type of what the call compares it with; empty if there is none or it is unknown
     */
    static String of(String sql, Expression call, String testedType) {
        List<String> items = call.kind() == Kind.IN ? List.of(sql.split(", ")) : List.of(sql);
        if (items.stream().allMatch(item -> isShown(item, call, testedType))) {
            return sql;
        }
        return items.stream().map(ShownLiterals::masked).collect(Collectors.joining(", "));
    }

    static String unquoted(String sql) {
        return QUOTES.matcher(sql).replaceAll("");
    }

    private static boolean isShown(String sql, Expression call, String testedType) {
        if (NO_TEXT.matcher(sql).matches() || DateTexts.isDate(unquoted(sql))) {
            return true;
        } else if (!NUMBER.matcher(sql).matches()
                || SqlType.of(testedType).isText()
                || call.kind() == Kind.STRING_MATCH) {
            return false;
        }
        boolean isCalculation = call.kind() == Kind.OPERATOR || RANGE_TESTS.contains(call.name());
        return !testedType.isEmpty() || isCalculation || HarmlessValues.isHarmless(sql);
    }

    /** The wildcards at the ends of a pattern stay, since they decide whether a source can use it. */
    private static String masked(String sql) {
        String start = sql.startsWith("'%") ? "'%" : "'";
        String end = sql.endsWith("%'") ? "%'" : "'";
        return start + Secrets.MASK + end;
    }
}
