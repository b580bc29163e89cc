package dev.planunit.internal.expression;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.plan.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds and searches {@link Expression} trees. */
public final class Expr implements Expression {

    /** The {@link #value} of anything but a constant. */
    public static final Value NO_CONSTANT = new Value.Opaque("");

    private static final int COSTLY = 1 << Kind.values().length;
    private static final int ANY = -1;
    private static final int VARYING = bit(Kind.COLUMN) | bit(Kind.AGGREGATE) | bit(Kind.UNKNOWN);

    /** Who put a cast into the plan. */
    public enum CastAuthor {
        /** A plan text prints the author's casts like Spark's own. */
        UNKNOWN,
        SPARK,
        USER
    }

    /**
     * What tells two expressions apart besides their names and children.
     *
     * @param column Spark's id of a column or an alias; negative where only the name is known
     * @param variant differs between constants, window frames and users' functions whose names are the same
     */
    private record Identity(long column, long variant, CastAuthor author) {
        static Identity ofVariant(long variant) {
            return new Identity(0, variant, CastAuthor.SPARK);
        }
    }

    private final Kind kind;
    private final String name;
    /** Differs from the name where that is masked. Expressions are compared by this one. */
    private final String unmaskedName;

    private final Identity identity;
    private final String type;
    private final List<Expression> children;
    private final boolean deterministic;
    private final Supplier<Optional<String>> origin;
    private final int hash;
    private final long calls;
    private final boolean costly;
    private final boolean reference;
    /** A bit for each kind that occurs in it and one for costly calls, so that most questions need no search. */
    private final int contents;

    private @Nullable List<Expression> references;
    private @Nullable SqlType sqlType;
    private @Nullable Value value;
    private boolean userAggregate;

    private Expr(
            Kind kind,
            String name,
            Identity identity,
            String type,
            List<Expression> children,
            boolean deterministic,
            Supplier<Optional<String>> origin) {
        this.kind = kind;
        this.name = SecretLiterals.name(kind, name);
        unmaskedName = this.name;
        // Two constants stay different when they are redacted alike.
        boolean isRedacted = kind == Kind.LITERAL && identity.variant == 0 && !this.name.equals(name);
        this.identity = isRedacted ? Identity.ofVariant(name.hashCode()) : identity;
        this.type = type;
        this.children = SecretLiterals.children(kind, name, children);
        this.origin = origin;
        costly = isUserCode() || (kind == Kind.FUNCTION && FunctionTraits.isCostly(name));
        reference = kind == Kind.COLUMN || (kind == Kind.FIELD && impl(children.get(0)).reference);
        long callsBelow = 0;
        boolean allDeterministic = deterministic;
        int found = bit(kind) | (costly ? COSTLY : 0);
        int label = isKnownById() ? 0 : this.name.hashCode();
        int mixed = (bit(kind) * 31 + label) * 31 + Long.hashCode(identity.column + this.identity.variant);
        for (int i = 0; i < children.size(); i++) {
            Expr child = impl(this.children.get(i));
            callsBelow += child.calls;
            allDeterministic &= child.deterministic;
            found |= child.contents;
            mixed = mixed * 31 + child.hash;
        }
        this.deterministic = allDeterministic;
        calls = children.isEmpty() ? 0 : callsBelow + 1;
        contents = found;
        hash = mixed;
    }

    private Expr(Expr original, String shownName, List<Expression> shownChildren) {
        kind = original.kind;
        name = shownName;
        unmaskedName = original.unmaskedName;
        identity = original.identity;
        value = original.value;
        type = original.type;
        children = List.copyOf(shownChildren);
        deterministic = original.deterministic;
        origin = original.origin;
        hash = original.hash;
        calls = original.calls;
        costly = original.costly;
        reference = original.reference;
        contents = original.contents;
        userAggregate = original.userAggregate;
    }

    /** An equal expression that prints differently. The children must be equal to its own. */
    public static Expression masked(Expression expression, String shownName, List<Expression> shownChildren) {
        return new Expr(impl(expression), shownName, shownChildren);
    }

    /** The name with the constants that a mask hides. It is for an analysis to read, and must never be printed. */
    public static String unmaskedName(Expression expression) {
        return impl(expression).unmaskedName;
    }

