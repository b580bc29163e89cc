package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an expression refers to a subquery: {@code Subquery subquery#5, [id=#41]} or {@code IN dynamicpruning#7}. */
public final class SubqueryNames {
    private static final String SCALAR = "(?:scalar-)?subquery(?:#\\d++, \\[id=#\\d++]|\\d++)";
    private static final String LIST = "(?:dynamicpruning|subquery)#\\d++";
    // A name that Spark cut short may have lost digits.
    private static final Pattern USE =
            Pattern.compile("(ReusedSubquery )?Subquery (" + SCALAR + ")| IN (" + LIST + ")(?!\\.\\.\\.)");
    private static final Pattern NAME = Pattern.compile(SCALAR + "|" + LIST);
    private static final Pattern WHOLE = Pattern.compile("(?:ReusedSubquery )?Subquery " + SCALAR + "|" + LIST);

    private static final Pattern BARE_PRUNING = Pattern.compile("dynamicpruning#\\d++ \\d++");

    private SubqueryNames() {}

    /**
     * One mention of a subquery.
     *
     * @param name the same at the subquery itself and at each reuse
     */
    public record Use(String name, boolean reused) {}

    public static List<Use> uses(String text) {
        if (!text.contains("ubquery") && !text.contains("dynamicpruning")) {
            return List.of();
        }
        return USE.matcher(text)
                .results()
                .map(use -> new Use(use.group(use.group(2) != null ? 2 : 3), use.group(1) != null))
                .toList();
    }

    /** The name in a subquery's own line, or in the expression under which the formatted mode lists it. */
    public static String nameIn(String text) {
        List<Use> uses = uses(text);
        Matcher name = NAME.matcher(text);
        return !uses.isEmpty() ? uses.get(uses.size() - 1).name() : name.find() ? name.group() : text;
    }

    public static boolean prunes(String name) {
        return name.startsWith("dynamicpruning");
    }

    /** Databricks prints dynamic pruning as two ids, with neither its key nor its subquery. */
    public static boolean isBarePruning(Span text) {
        return BARE_PRUNING.matcher(text).matches();
    }

    static boolean isName(Span text) {
        return WHOLE.matcher(text).matches();
    }

    static Expression expression(Span text, List<Expression> tested) {
        return Expr.call(Kind.SUBQUERY, "", nameIn(text.toString()).hashCode(), tested, true, Optional::empty);
    }
}
