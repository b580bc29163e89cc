package dev.planunit.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An immutable expression tree. Two are equal if they compute the same thing from the same columns. */
public final class Expression {
    /** What an expression is, and what its {@link #name()} and {@link #children()} hold. */
    public enum Kind {
        /** A reference to the column with this {@link Expression#id()}. */
        COLUMN,
        /** A field of its one child, a struct or an array of structs. */
        FIELD,
        /** A constant, named by its SQL text. */
        LITERAL,
        /** Defines the column with this {@link Expression#id()} as its one child. */
        ALIAS,
        /** A cast of its one child to {@link Expression#type()}. Its id is 1 if the author wrote it. */
        CAST,
        AND,
        OR,
        NOT,
        /** Named {@code =}, {@code <=>}, {@code <}, {@code <=}, {@code >} or {@code >=}. */
        COMPARISON,
        /** Tests the first child against the others. A list of constants may stand as one literal. */
        IN,
        IS_NULL,
        IS_NOT_NULL,
        /** Named {@code startswith}, {@code endswith} or {@code contains}: the forms of LIKE that a source can take. */
        STRING_MATCH,
        /** An infix operator such as {@code +}. */
        OPERATOR,
        /** A built-in function, by its lower-case SQL name. {@code case} and {@code if} are functions too. */
        FUNCTION,
        /** An aggregate or window function. The name of a distinct one ends in {@code _distinct}. */
        AGGREGATE,
        /** A Scala, Java or Hive function. */
        JVM_UDF,
        /** A Python function that is called row by row. */
        PYTHON_UDF,
        /** A Python function that is called on Arrow batches. */
        PANDAS_UDF,
        /** The lambda of a typed {@code filter}. */
        LAMBDA,
        /** A sort key, named {@code asc} or {@code desc}. */
        SORT_KEY,
        /** A subquery's result. For {@code IN (subquery)} the one child is the tested value. */
        SUBQUERY,
        /** A bloom filter that Spark derived from a join; the one child is the key. */
        RUNTIME_FILTER,
        /** A filter on its one child by the keys of the other side of a join. */
        DYNAMIC_PRUNING,
        /** A piece of plan text that could not be read, named by that text. */
        UNKNOWN;

        /** Whether the filters that Spark hands to a source can hold this kind. */
        public boolean fitsSourceFilter() {
            return switch (this) {
                case COLUMN, FIELD, LITERAL, AND, OR, NOT, COMPARISON, IN, IS_NULL, IS_NOT_NULL, STRING_MATCH -> true;
                default -> false;
            };
        }
    }

    private static final Pattern COSTLY_FUNCTION = Pattern.compile(
            "get_json_object|json_tuple|(try_)?parse_json|from_(json|csv|xml|avro|protobuf)|xpath.*|regexp_.*|rlike|parse_url");
    private static final int COSTLY = 1 << Kind.values().length;
    private static final int ANY = -1;
    private static final int VARYING = bit(Kind.COLUMN) | bit(Kind.AGGREGATE) | bit(Kind.UNKNOWN);
    private static final int EXPLOSION_MIN_CALLS = 40;
    private static final int EXPLOSION_MIN_COPIES = 4;

    private final Kind kind;
    private final String name;
    private final long id;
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

