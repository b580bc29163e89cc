package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.Claim;
import dev.planunit.internal.outline.Detail.ScanTrait;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.internal.text.Words;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Judges what a scan that both outlines have reads, and how. */
public record ScanChanges(Direction direction, MatchedNode scan, MatchedNode cheap) {

    public static void check(Direction direction) {
        Map<Name, Set<Name>> sliced = new HashMap<>();
        for (MatchedNode scan : direction.matched(ScanLine.class)) {
            if (scan.lineId != scan.other().lineId) {
                // Several scans that became one must fetch what all of them did.
                boolean merged = direction.hasFewerScansOf(scan.table());
                FilterChanges filters = new FilterChanges(direction, scan);
                filters.check(
                        merged
                                ? sliced.computeIfAbsent(
                                        scan.table(),
                                        table -> pushedByAll(direction.cheap().scansOf(table)))
                                : Set.of());
                ScanChanges changes = new ScanChanges(direction, scan, scan.other());
                if (!merged && scan.table().equals(scan.other().table())) {
                    changes.checkColumns(filters);
                }
                changes.checkReader(((ScanLine) scan.line).format(), ((ScanLine) scan.other().line).format());
            }
        }
    }

    private static Set<Name> pushedByAll(List<MatchedNode> scans) {
        Set<Name> columns = new HashSet<>(new ColumnConditions(scans.get(0), Detail.PUSHED_FILTERS).columns());
        scans.forEach(scan -> columns.retainAll(new ColumnConditions(scan, Detail.PUSHED_FILTERS).columns()));
        return columns;
    }

    private void checkColumns(FilterChanges filters) {
        if (scan.details().isUnknown(Detail.COLUMNS) || cheap.details().isUnknown(Detail.COLUMNS)) {
            return;
        }
        Set<Name> had = new HashSet<>(cheap.get(Detail.COLUMNS));
        List<Name> has = scan.get(Detail.COLUMNS);
        List<Name> more = has.stream().filter(column -> !had.contains(column)).toList();
        // A column that a new filter needs is part of that filter.
        long growth =
                Math.min(more.stream().filter(column -> !filters.tests(column)).count(), has.size() - had.size());
        // A plan text does not show the table's schema, so any further field of a struct may be all of them.
        boolean hidden = scan.details().isUnknown(Detail.READS_ALL_OF);
        Set<Name> structs = structsAround(had);
        structs.retainAll(structsAround(more));
        structs.removeIf(struct -> !hidden && !scan.get(Detail.READS_ALL_OF).contains(struct));
        String sentence = Phrases.the(scan) + direction.went(count(cheap), count(scan));
        String cause = "a scan reads far " + direction.either("more", "fewer") + " columns";
        boolean readsFarMore = growth >= Math.max(Thresholds.MANY_ADDED_COLUMNS, had.size());
        boolean lostPruning = readsWholeTable(scan) && growth > 1;
        if (!readsFarMore && !lostPruning) {
            if (structs.isEmpty()) {
                return;
            }
            String how = hidden
                    ? " now reads " + direction.either("more", "fewer") + " fields of "
                    : direction.now("reads every field of ");
            sentence = scan.table() + how + Phrases.names(structs);
            cause = "a scan" + how + "a struct";
        }
        direction
                .report(ChangeKind.COLUMNS, sentence, cause, List.of(scan))
                .addConsequence(direction.either("it also reads ", "it skips ") + Phrases.names(more));
    }

    private static Set<Name> structsAround(Collection<Name> columns) {
        Set<Name> structs = new TreeSet<>();
        for (Name column : columns) {
            String path = column.value();
            for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
                structs.add(new Name(path.substring(0, dot)));
            }
        }
        return structs;
    }

    private void checkReader(String format, String cheapFormat) {
        if (TableFormat.of(format).isText() && TableFormat.of(cheapFormat).isColumnar()) {
            report(direction.went(cheapFormat, format));
        }
        if (onlyHas(scan, Detail.READER, ScanTrait.UNSPLITTABLE)) {
            report(direction.either(" now reads each file in one task", " can now split its files among tasks"));
        }
        if (onlyHas(scan, Detail.READER, ScanTrait.ONE_CONNECTION)) {
            report(direction.either(" now reads through one connection", " now reads in parallel"));
        }
        if (TableFormat.of(cheapFormat).isColumnar() && onlyHas(scan, Detail.READER, ScanTrait.ROW_BY_ROW)) {
            report(direction.either(" now reads row by row", " now reads in batches"));
        }
        for (ScanTrait work : List.of(ScanTrait.PUSHED_AGGREGATE, ScanTrait.PUSHED_LIMIT)) {
            if (onlyHas(cheap, Detail.PUSHED_WORK, work)) {
                report(direction.noLonger("leaves its " + Phrases.item(work) + " to the source"));
            }
        }
        // Spark drops the buckets of a scan whenever nothing needs them, so only the shuffles tell what this costs.
        if (onlyHas(cheap, Detail.READER, ScanTrait.BUCKETED)) {
            String how = direction.noLonger(
                    TableFormat.of(format) == TableFormat.ICEBERG ? "uses its storage partitions" : "uses its buckets");
            direction
                    .changes()
                    .setDecision(
                            scan, direction.changes().addNeutral(Phrases.the(scan) + how, "a scan" + how, List.of()));
        }
    }

    private void report(String how) {
        direction.report(ChangeKind.READER, scan, how);
    }

    /** Whether the scan is known to have the trait, and its counterpart known to lack it. */
    private static boolean onlyHas(MatchedNode scan, Detail<Claim> detail, ScanTrait trait) {
        return scan.get(detail).contains(new Claim(trait, true))
                && scan.other().get(detail).stream().noneMatch(claim -> claim.trait() == trait);
    }

    private static boolean readsWholeTable(MatchedNode scan) {
        return scan.get(Detail.READS_ALL_OF).contains(Symbol.WHOLE_TABLE);
    }

    private static String count(MatchedNode scan) {
        return (readsWholeTable(scan) ? "all " : "")
                + Words.count(scan.get(Detail.COLUMNS).size(), "column");
    }
}
