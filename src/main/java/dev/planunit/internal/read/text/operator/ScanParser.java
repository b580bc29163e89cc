package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.read.text.operator.ScanParts.Pruning;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the kinds of scan apart, and reads those of Hive and JDBC tables and of connectors such as Iceberg. */
final class ScanParser {
    private static final Pattern JDBC_V1 =
            Pattern.compile("(?s)JDBCRelation\\((.*)\\) \\[numPartitions=(\\d{1,9})] ?(.*)");
    private static final String JDBC_V2 = "JDBC v1 Relation from v2 scan";
    private static final Pattern HIVE_PARTITION_COLUMNS = Pattern.compile("Partition Cols: (\\[[^\\]]*+])");

    private static final Pattern RELATION = Pattern.compile("\\w++(?<=Relation) ");

    private ScanParser() {}

    /** {@code listedPruning} holds the dynamic filters that the formatted mode names only in its subquery list. */
    static ParsedNode read(ScanParts scan, List<String> listedPruning) {
        ScanText text = scan.text;
        String source = text.source();
        Node node;
        if (source.startsWith("hive ")) {
            node = hive(scan);
        } else if (source.startsWith("JDBCRelation(") || source.startsWith(JDBC_V2) || source.contains(".JDBCScan$")) {
            node = jdbc(scan);
        } else if (text.part("Location").or(() -> text.part("Batched")).isPresent()
                || scan.step.entry().name.matches("FileScan|BatchedScan")) {
            node = FileScanParser.read(scan);
        } else {
            node = connector(scan, listedPruning);
        }
        return ParsedNode.selecting(node, scan.output);
    }

    /** {@code HiveTableRelation [..., Partition Cols: [day#2], ...], [conditions]} */
    private static Scan hive(ScanParts scan) {
        Span arguments = Span.of(scan.text.formatted() ? scan.step.entry().arguments() : scan.text.description());
        if (!arguments.toString().contains("Relation [")) {
            return hiveWithPlainLists(scan, arguments);
        }
        Matcher listed = HIVE_PARTITION_COLUMNS.matcher(arguments);
        Fact<List<String>> partitionColumns = listed.find() && !listed.group(1).contains("...")
                ? Fact.of(names(scan, Span.of(listed.group(1))))
                : PrintedTables.unknownPartitioning();
        int last = arguments.lastPair(']');
        Fact<String> filters = Fact.unknown(Advice.cutShort("the scan"));
        if (last > 0 && arguments.before(last).endsWith("], ")) {
            filters = Fact.of(arguments.from(last).inside().toString());
        } else if (arguments.endsWith("]]") && !arguments.toString().contains("Pruned Partitions")) {
            filters = Fact.of("");
        }
        return hive(scan, partitionColumns, filters);
    }

    /**
     * Up to Spark 3.0: {@code HiveTableRelation name, serde, [columns], [partition columns], [conditions]}, without the
     * lists that are empty. Up to Spark 2.1 there are only the conditions.
     */
    private static Scan hiveWithPlainLists(ScanParts scan, Span arguments) {
        List<Span> items = Lists.items(arguments).stream()
                .dropWhile(item -> !RELATION.matcher(item).lookingAt())
                .toList();
        List<Span> lists = Lists.lists(items);
        List<Span> columns = lists.stream().filter(list -> !list.contains('(')).toList();
        boolean whole = items.stream().noneMatch(item -> item.startsWith("[") && !item.isPair("["))
                && (!columns.isEmpty() || arguments.toString().contains("MetastoreRelation "));
        if (!whole) {
            return hive(scan, PrintedTables.unknownPartitioning(), Fact.unknown(Advice.cutShort("the scan")));
        }
        return hive(
                scan,
                columns.isEmpty()
                        ? PrintedTables.unknownPartitioning()
                        : Fact.of(columns.size() > 1 ? names(scan, columns.get(1)) : List.of()),
                Fact.of(
                        lists.size() > columns.size()
                                ? lists.get(lists.size() - 1).inside().toString()
                                : ""));
    }

    private static List<String> names(ScanParts scan, Span columns) {
        return scan.step.parser().namedList(columns).stream()
                .map(Expression::name)
                .toList();
    }

    private static Scan hive(ScanParts scan, Fact<List<String>> partitionColumns, Fact<String> filters) {
        Fact<List<String>> read = scan.outputNames()
                .map(names -> names.stream()
                        .filter(name -> !partitionColumns.orElse(List.of()).contains(name))
                        .toList());
        TableName name = PrintedTables.of(scan.text.source().substring("hive ".length()));
        return scan.toNode(
                PrintedTables.table(name, "hive", partitionColumns),
                read,
                scan.pruning(filters),
                Fact.of(List.of()),
                OptionalInt.empty());
    }

    private static Scan jdbc(ScanParts scan) {
        String source = scan.text.source();
        Matcher v1 = JDBC_V1.matcher(source);
        boolean isV1 = v1.matches();
        TableName name = PrintedTables.UNNAMED;
        if (isV1) {
            name = v1.group(3).isEmpty() ? PrintedTables.ofJdbc(v1.group(1)) : PrintedTables.of(v1.group(3));
        } else if (source.startsWith(JDBC_V2)) {
            name = PrintedTables.of(source.substring(JDBC_V2.length()).strip());
        }
        Fact<List<String>> read = scan.pushedAggregates().orElse(List.of()).isEmpty()
                ? scan.readSchema()
                : Fact.unknown(Advice.neverShown("the columns behind a pushed aggregate"));
        return scan.toNode(
                PrintedTables.table(name, "jdbc", Fact.of(List.of())),
                read,
                Pruning.NONE,
                scan.sourceFilters(isV1),
                isV1 ? ParseStep.number(v1.group(2)) : OptionalInt.empty());
    }

    /** A connector prints what it likes. Iceberg lists its filters, but not which of them select partitions. */
    private static Scan connector(ScanParts scan, List<String> listedPruning) {
        ScanText text = scan.text;
        String description = text.description();
        int start = Math.max(description.indexOf("[filters="), description.indexOf(", filters="));
        int end = Stream.of(", runtimeFilters=", ", groupedBy=", "]")
                .mapToInt(description::lastIndexOf)
                .filter(index -> index >= 0)
                .findFirst()
                .orElse(-1);
        boolean iceberg = start >= 0 && end > start;
        Fact<List<Expression>> pushed = Fact.unknown(Advice.neverShown("the filters of this source"));
        if (iceberg) {
            pushed = ScanText.readable(
                    "filters",
                    scan.step
                            .parser()
                            .sourceFilters(description.substring(description.indexOf('=', start) + 1, end), false));
        } else if (text.part("PushedFilters").isPresent()) {
            pushed = scan.sourceFilters(false);
        }
        Fact<String> runtimeFilters = text.part("RuntimeFilters").isPresent()
                ? text.list("RuntimeFilters").map(list -> list.replace(",dynamicpruning", ", dynamicpruning"))
                : Fact.of(String.join(", ", listedPruning));
        Pruning pruning = new Pruning(
                Fact.unknown(Advice.neverShown("which filters of this source select partitions")),
                scan.pruning(runtimeFilters).dynamicKeys());
        Table table = PrintedTables.table(
                PrintedTables.ofConnector(text.source()),
                iceberg ? TableFormat.ICEBERG.provider() : "connector",
                PrintedTables.unknownPartitioning());
        Fact<List<String>> read = text.part("ReadSchema").isPresent() ? scan.readSchema() : scan.outputNames();
        return scan.toNode(table, read, pruning, pushed, OptionalInt.empty());
    }
}
