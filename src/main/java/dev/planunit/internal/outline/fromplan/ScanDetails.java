package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.BlockedFilter;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.NullChecks;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.Claim;
import dev.planunit.internal.outline.Detail.Items;
import dev.planunit.internal.outline.Detail.ScanTrait;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.internal.outline.ShapeCodec;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The details of a scan: where each filter runs, what is read, and how. */
final class ScanDetails {
    private final Plan plan;
    private final Shapes shapes;
    private final Map<Scan, List<Shape>> blocked = new IdentityHashMap<>();

    ScanDetails(Plan plan, Shapes shapes) {
        this.plan = plan;
        this.shapes = shapes;
        for (BlockedFilter filter : BlockedFilter.allIn(plan)) {
            blocked.computeIfAbsent(filter.scan(), scan -> new ArrayList<>())
                    .addAll(shapes.conditions(filter.filter(), List.of(filter.condition())));
        }
    }

    void describe(Scan scan, Details line) {
        Node above = FilterPlacement.filterOf(plan, scan).map(Node.class::cast).orElse(scan);
        if (scan.prunes().orElse(true)) {
            line.add(Detail.PARTITION_FILTERS, scan.partitionFilters().map(all -> shapes.conditions(scan, all)));
        } else if (!scan.table().partitionColumns().orElse(List.of()).isEmpty()) {
            line.lines().put(Detail.PARTITION_FILTERS, Items.NONE);
        }
        line.add(Detail.DYNAMIC_PRUNING, scan.dynamicPruning().map(keys -> shapes.keys(scan, keys)));
        line.add(Detail.PUSHED_FILTERS, scan.pushedFilters().map(all -> shapes.conditions(scan, all)));
        Fact<Map<Boolean, List<Expression>>> ignored = FilterPlacement.residual(plan, scan)
                .map(all -> all.stream()
                        .collect(Collectors.partitioningBy(condition ->
                                ScanNode.of(scan).ignored(condition).isPresent())));
        line.add(
                Detail.IGNORED_FILTERS,
                shapes.conditions(above, ignored.orElse(Map.of()).getOrDefault(true, List.of())));
        line.add(
                Detail.RESIDUAL_FILTERS,
                ignored.map(split -> shapes.conditions(above, split.getOrDefault(false, List.of()))));
        line.add(
                Detail.NOT_NULL,
                NullChecks.written(plan, scan).stream().sorted().map(Name::new).toList());
        line.add(Detail.BLOCKED_FILTERS, ShapeCodec.sorted(blocked.getOrDefault(scan, List.of())));
        line.add(Detail.PUSHED_WORK, pushedWork(scan.reader()));
        List<String> paths = scan.readColumns().orElse(List.of());
        line.lines()
                .put(
                        Detail.COLUMNS,
                        new Items(
                                paths.stream().sorted().map(Name::new).toList(),
                                !scan.readColumns().isKnown()));
        if (!scan.table().columns().isKnown() && paths.stream().anyMatch(path -> endOfColumn(path, scan) > 0)) {
            line.lines().put(Detail.READS_ALL_OF, Items.UNKNOWN);
        }
        line.add(Detail.READS_ALL_OF, unpruned(scan, new HashSet<>(paths)));
        line.add(Detail.READER, reader(scan));
    }

    /** The table and the structs of which nothing is left unread. */
    private static List<Shape> unpruned(Scan scan, Set<String> read) {
        Table table = scan.table();
        Set<String> partitionColumns = new HashSet<>(table.partitionColumns().orElse(List.of()));
        List<String> all = table.columns().orElse(List.of());
        Map<String, Boolean> structs = new TreeMap<>();
        boolean wholeTable = read.size() > 1 && !all.isEmpty();
        for (String path : all) {
            wholeTable &= read.contains(path) || partitionColumns.contains(path);
            for (int dot = endOfColumn(path, scan); dot > 0; dot = path.indexOf('.', dot + 1)) {
                structs.merge(path.substring(0, dot), read.contains(path), Boolean::logicalAnd);
            }
        }
        List<Shape> whole = new ArrayList<>(wholeTable ? List.of(Symbol.WHOLE_TABLE) : List.of());
        structs.forEach((struct, allRead) -> {
            String parent = struct.substring(0, Math.max(0, struct.lastIndexOf('.')));
            if (allRead && !structs.getOrDefault(parent, false)) {
                whole.add(new Name(struct));
            }
        });
        return whole;
    }

    /** Returns where the name of the struct ends in a field's path, or else -1. A column's own name may hold dots. */
    private static int endOfColumn(String path, Scan scan) {
        int dot = path.indexOf('.');
        if (dot < 0) {
            return dot;
        }
        Set<String> columns = scan.expressions().stream().map(Expression::name).collect(Collectors.toSet());
        while (dot > 0 && !columns.contains(path.substring(0, dot))) {
            dot = path.indexOf('.', dot + 1);
        }
        return columns.contains(path) ? -1 : dot;
    }

    private static List<Claim> pushedWork(Scan.Reader reader) {
        List<Claim> work = new ArrayList<>();
        claim(work, reader.pushedAggregates().map(functions -> !functions.isEmpty()), ScanTrait.PUSHED_AGGREGATE);
        claim(work, reader.pushedLimit().map(limit -> limit.isPresent()), ScanTrait.PUSHED_LIMIT);
        return work;
    }

    private static List<Claim> reader(Scan scan) {
        Scan.Reader reader = scan.reader();
        List<Claim> traits = new ArrayList<>();
        claim(traits, reader.bucketed(), ScanTrait.BUCKETED);
        claim(traits, Fact.of(reader.connections().orElse(0) == 1), ScanTrait.ONE_CONNECTION);
        if (TableFormat.of(scan.table()).isColumnar()) {
            claim(traits, reader.vectorized().map(batches -> !batches), ScanTrait.ROW_BY_ROW);
        }
        claim(traits, reader.splittable().map(splits -> !splits), ScanTrait.UNSPLITTABLE);
        return traits;
    }

    private static void claim(List<Claim> claims, Fact<Boolean> holds, ScanTrait trait) {
        if (holds.orElse(true)) {
            claims.add(new Claim(trait, holds.isKnown()));
        }
    }
}
