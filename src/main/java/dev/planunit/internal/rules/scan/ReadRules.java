package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.FieldUse;
import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.message.ColumnReasons;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Scans that fetch more than the query uses, or in a slow way. */
public final class ReadRules {
    public static final RuleDefinition NESTED_PRUNING = new RuleDefinition(
            "nested-pruning-lost",
            "a scan should read only the nested fields that the query uses",
            "whole structs are read and decoded for a few of their fields",
            "select the fields first, such as items.sku, and work on those",
            ReadRules::nestedFields);

    public static final RuleDefinition WHOLE_STRUCT = new RuleDefinition(
            "whole-struct-to-function",
            "a UDF or to_json should be given the fields that it needs, not a whole struct",
            "Spark cannot see which fields the function uses, so it reads them all",
            "pass the fields themselves",
            ReadRules::wholeStructs);

    public static final RuleDefinition WIDE_CACHE = new RuleDefinition(
            "cache-hides-columns",
            "a cache should not hold many more columns than the query uses",
            "every cached column is read and kept in memory",
            "select before cache() or persist()",
            ReadRules::wideCaches);

    public static final RuleDefinition UNSPLITTABLE = new RuleDefinition(
            "unsplittable-scan",
            "several tasks should be able to share a file",
            "one task reads each gzip or multi-line file from start to end",
            "convert the data to Parquet once, or keep the files small",
            ReadRules::unsplittable);

    public static final RuleDefinition TEXT_FORMAT = new RuleDefinition(
            "text-format",
            "a query should read a columnar format",
            "every byte is read and parsed, whatever the columns and filters",
            "convert the data to Parquet once",
            ReadRules::textFormats);

    private ReadRules() {}

    private static void nestedFields(Inspection inspection) {
        for (Scan scan : inspection.scansThatMatter()) {
            if (TableFormat.of(scan.table()).isColumnar()
                    && !scan.readColumns().isKnown()
                    && isTakenApart(inspection.plan(), scan)) {
                inspection.undecided(scan, scan.readColumns().whyUnknown());
            }
        }
        for (Scan scan : nestedScans(inspection)) {
            Map<String, List<String>> unusedByColumn = new TreeMap<>();
            for (String path : FieldUse.of(inspection.plan(), scan).unused()) {
                unusedByColumn
                        .computeIfAbsent(path.substring(0, path.indexOf('.')), column -> new ArrayList<>())
                        .add(path);
            }
            unusedByColumn.forEach((column, unused) -> inspection.report(
                    scan,
                    column,
                    "The scan of " + scan.table().name() + " reads " + Words.list(unused)
                            + ", which the query does not use.",
                    () -> ColumnReasons.whyRead(inspection.plan(), scan, unused.get(0))));
        }
    }

    private static void wholeStructs(Inspection inspection) {
        for (Scan scan : nestedScans(inspection)) {
            FieldUse.of(inspection.plan(), scan)
                    .handedToFunctions()
                    .forEach((path, call) -> inspection.report(
                            scan,
                            path,
                            "All fields of " + path + " are read for " + call.name() + ".",
                            () -> Explanation.NONE.where(call)));
        }
    }

    private static List<Scan> nestedScans(Inspection inspection) {
        return inspection.scansThatMatter().stream()
                .filter(scan -> TableFormat.of(scan.table()).isColumnar())
                .filter(scan -> scan.readColumns().orElse(List.of()).stream().anyMatch(path -> path.contains(".")))
                .toList();
    }

    /** Whether the steps right above the scan suggest that it has nested columns. */
    private static boolean isTakenApart(Plan plan, Scan scan) {
        Predicate<Node> takesApart = node -> node instanceof Generate
                || node.expressions().stream()
                        .anyMatch(expression -> !expression
                                .outermost(part ->
                                        part.kind() == Kind.FIELD || part.name().equals("size"))
                                .isEmpty());
        return RowPaths.firstAbove(plan, scan, node -> OperatorTraits.isRowWise(node) && !takesApart.test(node))
                .filter(takesApart)
                .isPresent();
    }

    private static void wideCaches(Inspection inspection) {
        for (Cache cache : inspection.nodes(Cache.class)) {
            if (RowPaths.firstBelow(cache, OperatorTraits::isRowWise) instanceof Scan scan
                    && inspection.plan().reusesOf(cache).isEmpty()
                    && !inspection.sizes().isSmall(scan.table())) {
                int used = cache.expressions().size();
                int held = cache.children().get(0) instanceof Project project
                        ? project.expressions().size()
                        : scan.expressions().size();
                if (used <= Thresholds.USED_CACHED_SHARE * held && held - used >= Thresholds.SEVERAL_COLUMNS) {
                    inspection.report(
                            cache,
                            "The cache holds " + held + " columns of "
                                    + scan.table().name() + ", and the query uses " + used + ".",
                            () -> Explanation.NONE);
                }
            }
        }
    }

    private static void unsplittable(Inspection inspection) {
        for (Scan scan : inspection.scansThatMatter()) {
            if (!TableFormat.of(scan.table()).isColumnar()
                    && scan.reader().connections().isEmpty()
                    && !inspection.known(scan.reader().splittable()).orElse(true)) {
                inspection.report(
                        scan, "The files of " + scan.table().name() + " cannot be split.", () -> Explanation.NONE);
            }
        }
    }

    private static void textFormats(Inspection inspection) {
        for (Scan scan : inspection.scansThatMatter()) {
            if (TableFormat.of(scan.table()).isText()) {
                inspection.report(
                        scan,
                        scan.table().name() + " is stored as " + scan.table().format() + ".",
                        () -> Explanation.NONE);
            }
        }
    }
}
