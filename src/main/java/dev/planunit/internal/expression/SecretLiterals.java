package dev.planunit.internal.expression;

import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps secrets out of expressions as they are built, so that nothing that prints a plan has to think of them. */
final class SecretLiterals {
    /** Constants that give nothing away: short numbers, truth values, dates, and a list that is only counted. */
    private static final Pattern HARMLESS = Pattern.compile(
            "''|[\\d.-]{1,4}[A-Z]{0,2}|(?i:true|false|null)|(?:DATE|TIMESTAMP|INTERVAL).*|[\\d,]+ values");

    private static final Set<String> MATCHING = Set.of("like", "ilike", "rlike", "instr", "locate");
    private static final int DEEPEST_SUBJECT = 3;

    private SecretLiterals() {}

    /** Spark names a column without an alias after its expression, constants included. */
    static String name(Kind kind, String name) {
        boolean mayHoldValue = kind == Kind.LITERAL
                || name.indexOf('(') >= 0
                || name.indexOf(':') >= 0
                || name.indexOf(' ') >= 0
                || name.indexOf('=') > 1;
        return mayHoldValue ? Secrets.redact(name) : name;
    }

    /** The children, with each constant masked that is a secret by its place in this expression. */
    static List<Expression> children(Kind kind, String name, List<Expression> children) {
        List<Expression> masked = children;
        for (int i = 0; i < children.size(); i++) {
            Expression child = children.get(i);
            if (child.kind() == Kind.LITERAL
                    && isSecret(kind, name, children, i)
                    && !child.name().equals(Secrets.MASK)
                    && !HARMLESS.matcher(child.name()).matches()) {
                masked = masked == children ? new ArrayList<>(children) : masked;
                // The variant still tells two secrets apart.
                masked.set(i, Expr.literal(Secrets.MASK, child.hashCode()));
            }
        }
        return List.copyOf(masked);
    }

    private static boolean isSecret(Kind kind, String name, List<Expression> children, int position) {
        if (kind == Kind.ALIAS) {
            return Secrets.isSecretName(name);
        } else if (kind == Kind.COMPARISON
                && !name.equals("=")
                && !name.equals("<=>")
                && !children.get(position).name().endsWith("'")) {
            // The end of a numeric range, as in count(token) > 10000.
            return false;
        } else if (kind == Kind.COMPARISON || kind == Kind.IN || kind == Kind.STRING_MATCH || MATCHING.contains(name)) {
            return readsSecret(children.get(position == 0 ? children.size() - 1 : 0), DEEPEST_SUBJECT);
        } else if (name.equals("map") || name.equals("named_struct")) {
            return position % 2 == 1
                    && Secrets.isSecretName(children.get(position - 1).name());
        }
        // After the key, Spark's own functions take a mode and a padding.
        return Secrets.takesKey(name) && (position == 1 || !name.contains("aes_"));
    }

    /** True for {@code password}, {@code sha2(password, 256)} and {@code headers['token']}. */
    private static boolean readsSecret(Expression subject, int depth) {
        return switch (subject.kind()) {
            case COLUMN, FIELD -> Secrets.isSecretName(subject.name());
            case LITERAL -> depth < DEEPEST_SUBJECT && Secrets.isSecretName(subject.name());
            case CAST, FUNCTION, JVM_UDF, PYTHON_UDF, PANDAS_UDF ->
                depth > 0 && subject.children().stream().anyMatch(child -> readsSecret(child, depth - 1));
            default -> false;
        };
    }
}
