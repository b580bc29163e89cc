package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Restores the SQL form of a constant, which Spark prints without quotes or type. */
public final class Literals {
    private static final Pattern BARE = Pattern.compile("-?\\d++(\\.\\d++)?(E-?\\d++)?|true|false|INTERVAL .*+|'.*'");

    private Literals() {}

    /** The values of an {@code IN}, as one constant. */
    static Expression list(List<Span> values) {
        return Expressions.valueList(
                values.stream().map(Span::toString).toList(), value -> of(value).name());
    }

    static Expression of(CharSequence printed) {
        String text = Secrets.redact(printed.toString());
        String sql;
        if (text.equalsIgnoreCase("null")) {
            sql = text.toUpperCase(Locale.ROOT);
        } else if (BARE.matcher(text).matches()) {
            sql = text;
        } else if (DateTexts.isDay(text)) {
            sql = "DATE '" + text + "'";
        } else {
            sql = (DateTexts.TIMESTAMP.matcher(text).matches() ? "TIMESTAMP '" : "'") + text + "'";
        }
        return Expressions.literal(sql, printed.toString().hashCode());
    }
}
