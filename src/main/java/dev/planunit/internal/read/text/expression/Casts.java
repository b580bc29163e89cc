package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.JoinType;
import java.util.List;
import java.util.Optional;

/** Spark prints the author's casts like its own. Only one that type coercion never adds is known to be the author's. */
public final class Casts {

    private Casts() {}

    static Expression of(Expression value, String type, boolean written) {
        return Expr.cast(value, type, written ? Expr.CastAuthor.USER : Expr.CastAuthor.UNKNOWN, Optional::empty);
    }

    /** The key, with its cast marked as written if Spark would not have added it to compare the two sides. */
    public static Expression inJoinKey(Expression key, JoinType join) {
        if (key.kind() == Kind.IS_NULL) {
            // The second of the two keys that Spark makes of <=>.
            return Expr.withChildren(key, List.of(inJoinKey(key.children().get(0), join)));
        } else if (key.kind() != Kind.CAST) {
            return key;
        }
        Expression value = key.children().get(0);
        return neverAdded(Expr.sqlType(value), Expr.sqlType(key), join) ? of(value, key.type(), true) : key;
    }

    private static boolean neverAdded(SqlType from, SqlType to, JoinType join) {
        if (to.is(SqlType.Kind.STRING)) {
            // An equality casts the string instead, but IN (subquery) widens a number to a string.
            boolean subquery = join == JoinType.LEFT_SEMI || join == JoinType.LEFT_ANTI || join == JoinType.EXISTENCE;
            return !subquery && (from.isFraction() || from.isInteger());
        } else if (to.isDate()) {
            return from.isTimestamp();
        }
        return to.isInteger() && (from.isFraction() || from.isTime());
    }
}
