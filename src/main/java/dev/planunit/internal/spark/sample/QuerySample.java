package dev.planunit.internal.spark.sample;

import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.job.Operators;
import dev.planunit.internal.spark.read.Executions;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Plan;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.PosExplode;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a query would return. It takes the declared values up through the optimized plan with Spark's own expressions, so
 * that {@code date_add(max(day), 1)} is right too. Whatever it cannot follow gets made-up values of the right type.
 */
public final class QuerySample {
    private final Plan plan;
    private final CatalystValues values;
    private final TableRows tables;
    private final ExampleValues examples;
    private final Map<LogicalPlan, MadeUpRows> outputs = new IdentityHashMap<>();
    private final List<Attribute> columns;
    private final MadeUpRows result;
    private boolean aggregatesNothing;

    /** @param plan PlanUnit's reading of the query, or of a write of it */
    public QuerySample(SparkSession spark, Plan plan, LogicalPlan optimized) {
        this.plan = plan;
        values = new CatalystValues(spark);
        tables = new TableRows(spark, plan, values);
        examples = new ExampleValues(spark, values);
        List<LogicalPlan> operators = Operators.of(optimized);
        for (int i = operators.size() - 1; i >= 0; i--) {
            LogicalPlan operator = operators.get(i);
            MadeUpRows rows = rowsOf(operator);
            for (Attribute column : TreeView.OUTPUT.of(operator)) {
                if (!rows.has(column)) {
                    rows.put(ValueGroup.of(column.exprId().id(), examples.of(column.name(), column.dataType())));
                }
            }
            outputs.put(operator, rows);
        }
        columns = TreeView.OUTPUT.of(optimized);
        result = output(optimized);
    }

    /** All rows where the declarations tell them, as for the distinct values of a partition column. Else a few. */
    public List<Object[]> rows() {
        return result.toRows(columns);
    }

    /** Whether the declarations have no rows for it, or for an aggregate in it. */
    public boolean foundNothing() {
        return result.limit == 0 || aggregatesNothing;
    }

    /** Every value of the column at this position, if the declarations tell them. */
    public Optional<Set<@Nullable Object>> allValues(int position) {
        Attribute column = columns.get(position);
        return result.limit > 0 && result.knowsAll(List.of(column))
                ? Optional.of(result.valuesOf(column))
                : Optional.empty();
    }

    private MadeUpRows output(LogicalPlan operator) {
        return Objects.requireNonNull(outputs.get(operator));
    }

    private MadeUpRows rowsOf(LogicalPlan operator) {
        List<LogicalPlan> children = TreeView.children(operator, LogicalPlan.class);
        if (children.isEmpty()) {
            return tables.of(operator);
        } else if (operator instanceof Union) {
            return union(operator, children);
        }
        MadeUpRows first = output(children.get(Reflect.is(operator, "WithCTE") ? children.size() - 1 : 0));
        MadeUpRows rows = new MadeUpRows();
        rows.addColumnsOf(first);
        rows.limit = first.limit;
        rows.rowNumber = first.rowNumber;
        if (operator instanceof Project) {
            TreeView.EXPRESSIONS.of(operator).forEach(column -> compute(rows, column, withSubqueries(column)));
        } else if (operator instanceof Filter filter) {
            RowFilters.keep(rows, withSubqueries(filter.condition()));
        } else if (operator instanceof Aggregate) {
            return aggregate(operator, rows);
        } else if (operator instanceof Join join) {
            join(join, rows);
        } else if (operator instanceof Sort) {
            sort(rows, QueryView.SORT_KEYS.of(operator));
        } else if (operator instanceof GlobalLimit limit) {
            limit(rows, (Integer) limit.limitExpr().eval(null), children.get(0));
        } else if (Reflect.is(operator, "Generate") || Reflect.is(operator, "Expand")) {
            rows.limit = rows.limit == 0 ? 0 : Long.MAX_VALUE;
            rows.rowNumber = null;
            List<Expression> parts = TreeView.EXPRESSIONS.of(operator);
            if (parts.get(0) instanceof PosExplode explode && parts.get(1) instanceof Attribute position) {
                addPositions(rows, explode.child(), position);
            }
        }
        return rows;
    }

    /** They go on to serve as indexes, as in Spark's own {@code approxQuantile}. */
    private static void addPositions(MadeUpRows rows, Expression array, Attribute position) {
        int length = rows.around(List.of(array)).evaluate(array).orElse(List.of()).stream()
                .mapToInt(value -> value instanceof ArrayData elements ? elements.numElements() : 1)
                .reduce(1, Math::max);
        rows.put(ValueGroup.of(
                position.exprId().id(), IntStream.range(0, length).boxed().toList()));
        if (array instanceof CreateArray) {
            rows.complete.add(position.exprId().id());
        }
    }

    private void compute(MadeUpRows rows, Expression column, Expression formula) {
        if (column instanceof Alias alias) {
            ValueGroup group = rows.around(List.of(formula));
            boolean exact = rows.knowsAll(List.of(formula));
            // Tying examples to each other would only multiply them.
            boolean tied = exact || rows.groupsOf(List.of(formula)).size() < 2;
            long id = alias.exprId().id();
            group.evaluate(formula)
                    .filter(results -> exact || !results.contains(null))
                    .ifPresent(results -> {
                        if (rows.knowsAll(List.of(column))) {
                            rows.complete.add(id);
                        }
                        rows.put(tied ? group.with(id, results) : ValueGroup.of(id, new LinkedHashSet<>(results)));
                    });
        }
    }

