package dev.planunit.internal.read;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.IgnoredFilter;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.ReaderTraits;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Collects what a reader finds out about a scan; see {@link Scan} and {@link Scan.Reader} for the meaning of each
 * field. A fact that the reader does not set stays unknown.
 */
public final class ScanFacts {
    public Fact<List<String>> readColumns;
    public Fact<List<Expression>> partitionFilters;
    public Fact<List<Expression>> dynamicPruning;
    public Fact<List<Expression>> pushedFilters;
    public List<IgnoredFilter> ignoredFilters = List.of();
    public Fact<Volume> selected;
    public Fact<Boolean> vectorized;
    public Fact<Boolean> bucketed;
    public Fact<Boolean> splittable;
    public Fact<List<String>> pushedAggregates;
    public Fact<OptionalInt> pushedLimit;
    public Fact<ScanSelection> selection;
    public OptionalInt connections = OptionalInt.empty();
    public Optional<StoragePartitions> storagePartitions = Optional.empty();
    public Fact<Map<String, Double>> keptShares = Fact.unknown("the table's partitions are not declared");

    private final Table table;

    public ScanFacts(Table table, String whyUnknown) {
        this.table = table;
        readColumns = pushedAggregates = Fact.unknown(whyUnknown);
        partitionFilters = dynamicPruning = pushedFilters = Fact.unknown(whyUnknown);
        vectorized = bucketed = splittable = Fact.unknown(whyUnknown);
        selected = Fact.unknown(whyUnknown);
        selection = ScanNode.undeclared(table);
        pushedLimit = Fact.unknown(whyUnknown);
    }

    /** For a source that computes no aggregate and applies no limit. */
    public void takesNoAggregateOrLimit() {
        pushedAggregates = Fact.of(List.of());
        pushedLimit = Fact.of(OptionalInt.empty());
    }

    private static List<Expression> asDerived(List<Expression> filters) {
        return filters.stream()
                .flatMap(filter -> Sources.withoutDerivedNullTest(filter).stream())
                .toList();
    }

    private static List<Expression> asWritten(List<Expression> filters) {
        return filters.stream()
                .flatMap(filter -> Sources.withoutDeletionTest(filter).stream())
                .toList();
    }

    public Scan toNode(Operator operator) {
        TableFormat format = TableFormat.of(table);
        Fact<Boolean> splits = format.isAlwaysSplittable() ? Fact.of(true) : splittable;
        Scan.Reader reader = new ReaderTraits(
                vectorized, bucketed, splits, connections, pushedAggregates, pushedLimit, storagePartitions);
        return new ScanNode(
                operator,
                table,
                readColumns,
                format == TableFormat.DELTA ? partitionFilters.map(ScanFacts::asDerived) : partitionFilters,
                dynamicPruning,
                format == TableFormat.DELTA ? pushedFilters.map(ScanFacts::asWritten) : pushedFilters,
                ignoredFilters,
                selected,
                reader,
                keptShares,
                selection);
    }
}