    /** The {@linkplain #toString text} with those constants. It is for comparing, and must never be printed either. */
    public static String unmaskedText(Expression expression) {
        return ExpressionText.of(expression, Expr::unmaskedName);
    }

    public static Expression of(Kind kind, String name, List<Expression> children) {
        return call(kind, name, 0, children, true, Optional::empty);
    }

    public static Expression of(Kind kind, String name, Expression... children) {
        return of(kind, name, List.of(children));
    }

    /**
     * Creates anything but a column, an alias or a cast.
     *
     * @param variant tells apart constants, window frames and users' functions whose names are the same
     * @param deterministic false if this expression itself, whatever its children, varies between calls
     */
    public static Expression call(
            Kind kind,
            String name,
            long variant,
            List<Expression> children,
            boolean deterministic,
            Supplier<Optional<String>> origin) {
        return new Expr(kind, name, Identity.ofVariant(variant), "", children, deterministic, origin);
    }

    public static Expression cast(Expression value, String type, CastAuthor author, Supplier<Optional<String>> origin) {
        return new Expr(Kind.CAST, "cast", new Identity(0, 0, author), type, List.of(value), true, origin);
    }

    /** A column reference. The id is negative where only the name is known, as in a filter that a source reports. */
    public static Expression column(String name, long id, String type) {
        return new Expr(
                Kind.COLUMN, name, new Identity(id, 0, CastAuthor.SPARK), type, List.of(), true, Optional::empty);
    }

    public static Expression column(String name, long id) {
        return column(name, id, "");
    }

    public static Expression literal(String sql, long variant) {
        return call(Kind.LITERAL, sql, variant, List.of(), true, Optional::empty);
    }

    /** The values of an {@code IN}, as one constant. */
    public static Expression list(String sql, long variant, Value.Listed values) {
        Expr list = impl(literal(sql, variant));
        list.value = values;
        return list;
    }

    /** The value of a constant, also of a masked one, so it must never be printed. Anything else has an opaque one. */
    public static Value value(Expression expression) {
        Expr self = impl(expression);
        if (self.value == null) {
            self.value = self.kind == Kind.LITERAL ? Values.ofSql(self.unmaskedName) : NO_CONSTANT;
        }
        return self.value;
    }

    public static SqlType sqlType(Expression expression) {
        Expr self = impl(expression);
        if (self.sqlType == null) {
            self.sqlType = SqlType.of(self.type);
        }
        return self.sqlType;
    }

    public static long variant(Expression expression) {
        return impl(expression).identity.variant;
    }

    /** A column's name follows the letter case that the query used; its id does not. */
    private boolean isKnownById() {
        return kind == Kind.COLUMN && identity.column >= 0;
    }

    public static Expression literal(String sql) {
        return of(Kind.LITERAL, sql);
    }

    public static Expression alias(Expression value, String name, long id) {
        return alias(value, name, id, value.type());
    }

