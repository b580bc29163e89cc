package dev.planunit.internal.analysis;

import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Sample;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows a scan's nested columns up the plan to see which of their fields the query looks at. Whatever it does not
 * understand counts as using the whole value.
 */
public final class FieldUse {
    private static final Set<String> NEED_ONLY_SHAPE = Set.of("size", "cardinality", "array_size", "count");

    /** These hand on elements of their first argument without looking into them. */
    private static final Pattern HAND_ON_FIRST = Pattern.compile(
            "explode(_outer)?|posexplode(_outer)?|(try_)?element_at"
                    + "|get_?array_?item|get|slice|reverse|shuffle|flatten|first|last|any_value|max_by|min_by|lag|lead|collect_list");

    private static final Set<String> HAND_ON_ALL = Set.of("coalesce", "if", "case", "concat", "array");
    private static final Set<String> WITH_LAMBDA = Set.of("transform", "filter", "exists", "forall", "array_sort");
    private static final int DEEPEST_EXPRESSION = 100;

    private final Scan scan;
    private final List<String> leaves;
    private final Set<String> used = new HashSet<>();
    private final Map<String, Expression> handedToFunctions = new TreeMap<>();
    /** The columns that hold nested values of the scan, by id, with the paths of those values. */
    private Map<Long, Set<String>> live = new HashMap<>();

    private FieldUse(Scan scan) {
        this.scan = scan;
        leaves = scan.readColumns().orElse(List.of()).stream()
                .filter(path -> path.contains("."))
                .toList();
    }

    public static FieldUse of(Plan plan, Scan scan) {
        FieldUse use = new FieldUse(scan);
        for (Expression column : scan.expressions()) {
            if (column.kind() == Kind.COLUMN && use.isNested(column.name())) {
                use.live.put(column.id(), Set.of(column.name()));
            }
        }
        Optional<Node> next = plan.parent(scan);
        while (!use.live.isEmpty() && next.isPresent() && isUnderstood(plan, next.get())) {
            if (!use.passInline(next.get())) {
                use.pass(next.get());
            }
            next = plan.parent(next.get());
        }
        use.live.values().forEach(use.used::addAll);
        return use;
    }

    /** The leaf fields that are read for nothing. Counting elements takes one field, so one is always needed. */
    public List<String> unused() {
        Set<String> columnsInUse = new HashSet<>();
        leaves.stream().filter(this::isUsed).forEach(leaf -> columnsInUse.add(columnOf(leaf)));
        Set<String> tracked = scan.expressions().stream()
                .map(column -> columnOf(column.name()))
                .collect(Collectors.toSet());
        return leaves.stream()
                .filter(leaf -> tracked.contains(columnOf(leaf)) && !isUsed(leaf) && !columnsInUse.add(columnOf(leaf)))
                .toList();
    }

    /** The nested values of several fields that a UDF or a serializer takes whole, with that call. */
    public Map<String, Expression> handedToFunctions() {
        return handedToFunctions;
    }

    private static boolean isUnderstood(Plan plan, Node node) {
        return plan.reusesOf(node).isEmpty()
                && node.expressions().stream().noneMatch(part -> part.contains(Kind.UNKNOWN))
                && (OperatorTraits.isRowWise(node)
                        || OperatorTraits.isTransport(node)
                        || node instanceof Generate
                        || node instanceof Join
                        || node instanceof Aggregate
                        || node instanceof Window
                        || node instanceof WindowGroupLimit
                        || node instanceof Coalesce
                        || node instanceof Sample
                        || node instanceof Limit);
    }

    private void pass(Node node) {
        boolean replacesColumns = (node instanceof Project && !OperatorTraits.isObserve(node))
                || (node instanceof Aggregate && !OperatorTraits.isPartialAggregate(node))
                || (node instanceof Limit limit && limit.kind() == Limit.Kind.TOP_N);
        Map<Long, Set<String>> before = new HashMap<>(live);
        Map<Long, Set<String>> defined = new HashMap<>();
        if (node instanceof Aggregate aggregate) {
            aggregate.keys().forEach(key -> used.addAll(valuesOf(key, Set.of(), 0)));
        }
        for (Expression expression : node.expressions()) {
            Set<String> values = isMerge(node, expression) ? Set.of() : valuesOf(expression, Set.of(), 0);
            if (values.isEmpty()) {
                continue;
            }
            if (expression.kind() == Kind.ALIAS || (replacesColumns && expression.kind() == Kind.COLUMN)) {
                if (!isIntermediate(node, expression)) {
                    defined.put(expression.id(), values);
                }
                live.put(expression.id(), values);
            } else if (expression.kind() != Kind.AGGREGATE) {
                used.addAll(values);
            }
        }
        live = replacesColumns ? new HashMap<>() : before;
        live.putAll(defined);
    }

    /** An aggregate function's own result, from which the operator goes on to compute its columns. */
    private static boolean isIntermediate(Node node, Expression expression) {
        Expression column = Expr.column(expression.name(), expression.id());
        return node instanceof Aggregate
                && expression.unwrapped().kind() == Kind.AGGREGATE
                && node.expressions().stream()
                        .anyMatch(other -> !other.outermost(column::equals).isEmpty());
    }

