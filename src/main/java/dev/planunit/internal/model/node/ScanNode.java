package dev.planunit.internal.model.node;

import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.IgnoredFilter;
import dev.planunit.internal.model.ModelNode;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Volume;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Holds what is known of a {@link Scan}.
 *
 * @param keptShares for each partition column with several declared values, the share that {@code selected} holds
 * @param selection what it reads of a declared table; unknown for any other, and if no declared partition is selected
 */
public record ScanNode(
        Operator operator,
        Table table,
        Fact<List<String>> readColumns,
        Fact<List<Expression>> partitionFilters,
        Fact<List<Expression>> dynamicPruning,
        Fact<List<Expression>> pushedFilters,
        List<IgnoredFilter> ignoredFilters,
        Fact<Volume> selected,
        Scan.Reader reader,
        Fact<Map<String, Double>> keptShares,
        Fact<ScanSelection> selection)
        implements Scan, ModelNode {
    /** A scan of a table whose partitions are not declared. */
    public ScanNode(
            Operator operator,
            Table table,
            Fact<List<String>> readColumns,
            Fact<List<Expression>> partitionFilters,
            Fact<List<Expression>> dynamicPruning,
            Fact<List<Expression>> pushedFilters,
            Fact<Volume> selected,
            Reader reader) {
        this(
                operator,
                table,
                readColumns,
                partitionFilters,
                dynamicPruning,
                pushedFilters,
                List.of(),
                selected,
                reader,
                Fact.unknown("the table's partitions are not declared"),
                undeclared(table));
    }

    public static Fact<ScanSelection> undeclared(Table table) {
        return Fact.lazy(() -> Fact.unknown("the size of " + table.name() + " is not declared"));
    }

    public static ScanNode of(Scan scan) {
        return (ScanNode) scan;
    }

    @Override
    public Fact<Boolean> prunes() {
        return partitionFilters.map(filters -> Predicates.restrict(filters, path -> true));
    }

    @Override
    public Fact<Boolean> pushesFilterOn(String column) {
        Predicate<String> named = path -> table.columnMatches(column, path);
        return Fact.lazy(() -> {
            List<Expression> sure = new ArrayList<>(pushedFilters.orElse(List.of()));
            ignoredFilters.forEach(ignored -> sure.remove(ignored.condition()));
            Fact<Boolean> pushes = pushedFilters.map(filters -> Predicates.restrict(filters, named));
            return pushes.orElse(false) && !Predicates.restrict(sure, named) ? inDoubt() : pushes;
        });
    }

    /** Unknown if the reader may not use one of the pushed filters, and otherwise false. */
    public Fact<Boolean> inDoubt() {
        return ignoredFilters.stream()
                .filter(filter -> !filter.isCertain() && !Predicates.isNullCheck(filter.condition()))
                .findFirst()
                .map(filter -> Fact.<Boolean>unknown("the Parquet reader ignores the filter on " + filter.column()
                        + " if the files hold it as INT96, and " + filter.subject()))
                .orElse(Fact.of(false));
    }

    /** The filters that the query hands to the source, whether or not the reader uses them. */
    public List<Expression> handedFilters() {
        Set<Expression> all = new LinkedHashSet<>(pushedFilters.orElse(List.of()));
        ignoredFilters.forEach(ignored -> all.add(ignored.condition()));
        return List.copyOf(all);
    }

    /** Why the reader makes no use of a condition that Spark applies after the scan, if it was handed over. */
    public Optional<IgnoredFilter> ignored(Expression condition) {
        return ignoredFilters.stream()
                .filter(filter -> filter.isCertain() && Predicates.areAlike(filter.condition(), condition))
                .findFirst();
    }

    /** Why the reader would ignore any filter on the column. Spark's own null check tells. */
    public Optional<IgnoredFilter> ignoredColumn(String path) {
        return ignoredFilters.stream()
                .filter(filter -> filter.isCertain()
                        && Predicates.isNullCheck(filter.condition())
                        && filter.column().equalsIgnoreCase(path))
                .findFirst();
    }

    // A scan is equal only to itself, as its operator is, and the record's own hash would walk the whole table.
    @Override
    public int hashCode() {
        return operator.hashCode();
    }
}