    public static Expression alias(Expression value, String name, long id, String type) {
        return new Expr(
                Kind.ALIAS,
                name,
                new Identity(id, 0, CastAuthor.SPARK),
                type,
                List.of(value),
                true,
                impl(value).origin);
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long id() {
        return identity.column;
    }

    @Override
    public String type() {
        return type;
    }

    @Override
    public List<Expression> children() {
        return children;
    }

    @Override
    public boolean isDeterministic() {
        return deterministic;
    }

    @Override
    public Optional<String> origin() {
        return origin.get();
    }

    /** The expression with this type, unless it has one. */
    public static Expression typed(Expression expression, String type) {
        Expr old = impl(expression);
        return old.type.isEmpty() && old.kind != Kind.LITERAL && old.kind != Kind.AGGREGATE
                ? new Expr(old.kind, old.name, old.identity, type, old.children, old.deterministic, old.origin)
                : old;
    }

    /** The aggregate function, marked as one that runs the user's JVM code. */
    public static Expression userAggregate(Expression function) {
        Expr marked = impl(withChildren(function, function.children()));
        marked.userAggregate = true;
        return marked;
    }

    public static boolean isUserAggregate(Expression expression) {
        return impl(expression).userAggregate;
    }

    /** Whether it is a cast of which a plan text does not show who added it. */
    public static boolean isCastOfUnknownAuthor(Expression expression) {
        return expression.kind() == Kind.CAST && impl(expression).identity.author == CastAuthor.UNKNOWN;
    }

    public static Expression withChildren(Expression expression, List<Expression> children) {
        Expr old = impl(expression);
        return new Expr(old.kind, old.name, old.identity, old.type, children, old.deterministic, old.origin);
    }

    @Override
    public Expression unwrapped() {
        return kind == Kind.ALIAS || kind == Kind.SORT_KEY ? children.get(0).unwrapped() : this;
    }

    @Override
    public Optional<String> path() {
        return switch (kind) {
            case COLUMN -> Optional.of(name);
            case FIELD -> children.get(0).path().map(parent -> parent + "." + name);
            default -> Optional.empty();
        };
    }

    @Override
    public List<Expression> references() {
        List<Expression> known = references;
        if (known == null) {
            known = List.copyOf(search(Expr::isReference, false, bit(Kind.COLUMN)));
            references = known;
        }
        return known;
    }

    /** Whether it has a {@link #path()}. */
    public static boolean isReference(Expression expression) {
        return impl(expression).reference;
    }

    /** The column under a {@linkplain #isReference reference}. */
    public static Expression rootColumn(Expression reference) {
        Expression part = reference;
        while (part.kind() == Kind.FIELD) {
            part = part.children().get(0);
        }
        return part;
    }

    public static List<Expression> costlyCalls(Expression expression) {
        return impl(expression).search(Expression::isCostly, true, COSTLY);
    }

    @Override
    public List<Expression> outermost(Predicate<Expression> wanted) {
        return search(wanted, false, ANY);
    }

    @Override
    public List<Expression> find(Predicate<Expression> wanted) {
        return search(wanted, true, ANY);
    }

    @Override
    public boolean contains(Kind wanted) {
        return (contents & bit(wanted)) != 0;
    }

    @Override
    public List<Expression> conjuncts() {
        return outermost(part -> part.kind() != Kind.AND);
    }

    @Override
    public boolean isConstant() {
        return deterministic && (contents & VARYING) == 0;
    }

    @Override
    public boolean isWrittenCast() {
        return identity.author == CastAuthor.USER;
    }

    @Override
    public boolean isUserCode() {
        return kind == Kind.JVM_UDF || kind == Kind.PYTHON_UDF || kind == Kind.PANDAS_UDF || kind == Kind.LAMBDA;
    }

    @Override
    public boolean isCostly() {
        return costly;
    }

    @Override
    public long calls() {
        return calls;
    }

    private static Expr impl(Expression expression) {
        return (Expr) expression;
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
    private static int bit(Kind kind) {
        return 1 << kind.ordinal();
    }

    /** Looks only into the parts that have one of the needed contents. */
    private List<Expression> search(Predicate<Expression> wanted, boolean insideMatches, int needed) {
        if ((contents & needed) == 0) {
            return List.of();
        } else if (children.isEmpty()) {
            return wanted.test(this) ? List.of(this) : List.of();
        } else if (!insideMatches && wanted.test(this)) {
            return List.of(this);
        }
        List<Expression> found = new ArrayList<>();
        Set<Expression> seen = new HashSet<>();
        Deque<Expression> open = new ArrayDeque<>();
        open.push(this);
        while (!open.isEmpty()) {
            Expr part = impl(open.pop());
            if ((part.contents & needed) == 0 || !seen.add(part)) {
                continue;
            }
            boolean matches = wanted.test(part);
            if (matches) {
                found.add(part);
            }
            if (insideMatches || !matches) {
                for (int i = part.children.size() - 1; i >= 0; i--) {
                    open.push(part.children.get(i));
                }
            }
        }
        return found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Expr that
                        && hash == that.hash
                        && kind == that.kind
                        && identity.equals(that.identity)
                        && (isKnownById() || unmaskedName.equals(that.unmaskedName))
                        && (kind != Kind.CAST || type.equals(that.type))
                        && children.equals(that.children));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** SQL-like text for a message, without ids and cut if very long. */
    @Override
    public String toString() {
        return ExpressionText.of(this, Expression::name);
    }
}