    /** {@code inline} makes a column of each field, in their order. Returns false for any other operator. */
    private boolean passInline(Node node) {
        if (!(node instanceof Generate generate) || !generate.generator().name().startsWith("inline")) {
            return false;
        }
        for (String array : valuesOf(generate.generator().children().get(0), Set.of(), 0)) {
            List<String> fields = leaves.stream()
                    .filter(leaf ->
                            leaf.length() > array.length() && scan.table().columnMatches(array, leaf))
                    .map(leaf -> array + "." + columnOf(leaf.substring(array.length() + 1)))
                    .distinct()
                    .toList();
            if (fields.size() != node.expressions().size()) {
                used.add(array);
                continue;
            }
            for (int i = 0; i < fields.size(); i++) {
                live.merge(node.expressions().get(i).id(), Set.of(fields.get(i)), FieldUse::union);
            }
        }
        return true;
    }

    /** A later step of an aggregate lists its function's columns, which only the first step looks into. */
    private static boolean isMerge(Node node, Expression expression) {
        Expression function = expression.unwrapped();
        return node instanceof Aggregate aggregate
                && aggregate.step() == Aggregate.Step.FINAL
                && function.kind() == Kind.AGGREGATE
                && !HAND_ON_FIRST.matcher(function.name()).matches()
                && RowPaths.firstBelow(node, OperatorTraits::isTransport) instanceof Aggregate;
    }

    /** The nested values that the expression's result may be. What it looks into is noted as used. */
    private Set<String> valuesOf(Expression expression, Set<String> element, int depth) {
        List<Expression> arguments = expression.children();
        if (depth > DEEPEST_EXPRESSION) {
            used.addAll(leaves);
            return Set.of();
        } else if (expression.kind() == Kind.COLUMN) {
            return live.getOrDefault(expression.id(), Set.of());
        } else if (arguments.isEmpty()) {
            return expression.kind() == Kind.FUNCTION && expression.name().equals("element") ? element : Set.of();
        }
        if (expression.kind() == Kind.FUNCTION && expression.name().equals("named_struct")) {
            return rebuilt(arguments, element, depth + 1);
        }
        Set<String> first = valuesOf(arguments.get(0), element, depth + 1);
        boolean builtIn =
                !expression.isUserCode() && expression.kind() != Kind.FIELD && expression.kind() != Kind.ALIAS;
        String function = builtIn ? expression.name() : "";
        Set<String> others = new HashSet<>();
        for (Expression argument : arguments.subList(1, arguments.size())) {
            Set<String> inner = WITH_LAMBDA.contains(function) ? union(element, first) : element;
            others.addAll(valuesOf(argument, inner, depth + 1));
        }
        if (expression.kind() == Kind.FIELD) {
            return fieldOf(first, expression.name());
        } else if (expression.kind() == Kind.ALIAS) {
            return first;
        } else if (HAND_ON_ALL.contains(function)) {
            return union(first, others);
        } else if (function.equals("transform")) {
            return others;
        }
        used.addAll(others);
        if (function.equals("filter")
                || function.equals("array_sort")
                || HAND_ON_FIRST.matcher(function).matches()) {
            return first;
        } else if (!needsOnlyShape(expression, function)) {
            used.addAll(first);
            noteOpaqueUse(expression, union(first, others));
        }
        return Set.of();
    }

    /** {@code withField} builds a struct anew, and copies its other fields under their own names. */
    private Set<String> rebuilt(List<Expression> namesAndValues, Set<String> element, int depth) {
        Set<String> structs = new HashSet<>();
        String name = "";
        for (Expression argument : namesAndValues) {
            if (argument.kind() == Kind.FIELD && name.equals("'" + argument.name() + "'")) {
                structs.addAll(valuesOf(argument.children().get(0), element, depth));
            } else {
                used.addAll(valuesOf(argument, element, depth));
            }
            name = argument.kind() == Kind.LITERAL ? Expr.unmaskedName(argument) : "";
        }
        return structs;
    }

    private static boolean needsOnlyShape(Expression expression, String function) {
        return expression.kind() == Kind.IS_NULL
                || expression.kind() == Kind.IS_NOT_NULL
                || NEED_ONLY_SHAPE.contains(function)
                || WITH_LAMBDA.contains(function);
    }

    private void noteOpaqueUse(Expression call, Set<String> values) {
        if ((call.isUserCode() && call.kind() != Kind.LAMBDA) || call.name().matches("to_(json|csv)")) {
            values.stream()
                    .filter(path -> leaves.stream()
                                    .filter(leaf -> scan.table().columnMatches(path, leaf))
                                    .count()
                            > 1)
                    .forEach(path -> handedToFunctions.putIfAbsent(path, call));
        }
    }

    private Set<String> fieldOf(Set<String> structs, String field) {
        Set<String> nested = new HashSet<>();
        for (String struct : structs) {
            String path = struct + "." + field;
            if (isNested(path)) {
                nested.add(path);
            } else {
                // A path that is no leaf either, such as one through a map, is beyond this analysis.
                used.add(leaves.stream().anyMatch(leaf -> scan.table().columnMatches(path, leaf)) ? path : struct);
            }
        }
        return nested;
    }

    private boolean isNested(String path) {
        return leaves.stream()
                .anyMatch(leaf -> leaf.length() > path.length() && scan.table().columnMatches(path, leaf));
    }

    private boolean isUsed(String leaf) {
        return used.stream().anyMatch(path -> scan.table().columnMatches(path, leaf));
    }

    private static String columnOf(String path) {
        return path.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    }

    private static Set<String> union(Set<String> one, Set<String> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
    }
}