    private MadeUpRows aggregate(LogicalPlan operator, MadeUpRows input) {
        aggregatesNothing |= input.limit == 0;
        // The optimizer has put all keys that are not columns into a projection below.
        List<Attribute> keys = QueryView.GROUPING_KEYS.of(operator).stream()
                .filter(Attribute.class::isInstance)
                .map(Attribute.class::cast)
                .toList();
        List<Expression> results = QueryView.AGGREGATED.of(operator);
        Set<Long> computed = results.stream()
                .filter(Alias.class::isInstance)
                .map(column -> ((Alias) column).exprId().id())
                .collect(Collectors.toSet());
        RowGroups groups = new RowGroups(input, keys, RowGroups.inputOf(plan, computed), values);
        List<Expression> formulas = results.stream()
                .map(column -> replace(withSubqueries(column), AggregateExpression.class, groups::add))
                .toList();
        MadeUpRows rows = groups.result();
        formulas.forEach(formula -> compute(rows, formula, formula));
        return rows;
    }

    private void join(Join join, MadeUpRows rows) {
        MadeUpRows right = output(join.right());
        rows.addColumnsOf(right);
        String type = join.joinType().toString();
        Optional<Expression> condition = Scala.optional(join.condition(), Expression.class);
        if (type.equals("LeftAnti") && right.limit > 0) {
            condition.ifPresent(match -> RowFilters.dropMatches(rows, TreeView.OUTPUT.of(join.left()), match));
        } else if (type.matches("Inner|Cross|LeftSemi")) {
            condition.ifPresent(match -> RowFilters.keep(rows, match));
            rows.limit = right.limit == 0 ? 0 : rows.limit;
        }
        if (right.limit > 1 && !type.matches("LeftSemi|LeftAnti|ExistenceJoin.*")) {
            rows.limit = rows.limit == 0 && !type.matches("RightOuter|FullOuter") ? 0 : Long.MAX_VALUE;
            rows.rowNumber = null;
        }
    }

    private MadeUpRows union(LogicalPlan operator, List<LogicalPlan> children) {
        MadeUpRows rows = new MadeUpRows();
        List<LogicalPlan> filled =
                children.stream().filter(child -> output(child).limit > 0).toList();
        rows.limit = filled.isEmpty() ? 0 : Long.MAX_VALUE;
        List<Attribute> united = filled.isEmpty() ? List.of() : TreeView.OUTPUT.of(operator);
        for (int i = 0; i < united.size(); i++) {
            Set<@Nullable Object> all = new LinkedHashSet<>();
            boolean complete = true;
            for (LogicalPlan child : filled) {
                Attribute column = TreeView.OUTPUT.of(child).get(i);
                all.addAll(output(child).valuesOf(column));
                complete &= output(child).knowsAll(List.of(column));
            }
            rows.put(ValueGroup.of(united.get(i).exprId().id(), all));
            if (complete) {
                rows.complete.add(united.get(i).exprId().id());
            }
        }
        return rows;
    }

    /** Sorting by each key, the last first, leaves the rows in the order of all. */
    private static void sort(MadeUpRows rows, List<Object> keys) {
        for (int i = keys.size() - 1; i >= 0; i--) {
            SortOrder key = (SortOrder) keys.get(i);
            Comparator<Object> ascending = TypeUtils.getInterpretedOrdering(key.dataType());
            Comparator<@Nullable Object> order =
                    Comparator.nullsLast(key.isAscending() ? ascending : Collections.reverseOrder(ascending));
            ValueGroup group = rows.around(List.of(key.child()));
            group.evaluate(key.child())
                    .ifPresent(results -> rows.put(group.withRows(IntStream.range(0, results.size())
                            .boxed()
                            .sorted(Comparator.comparing(results::get, order))
                            .map(group.rows()::get)
                            .toList())));
        }
    }

    /** Later operators see only the rows that are left, as in the latest of some days. */
    private static void limit(MadeUpRows rows, int most, LogicalPlan child) {
        rows.limit = Math.min(rows.limit, most);
        List<Attribute> columns = TreeView.OUTPUT.of(child);
        List<Object[]> kept = rows.toRows(columns);
        if (!kept.isEmpty() && kept.size() == most) {
            rows.list(new ValueGroup(
                    columns.stream().map(column -> column.exprId().id()).toList(), kept));
        }
    }

    private Expression withSubqueries(Expression expression) {
        return replace(
                expression,
                ScalarSubquery.class,
                subquery -> output(subquery.plan()).toRows(TreeView.OUTPUT.of(subquery.plan())).stream()
                        .<Expression>map(row -> new Literal(row[0], subquery.dataType()))
                        .findFirst()
                        .orElse(subquery));
    }

    private static <T> Expression replace(Expression expression, Class<T> kind, Function<T, Expression> replacement) {
        return kind.isInstance(expression)
                ? replacement.apply(kind.cast(expression))
                : expression.mapChildren(child -> replace(child, kind, replacement));
    }

    /** The optimized form of an analyzed query for today, without the caches that would hide its tables. */
    public static LogicalPlan optimize(SparkSession spark, LogicalPlan analyzed) {
        LogicalPlan pinned =
                Query.of(Executions.withoutRunning(spark, analyzed)).analyzedAtToday();
        return spark.withActive(() -> spark.sessionState().optimizer().execute(pinned));
    }
}
