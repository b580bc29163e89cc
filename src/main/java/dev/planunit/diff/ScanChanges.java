package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import dev.planunit.internal.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Judges what a scan that both outlines have reads, and how. */
final class ScanChanges {
    private static final Set<String> TEXT_FORMATS = Set.of("csv", "json", "text", "xml");
    private static final Set<String> COLUMNAR_FORMATS = Set.of("parquet", "orc", "delta", "iceberg");
    // One or two more columns are an ordinary edit of a query. Lost pruning brings in all of them, or many.
    private static final int MANY_COLUMNS = 3;

    private final Direction direction;
    private final Findings findings;
    private final Op scan;
    private final Op cheap;
    private final String table;

    private ScanChanges(Direction direction, Op scan, Findings findings) {
        this.direction = direction;
        this.findings = findings;
        this.scan = scan;
        cheap = scan.other();
        table = direction.either(scan, cheap).word(0);
    }

    static void check(Direction direction, Findings findings) {
        ScanCounts counts = new ScanCounts();
        for (Op scan : direction.matched(NodeKind.SCAN)) {
            if (scan.textId != scan.other().textId) {
                new FilterChanges(direction, scan, findings, counts).check();
                ScanChanges changes = new ScanChanges(direction, scan, findings);
                changes.checkColumns();
                changes.checkReader();
            }
        }
    }

    private void checkColumns() {
        if (!scan.word(0).equals(cheap.word(0))
                || scan.isUnknown(Terms.COLUMNS)
                || cheap.isUnknown(Terms.COLUMNS)
                || ScanCounts.areFewer(direction, scan)) {
            return;
        }
        Set<String> had = columns(cheap);
        Set<String> has = columns(scan);
        Set<String> filtered = FilterChanges.testedColumns(scan);
        List<String> more =
                has.stream().filter(column -> !had.contains(column)).sorted().toList();
        List<String> structs = unprunedStructs(had, more);
        // A column that a new filter needs is part of that filter.
        long unfiltered =
                more.stream().filter(column -> !filtered.contains(column)).count();
        long growth = Math.min(unfiltered, has.size() - had.size());
        boolean wholeTable = scan.detail(Terms.READS_ALL_OF).contains(Terms.THE_TABLE);
        String subject;
        String cause;
        if (growth >= Math.max(MANY_COLUMNS, had.size()) || (wholeTable && growth > 1)) {
            subject = "the scan of " + table + " went " + direction.fromTo(count(cheap), count(scan));
            cause = direction.either("a scan reads far more columns", "a scan reads far fewer columns");
        } else if (!structs.isEmpty()) {
            String how = scan.isUnknown(Terms.READS_ALL_OF)
                    ? direction.either(" now reads more fields of ", " now reads fewer fields of ")
                    : direction.either(" now reads every field of ", " no longer reads every field of ");
            subject = table + how + Phrases.names(structs);
            cause = "a scan" + how + "a struct";
        } else {
            return;
        }
        findings.add(direction.verdict(), subject, cause, scan)
                .addConsequence(direction.either("it also reads ", "it skips ") + Phrases.names(more));
    }

    /** The structs of which the cheap side reads a part and this scan everything. */
    private List<String> unprunedStructs(Set<String> had, List<String> more) {
        Set<String> partlyRead = structsAround(had);
        partlyRead.retainAll(structsAround(new HashSet<>(more)));
        if (scan.isUnknown(Terms.READS_ALL_OF)) {
            // A plan text does not show the table's schema, so any further field may be all of them.
            return partlyRead.stream().sorted().toList();
        }
        return scan.detail(Terms.READS_ALL_OF).stream()
                .filter(struct -> partlyRead.contains(struct.replace("`", "")))
                .toList();
    }

    private static Set<String> structsAround(Set<String> columns) {
        Set<String> structs = new HashSet<>();
        for (String column : columns) {
            String path = column.replace("`", "");
            for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
                structs.add(path.substring(0, dot));
            }
        }
        return structs;
    }

    private void checkReader() {
        if (TEXT_FORMATS.contains(scan.word(1)) && COLUMNAR_FORMATS.contains(cheap.word(1))) {
            String how = " went " + direction.fromTo(cheap.word(1), scan.word(1));
            findings.add(direction.verdict(), "the scan of " + table + how, "a scan" + how, scan);
        }
        checkTrait(Terms.UNSPLITTABLE, " now reads each file in one task", " can now split its files among tasks");
        checkTrait(Terms.ONE_CONNECTION, " now reads through one connection", " now reads in parallel");
        if (COLUMNAR_FORMATS.contains(cheap.word(1))) {
            checkTrait(Terms.ROW_BY_ROW, " now reads row by row", " now reads in batches");
        }
        for (String work : List.of("aggregate", "limit")) {
            if (lacks(scan, Terms.PUSHED_WORK, work)
                    && cheap.detail(Terms.PUSHED_WORK).contains(work)) {
                report(direction.either(" no longer", " now") + " leaves its " + work + " to the source");
            }
        }
        // Spark drops the buckets of a scan whenever nothing needs them, so only the shuffles tell what this costs.
        if (lacks(scan, Terms.READER, Terms.BUCKETED)
                && cheap.detail(Terms.READER).contains(Terms.BUCKETED)) {
            String how = direction.either(" no longer", " now") + " uses its buckets";
            findings.setDecision(
                    scan, findings.add(Verdict.NEUTRAL, "the scan of " + table + how, "a scan" + how, scan));
        }
    }

    private void checkTrait(String trait, String ifWorse, String ifBetter) {
        if (scan.detail(Terms.READER).contains(trait) && lacks(cheap, Terms.READER, trait)) {
            report(direction.either(ifWorse, ifBetter));
        }
    }

    private void report(String how) {
        findings.add(direction.verdict(), "the scan of " + table + how, "a scan" + how, scan);
    }

    private static boolean lacks(Op op, String label, String item) {
        return !op.detail(label).contains(item) && !op.detail(label).contains(item + " " + Terms.UNKNOWN);
    }

    private static Set<String> columns(Op op) {
        Set<String> columns = new HashSet<>(op.detail(Terms.COLUMNS));
        columns.remove(Terms.NONE);
        return columns;
    }

    private static String count(Op op) {
        boolean all = op.detail(Terms.READS_ALL_OF).contains(Terms.THE_TABLE);
        return (all ? "all " : "") + Words.count(columns(op).size(), "column");
    }
}
