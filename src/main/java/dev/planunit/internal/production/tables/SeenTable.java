package dev.planunit.internal.production.tables;

import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Join;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** All that some logs show of one table. */
public final class SeenTable {
    /** A stream scans a table thousands of times, and the largest scan of each kind tells as much. */
    private static final int MOST_KINDS = 200;

    final Table table;
    /** Its path; empty for a table of a catalog. */
    final String location;

    final Map<List<Object>, SeenScan> scans = new LinkedHashMap<>();
    final Set<SeenJoin> joins = new LinkedHashSet<>();
    /** The types of its columns, as far as a write or a join gives them away. */
    final Map<String, String> typeHints = new HashMap<>();

    final Set<String> writtenColumns = new LinkedHashSet<>();
    /** Whether the job creates it, before it reads it. */
    boolean created;

    /** Whether the text values of its partitions must stay out of a declaration. */
    boolean masked;

    private SeenTable(Table table, String location) {
        this.table = table;
        this.location = location;
    }

    /** The tables that the logs read or insert into, by name. */
    public static List<SeenTable> in(Stream<EventLog> logs) {
        Map<String, SeenTable> tables = new TreeMap<>();
        logs.forEach(log -> log.queries().forEach(query -> note(query, tables)));
        return tables.values().stream()
                .filter(table -> !table.scans.isEmpty() || !table.writtenColumns.isEmpty())
                .toList();
    }

    private static void note(LoggedQuery query, Map<String, SeenTable> tables) {
        query.forEachPart((plan, event) -> {
            Map<SeenTable, Long> read = new HashMap<>();
            for (Scan scan : plan.nodes(Scan.class)) {
                SeenTable table = of(scan.table(), tables);
                SeenScan seen = SeenScan.of(scan, plan, event, query.failure().isEmpty());
                table.masked = query.isMasked();
                table.add(seen);
                read.merge(table, seen.bytes(), Math::max);
            }
            Plan first = plan.context().initial().orElse(plan);
            first.nodes(Join.class).forEach(join -> noteKeyTypes(first, join, tables));
            SeenJoin.find(first, query, scan -> read.getOrDefault(of(scan.table(), tables), 0L), (scan, join) -> {
                Set<SeenJoin> joins = of(scan.table(), tables).joins;
                if (joins.size() < MOST_KINDS) {
                    joins.add(join);
                }
            });
            if (!query.isDelegated()
                    && plan.root() instanceof Write write
                    && !write.table().identity().identifier().isEmpty()) {
                event.entryOf(write)
                        .ifPresent(entry -> of(write.table(), tables).noteColumns(entry, plan));
            }
        });
        if (query.plan().root() instanceof Write write && write.mode() == Write.Mode.CREATE) {
            SeenTable target = of(write.table(), tables);
            target.created |= target.scans.isEmpty();
        }
    }

    private static SeenTable of(Table table, Map<String, SeenTable> tables) {
        TableName name = table.identity();
        String path = name.identifier().isEmpty() && !name.locations().isEmpty()
                ? name.locations().get(0)
                : "";
        for (String column : table.partitionColumns().orElse(List.of())) {
            int folder = path.indexOf("/" + column + "=");
            path = folder < 0 ? path : path.substring(0, folder);
        }
        String location = path;
        return tables.computeIfAbsent(
                location.isEmpty() ? table.name().toLowerCase(Locale.ROOT) : location,
                key -> new SeenTable(table, location));
    }

    private void add(SeenScan seen) {
        List<Object> kind = List.of(
                seen.part("ReadSchema"),
                scans.size() < MOST_KINDS
                        ? ColumnIds.ID.matcher(seen.part("PartitionFilters")).replaceAll("")
                        : "",
                seen.tableBytes() > 0,
                seen.tableRows() > 0,
                seen.bucketColumns());
        scans.merge(kind, seen, (one, other) -> one.bytes() >= other.bytes() ? one : other);
    }

    /** Only the other side of a join tells the type of a partition column that no filter names. */
    private static void noteKeyTypes(Plan plan, Join join, Map<String, SeenTable> tables) {
        for (Join.Side side : Join.Side.values()) {
            List<Expression> keys = join.operand(side).keys();
            List<Expression> others = join.operand(side.other()).keys();
            for (int i = 0; i < Math.min(keys.size(), others.size()); i++) {
                Expression key = keys.get(i);
                String type = others.get(i).type();
                if (key.kind() == Expression.Kind.COLUMN && key.type().isEmpty() && !type.isEmpty()) {
                    plan.nodesFeeding(join.child(side), Scan.class).stream()
                            .filter(scan -> scan.expressions().stream().anyMatch(column -> column.id() == key.id()))
                            .forEach(scan -> of(scan.table(), tables).typeHints.putIfAbsent(key.name(), type));
                }
            }
        }
    }

    /** An insert's last list is that of its table's columns. */
    private void noteColumns(OperatorEntry write, Plan plan) {
        List<Span> lists = Lists.lists(Span.of(write.arguments()).split(", "));
        if (!lists.isEmpty() && lists.get(lists.size() - 1).toString().matches("\\[[\\p{L}\\p{N}_, ]++]")) {
            lists.get(lists.size() - 1).inside().split(", ").forEach(name -> writtenColumns.add(name.toString()));
        }
        plan.nodes(Node.class).stream()
                .flatMap(node -> node.expressions().stream())
                .filter(column ->
                        writtenColumns.contains(column.name()) && !column.type().isEmpty())
                .forEach(column -> typeHints.putIfAbsent(column.name(), column.type()));
    }

    String name() {
        return location.isEmpty() ? table.name() : location;
    }

    /** The largest of a figure over all scans. */
    long most(ToLongFunction<SeenScan> figure) {
        return scans.values().stream().mapToLong(figure).max().orElse(0);
    }

    /** Its size if a scan saw all of it, and otherwise the most that one did see. */
    long leastBytes() {
        return Math.max(most(SeenScan::tableBytes), most(SeenScan::bytes));
    }

    boolean wasSeenWhole() {
        return most(SeenScan::tableBytes) > 0;
    }

    List<String> partitionColumns() {
        return Stream.concat(
                        Stream.of(table),
                        scans.values().stream().map(seen -> seen.scan().table()))
                .flatMap(seen -> seen.partitionColumns().orElse(List.of()).stream())
                .distinct()
                .toList();
    }
}
