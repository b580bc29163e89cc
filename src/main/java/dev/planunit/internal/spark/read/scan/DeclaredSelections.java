package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.layout.FileSelection;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.table.delta.MadeUpLog;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;

/** Finds what a scan selects of a declared table of plain files, or of a declared Delta table. */
record DeclaredSelections(Query query, String name, Layout layout, FileIndex index, PartitionFilters filters) {
    /** @param whole the index before the optimizer pruned it */
    void addForPlainFiles(ScanFacts facts, Supplier<FileIndex> whole, boolean byPath, DoubleSupplier bucketShare) {
        Fact<FileSelection> kept =
                query.lazily(() -> Fact.of(FileSelection.ofPartitions(layout, partitions(whole.get()))));
        addKeptShares(facts, kept);
        facts.selection = query.lazily(() -> {
            boolean keepsAll = !byPath && keepsAllPartitions();
            Optional<String> obstacle = FileSelection.whyUnknown(layout, name, !keepsAll && filtersPartitions());
            if (obstacle.isPresent()) {
                return Fact.unknown(obstacle.get());
            }
            Volume volume = keepsAll ? layout.volume() : kept.value().volume();
            if (volume.bytes() == 0) {
                return Fact.unknown(kept.value().whyEmpty(name, filters.fixed(), List.of(), "partitions"));
            }
            Map<String, ColumnStats> narrowed =
                    keepsAll ? Map.of() : kept.value().narrowed();
            return Fact.of(new ScanSelection(
                    layout.profile(),
                    layout.format(),
                    volume,
                    narrowed,
                    bucketShare.getAsDouble(),
                    filters.prunings(),
                    List.of()));
        });
    }

    void addForDelta(ScanFacts facts, MadeUpLog log, List<?> dataFilters) {
        Fact<FileSelection> kept = query.lazily(() -> Fact.of(askDelta(log, dataFilters)));
        addKeptShares(facts, query.lazily(() -> Fact.of(askDelta(log, List.of()))));
        boolean lacksPartitions = !layout.valuesKnown() && layout.bytes() > 0 && filtersPartitions();
        facts.selected =
                lacksPartitions ? Fact.unknown(FileSelection.partitionsUnknown(name)) : kept.map(FileSelection::volume);
        facts.selection = query.lazily(() -> {
            Optional<String> obstacle = FileSelection.whyUnknown(layout, name, filtersPartitions());
            if (obstacle.isPresent()) {
                return Fact.unknown(obstacle.get());
            }
            FileSelection files = kept.value();
            if (files.volume().bytes() == 0) {
                List<Expression> all = Expressions.concat(filters.fixed(), facts.pushedFilters.orElse(List.of()));
                return Fact.unknown(files.whyEmpty(name, all, log.files().ranges(), "files"));
            }
            return Fact.of(new ScanSelection(
                    layout.profile(),
                    layout.format(),
                    files.volume(),
                    files.narrowed(),
                    1,
                    filters.prunings(),
                    log.files().orderedBy()));
        });
    }

    private FileSelection askDelta(MadeUpLog log, List<?> dataFilters) {
        List<Object> actions =
                DeltaView.MATCHING_FILES.of(index, Scala.seq(filters.evaluable()), Scala.seq(dataFilters));
        return FileSelection.ofDelta(layout, log.files(), log.filesOf(actions));
    }

    private void addKeptShares(ScanFacts facts, Fact<FileSelection> kept) {
        if (layout.listsPartitions()) {
            facts.keptShares = kept.map(FileSelection::keptShares);
        }
    }

    private boolean filtersPartitions() {
        return !filters.evaluable().isEmpty();
    }

    /** Spark adds a null check for each partition column that is joined on. */
    private boolean keepsAllPartitions() {
        boolean hasNulls = layout.partitionColumns().stream()
                .anyMatch(column -> column.values().positionOf(PartitionValues.NULL) >= 0);
        return !filtersPartitions() || (!hasNulls && filters.fixed().stream().allMatch(Predicates::isNullCheck));
    }

    /**
     * No file is listed anew. A catalog's index holds only the partitions that pruning left, whose sizes are arithmetic, and
     * that of a read by path has all its files already.
     */
    private List<FileSelection.Partition> partitions(FileIndex whole) {
        if (index instanceof InMemoryFileIndex pruned && whole instanceof CatalogFileIndex) {
            return ScanView.PARTITION_FOLDERS.of(pruned.partitionSpec()).stream()
                    .map(folder -> layout.partition(valuesIn(folder.path())))
                    .toList();
        }
        Map<Path, LongSummaryStatistics> folders =
                FileListings.partitions(index, filters.evaluable(), List.of()).stream()
                        .flatMap(listed -> ScanView.FILES.of(listed).stream())
                        .collect(Collectors.groupingBy(
                                file -> ScanView.FILE_PATH.of(file).getParent(),
                                Collectors.summarizingLong(ScanView.FILE_LENGTH::of)));
        return folders.entrySet().stream()
                .map(folder -> new FileSelection.Partition(
                        valuesIn(folder.getKey()),
                        folder.getValue().getCount(),
                        folder.getValue().getSum()))
                .toList();
    }

    /** Reads a partition's values from the last names in its path. A job may have added one at a path without them. */
    private List<String> valuesIn(Path folder) {
        String[] names = folder.toUri().getPath().split("/");
        return IntStream.range(names.length - layout.partitionColumns().size(), names.length)
                .mapToObj(i -> i < 0
                        ? ""
                        : ExternalCatalogUtils.unescapePathName(names[i].substring(names[i].indexOf('=') + 1)))
                .toList();
    }
}