    /**
     * Creates an expression with every property; the static factories cover the usual cases.
     *
     * @param id identifies a column, or tells apart literals, window frames and users' functions whose names are the same
     * @param deterministic false if this expression itself, whatever its children, varies between calls
     */
    public Expression(
            Kind kind,
            String name,
            long id,
            String type,
            List<Expression> children,
            boolean deterministic,
            Supplier<Optional<String>> origin) {
        this.kind = kind;
        this.name = name;
        this.id = id;
        this.type = type;
        this.children = List.copyOf(children);
        this.origin = origin;
        costly = isUserCode()
                || (kind == Kind.FUNCTION && COSTLY_FUNCTION.matcher(name).matches());
        reference = kind == Kind.COLUMN || (kind == Kind.FIELD && children.get(0).reference);
        long callsBelow = 0;
        boolean allDeterministic = deterministic;
        int found = bit(kind) | (costly ? COSTLY : 0);
        int label = kind == Kind.COLUMN && id >= 0 ? 0 : name.hashCode();
        int mixed = (bit(kind) * 31 + label) * 31 + Long.hashCode(id);
        for (int i = 0; i < children.size(); i++) {
            Expression child = children.get(i);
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

    public static Expression of(Kind kind, String name, List<Expression> children) {
        return new Expression(kind, name, 0, "", children, true, Optional::empty);
    }

    public static Expression of(Kind kind, String name, Expression... children) {
        return of(kind, name, List.of(children));
    }

    /** A column reference. The id is negative where only the name is known, as in a filter that a source reports. */
    public static Expression column(String name, long id) {
        return new Expression(Kind.COLUMN, name, id, "", List.of(), true, Optional::empty);
    }

    public static Expression literal(String sql) {
        return of(Kind.LITERAL, sql);
    }

    public static Expression alias(Expression value, String name, long id) {
        return new Expression(Kind.ALIAS, name, id, value.type, List.of(value), true, value.origin);
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    /** Spark's id of the column that this expression refers to or defines. */
    public long id() {
        return id;
    }

    /** The SQL type of a column or a cast, such as {@code bigint}; otherwise, or if unknown, empty. */
    public String type() {
        return type;
    }

    public List<Expression> children() {
        return children;
    }

    /** False if {@code rand()}, {@code uuid()} or the like occurs anywhere in it. */
    public boolean isDeterministic() {
        return deterministic;
    }

    /** Where the user wrote it, if Spark recorded that: {@code RevenueJob.java:42} or {@code line 3 of the SQL}. */
    public Optional<String> origin() {
        return origin.get();
    }

    public Expression withChildren(List<Expression> newChildren) {
        return new Expression(kind, name, id, type, newChildren, deterministic, origin);
    }

    /** The value under an alias or a sort direction; otherwise this expression. */
    public Expression unwrapped() {
        return kind == Kind.ALIAS || kind == Kind.SORT_KEY ? children.get(0).unwrapped() : this;
    }

    /** {@code device.os} for a column or a field of one; empty for anything computed. */
    public Optional<String> path() {
        return switch (kind) {
            case COLUMN -> Optional.of(name);
            case FIELD -> children.get(0).path().map(parent -> parent + "." + name);
            default -> Optional.empty();
        };
    }

    /** The distinct columns and fields that it reads, each with a {@link #path()}. */
    public List<Expression> references() {
        List<Expression> known = references;
        if (known == null) {
            known = List.copyOf(search(Expression::isReference, false, bit(Kind.COLUMN)));
            references = known;
        }
        return known;
    }

    /** Whether it has a {@link #path()}. */
    boolean isReference() {
        return reference;
    }

    /** The column under a {@linkplain #isReference() reference}. */
    Expression rootColumn() {
        Expression part = this;
        while (part.kind == Kind.FIELD) {
            part = part.children.get(0);
        }
        return part;
    }

    List<Expression> costlyCalls() {
        return search(Expression::isCostly, true, COSTLY);
    }

    /** The distinct parts that match, from left to right, without looking inside a match. */
    public List<Expression> outermost(Predicate<Expression> wanted) {
        return search(wanted, false, ANY);
    }

    /** All distinct parts that match, this expression included. */
    public List<Expression> find(Predicate<Expression> wanted) {
        return search(wanted, true, ANY);
    }

    public boolean contains(Kind wanted) {
        return (contents & bit(wanted)) != 0;
    }

    /** The operands of a chain of ANDs, or just this expression. */
    public List<Expression> conjuncts() {
        return outermost(part -> part.kind != Kind.AND);
    }

    /** Whether it has the same value for every row. */
    public boolean isConstant() {
        return deterministic && (contents & VARYING) == 0;
    }

    /** Whether it is a cast that the author is known to have written, as opposed to one that type coercion added. */
    public boolean isWrittenCast() {
        return kind == Kind.CAST && id != 0;
    }

    /** Whether this very call is code of the user's, which Catalyst cannot see into. */
    public boolean isUserCode() {
        return kind == Kind.JVM_UDF || kind == Kind.PYTHON_UDF || kind == Kind.PANDAS_UDF || kind == Kind.LAMBDA;
    }

    /** Whether this very call costs far more than arithmetic: user code, a parser or a regular expression. */
    public boolean isCostly() {
        return costly;
    }

    /** The number of operators and function calls in it, each copy counted. */
    public long calls() {
        return calls;
    }

    /** Whether it is large because the optimizer inlined the same parts over and over. */
    public boolean isExploded() {
        return calls >= EXPLOSION_MIN_CALLS
                && calls
                        >= (long) EXPLOSION_MIN_COPIES
                                * find(part -> part.calls > 0).size();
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
            Expression part = open.pop();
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
        // A column's name follows the letter case that the query used; its id does not.
        return this == other
                || (other instanceof Expression that
                        && hash == that.hash
                        && kind == that.kind
                        && id == that.id
                        && ((kind == Kind.COLUMN && id >= 0) || name.equals(that.name))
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
        return ExpressionText.of(this);
    }
}
