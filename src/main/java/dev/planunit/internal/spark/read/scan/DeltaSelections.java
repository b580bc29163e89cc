package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.layout.KeptFiles;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.table.delta.MadeUpLog;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.datasources.FileIndex;

/** Finds what a scan selects of a declared Delta table, by asking Delta. */
record DeltaSelections(String name, Layout layout, MadeUpLog log, PartitionFilters filters) {
    void addTo(ScanFacts facts, Query query, FileIndex index, List<?> dataFilters) {
        Fact<KeptFiles> kept = query.lazily(() -> {
            if (!layout.valuesKnown()
                    && layout.bytes() > 0
                    && !filters.evaluable().isEmpty()) {
                return Fact.unknown("the partitions of " + name + " exist only once the job has written them");
            }
            List<Object> actions =
                    DeltaView.MATCHING_FILES.of(index, Scala.seq(filters.evaluable()), Scala.seq(dataFilters));
            return Fact.of(new KeptFiles(layout, log.files(), log.filesOf(actions)));
        });
        facts.selected = query.lazily(() -> kept.map(KeptFiles::volume));
        facts.selection = query.lazily(() -> select(kept, facts));
    }

    private Fact<ScanSelection> select(Fact<KeptFiles> files, ScanFacts facts) {
        if (!layout.sizeDeclared()) {
            return Fact.unknown("the job writes " + name + " from tables whose sizes are not declared");
        } else if (layout.bytes() == 0) {
            return Fact.unknown(name + " is declared with the size 0");
        } else if (files.isKnown() && files.value().kept().isEmpty()) {
            String condition = Stream.concat(filters.fixed().stream(), facts.pushedFilters.orElse(List.of()).stream())
                    .filter(filter -> filter.kind() != Expression.Kind.IS_NOT_NULL)
                    .map(Expression::toString)
                    .collect(Collectors.joining(" AND "));
            return Fact.unknown(condition + " selects none of the declared files of " + name + " (" + ranges() + ")");
        }
        return files.map(kept -> new ScanSelection(
                layout.profile(),
                kept.volume(),
                kept.narrowed(),
                1,
                filters.prunings(),
                log.files().orderedBy()));
    }

    private String ranges() {
        return Stream.concat(
                        layout.partitionColumns().stream()
                                .map(column -> column.name() + ": " + DeclaredSelections.spell(column.values())),
                        log.files().ranges().stream())
                .collect(Collectors.joining("; "));
    }
}
