package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowChanges;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.defect.RepeatedCalls;
import dev.planunit.internal.defect.RepeatedParses;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Project;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Union;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Work that one query does more than once. */
public final class RepetitionRules {
    public static final RuleDefinition SCAN_PER_BRANCH = new RuleDefinition(
            "scan-per-branch",
            "the branches of a union, or a row of scalar subqueries, should not each scan the same data",
            "the table is read once for each branch, where one pass would do",
            "scan once, and tell the cases apart with CASE or with FILTER (WHERE ...)",
            inspection -> scans(inspection, true));

    public static final RuleDefinition REPEATED_SCAN = new RuleDefinition(
            "repeated-scan",
            "a query should scan the same data once",
            "Spark reuses only identical exchanges, so each scan reads the files again",
            "use a window or conditional aggregates instead of a self-join, or cache what is shared",
            inspection -> scans(inspection, false));

    public static final RuleDefinition REPEATED_CALL = new RuleDefinition(
            "repeated-expensive-call",
            "a UDF, parser or regular expression should run once for each row",
            "the costliest part of the query is paid for several times",
            "compute the value once and refer to it",
            RepetitionRules::calls);

    public static final RuleDefinition REPEATED_PARSE = new RuleDefinition(
            "repeated-parsing",
            "one step should parse each text once",
            "the text is parsed or matched again for each piece that is taken from it",
            "parse once with json_tuple or from_json, or split the text once",
            RepetitionRules::parses);

    private RepetitionRules() {}

    private static void calls(Inspection inspection) {
        inspection.needs(Project.class);
        inspection.reportUnlessSmall(RepeatedCalls.find(inspection.plan()));
    }

    private static void parses(Inspection inspection) {
        inspection.needs(Project.class);
        inspection.reportUnlessSmall(RepeatedParses.findMild(inspection.plan()));
    }

    private static void scans(Inspection inspection, boolean perBranch) {
        Plan plan = inspection.plan();
        for (List<Scan> candidates :
                ofTheSameData(inspection.scansThatMatter(), perBranch ? Thresholds.MANY_SCANNING_BRANCHES : 2)) {
            List<Scan> scans = candidates.stream()
                    .filter(scan ->
                            plan.runs(scan) && !servesRuntimeFilter(plan, scan) && !RowChanges.isFormatsOwn(plan, scan))
                    .toList();
            List<Scan> branches = siblings(plan, scans);
            List<Scan> repeated = branches.size() >= Thresholds.MANY_SCANNING_BRANCHES ? branches : scans;
            if (repeated.size() > 1 && (branches.size() >= Thresholds.MANY_SCANNING_BRANCHES) == perBranch) {
                Scan first = repeated.get(0);
                // With each scan after the first as a violation, a baseline does not accept a further one.
                for (int i = perBranch ? Thresholds.MANY_SCANNING_BRANCHES - 1 : 1; i < repeated.size(); i++) {
                    inspection.report(
                            repeated.get(i),
                            first.table().name() + " is scanned " + repeated.size() + " times; this is scan " + (i + 1)
                                    + ".",
                            () -> Explanation.NONE.marking(first));
                }
            }
        }
    }

    private static List<List<Scan>> ofTheSameData(List<Scan> scans, int atLeast) {
        Map<List<String>, List<Scan>> byTable = new LinkedHashMap<>();
        for (Scan scan : scans) {
            List<String> table = scan.table().identity().key();
            // Which files a join leaves to be read is known only when it runs.
            if (!table.isEmpty() && scan.dynamicPruning().orElse(List.of()).isEmpty()) {
                byTable.computeIfAbsent(table, key -> new ArrayList<>()).add(scan);
            }
        }
        List<List<Scan>> groups = new ArrayList<>();
        for (List<Scan> ofTable : byTable.values()) {
            if (ofTable.size() >= atLeast) {
                groups.addAll(ofTable.stream()
                        .collect(Collectors.groupingBy(RepetitionRules::slice, LinkedHashMap::new, Collectors.toList()))
                        .values());
            }
        }
        return groups;
    }

    /** Scans with other partition filters read other files, and a database sends other rows for other filters. */
    private static Set<String> slice(Scan scan) {
        List<Expression> filters = TableFormat.of(scan.table()) == TableFormat.JDBC
                ? ScanNode.of(scan).handedFilters()
                : scan.prunes().orElse(false) ? scan.partitionFilters().value() : List.of();
        // A long list or text is named by its size or start, and told apart by its id.
        return filters.stream()
                .flatMap(filter -> filter.find(part -> true).stream())
                .map(part -> part.kind() == Kind.LITERAL ? Expr.unmaskedName(part) + Expr.variant(part) : part.name())
                .collect(Collectors.toSet());
    }

    private static boolean servesRuntimeFilter(Plan plan, Scan scan) {
        return RowPaths.firstAbove(plan, scan, RepetitionRules::isPlainStep).orElse(scan) instanceof Subquery subquery
                && subquery.kind() != Subquery.Kind.SCALAR;
    }

    /** The largest group of scans that feed one union, or one operator's subqueries. */
    private static List<Scan> siblings(Plan plan, List<Scan> scans) {
        Map<Operator, List<Scan>> byUser = new LinkedHashMap<>();
        for (Scan scan : scans) {
            collector(plan, scan)
                    .ifPresent(user -> byUser.computeIfAbsent(Operator.of(user), key -> new ArrayList<>())
                            .add(scan));
        }
        return byUser.values().stream()
                .filter(RepetitionRules::shareColumns)
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    /** A chain of UNION and UNION ALL is several unions, of which the last counts. */
    private static Optional<Node> collector(Plan plan, Scan scan) {
        Optional<Node> union = Optional.empty();
        Optional<Node> top = RowPaths.firstAbove(plan, scan, RepetitionRules::staysInBranch);
        while (top.orElse(scan) instanceof Union next) {
            union = top;
            top = RowPaths.firstAbove(plan, next, RepetitionRules::staysInBranch);
        }
        return union.isPresent()
                ? union
                : top.filter(Subquery.class::isInstance).flatMap(plan::parent);
    }

    /** A lookup in a broadcast table is one more step for the rows that stream through it. */
    private static boolean staysInBranch(Node node) {
        return node instanceof Join join
                ? join.strategy() == JoinStrategy.BROADCAST_HASH
                : isPlainStep(node) && !(node instanceof Exchange exchange && !exchange.isShuffle());
    }

    /** Scans of a columnar file that have no column in common read nothing twice. */
    private static boolean shareColumns(List<Scan> scans) {
        Set<String> seen = new HashSet<>();
        return scans.stream()
                .anyMatch(scan -> !scan.readColumns().isKnown()
                        || TableFormat.of(scan.table()).isText()
                        || scan.readColumns().value().stream()
                                        .filter(column -> !seen.add(column))
                                        .count()
                                > 0);
    }

    private static boolean isPlainStep(Node node) {
        return OperatorTraits.isRowWise(node)
                || OperatorTraits.isTransport(node)
                || node instanceof Aggregate
                || node instanceof Generate;
    }
}
