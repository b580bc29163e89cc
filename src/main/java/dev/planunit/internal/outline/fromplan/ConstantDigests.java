package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.text.Digests;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.List;
import java.util.regex.Pattern;

/** Digests constants. A secret is masked before it gets here, so no digest can give it away. */
final class ConstantDigests {
    /** A run's id and a local folder differ between two runs of the same code. */
    private static final Pattern OF_ONE_RUN =
            Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|^'(?:file:|/tmp/|/var/folders/).*");

    private static final int CONDITION_BITS = 0xffff;

    private ConstantDigests() {}

    /** The same whichever type Spark gives a number, and in whichever order a list has its values. */
    static long of(Expression constant) {
        String text = Expr.unmaskedName(constant);
        if (Expr.value(constant) instanceof Value.Listed list && list.shown().isEmpty()) {
            // The variant of a list that is too long to show stands for its values.
            return Digests.of(text) + Expr.variant(constant);
        }
        long digest = 0;
        for (String value : OF_ONE_RUN.matcher(text).replaceAll("").split(", ", -1)) {
            double number = Values.ofSql(value).number();
            digest += Digests.of(Double.isNaN(number) ? value : Double.toString(number));
        }
        return digest;
    }

    /**
     * A small digest of how the conditions test values. It leaves out the functions, which each Spark version implements
     * in its own way.
     */
    static int ofConditions(List<Expression> conditions, boolean withDates) {
        long digest = 0;
        for (Expression condition : conditions) {
            for (Expression test : condition.outermost(ConstantDigests::isTest)) {
                long constants = test.children().stream()
                        .filter(operand -> operand.kind() == Kind.LITERAL)
                        .filter(constant -> withDates
                                || DateTexts.earliestIn(constant.name()).isEmpty())
                        .mapToLong(ConstantDigests::of)
                        .sum();
                digest += Digests.combine(Digests.of(test.kind() == Kind.COMPARISON ? test.name() : ""), constants);
            }
            digest += condition.kind() == Kind.NOT ? 1 : 0;
        }
        return (int) digest & CONDITION_BITS;
    }

    private static boolean isTest(Expression part) {
        return part.kind() != Kind.AND && part.kind() != Kind.OR && part.kind() != Kind.NOT;
    }
}
