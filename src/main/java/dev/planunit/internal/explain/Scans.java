package dev.planunit.internal.explain;

import dev.planunit.internal.explain.ScanReader.Pruning;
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

/** Tells the kinds of scan apart, and reads those of Hive and JDBC tables and of connectors such as Iceberg. */
final class Scans {
    private static final Pattern JDBC_V1 =
            Pattern.compile("(?s)JDBCRelation\\((.*)\\) \\[numPartitions=(\\d{1,9})] ?(.*)");
    private static final String JDBC_V2 = "JDBC v1 Relation from v2 scan";
    private static final Pattern HIVE_PARTITION_COLUMNS = Pattern.compile("Partition Cols: (\\[[^\\]]*+])");

    private Scans() {}

    /** The listed pruning holds the conditions under which the formatted mode lists subqueries for this scan. */
    static Built read(ScanReader reader, List<String> listedPruning) {
        ScanText text = reader.text;
        String source = text.source();
        Node node;
        if (source.startsWith("hive ")) {
            node = hive(reader);
        } else if (source.startsWith("JDBCRelation(") || source.startsWith(JDBC_V2) || source.contains(".JDBCScan$")) {
            node = jdbc(reader);
        } else if (text.part("Location").or(() -> text.part("Batched")).isPresent()
                || reader.step.entry().name.equals("FileScan")) {
            node = FileScans.read(reader);
        } else {
            node = connector(reader, listedPruning);
        }
        return Built.selecting(node, reader.output);
    }

    /** {@code HiveTableRelation [..., Partition Cols: [day#2], ...], [conditions]} */
    private static Scan hive(ScanReader reader) {
        Span arguments = Span.of(reader.text.formatted() ? reader.step.entry().arguments() : reader.text.description());
        Matcher listed = HIVE_PARTITION_COLUMNS.matcher(arguments);
        Fact<List<String>> partitionColumns = listed.find() && !listed.group(1).contains("...")
                ? Fact.of(reader.step.parser().namedList(Span.of(listed.group(1))).stream()
                        .map(Expression::name)
                        .toList())
                : TableNames.unknownPartitioning();
        int last = arguments.lastPair(']');
        Fact<String> filters = Fact.unknown(Advice.cutShort("the scan"));
        if (last > 0 && arguments.before(last).endsWith("], ")) {
            filters = Fact.of(arguments.from(last).inside().toString());
        } else if (arguments.endsWith("]]") && !arguments.toString().contains("Pruned Partitions")) {
            filters = Fact.of("");
        }
        Fact<List<String>> read = reader.outputNames()
                .map(names -> names.stream()
                        .filter(name -> !partitionColumns.orElse(List.of()).contains(name))
                        .toList());
        TableName name = TableNames.of(reader.text.source().substring("hive ".length()));
        return reader.scan(
                TableNames.table(name, "hive", partitionColumns),
                read,
                reader.pruning(filters),
                Fact.of(List.of()),
                OptionalInt.empty());
    }

    private static Scan jdbc(ScanReader reader) {
        String source = reader.text.source();
        Matcher v1 = JDBC_V1.matcher(source);
        boolean isV1 = v1.matches();
        TableName name = TableNames.UNNAMED;
        if (isV1) {
            name = v1.group(3).isEmpty() ? TableNames.ofJdbc(v1.group(1)) : TableNames.of(v1.group(3));
        } else if (source.startsWith(JDBC_V2)) {
            name = TableNames.of(source.substring(JDBC_V2.length()).strip());
        }
        Fact<List<String>> read = reader.pushedAggregates().orElse(List.of()).isEmpty()
                ? reader.readSchema()
                : Fact.unknown(Advice.neverShown("the columns behind a pushed aggregate"));
        return reader.scan(
                TableNames.table(name, "jdbc", Fact.of(List.of())),
                read,
                Pruning.NONE,
                reader.sourceFilters(isV1),
                isV1 ? Step.number(v1.group(2)) : OptionalInt.empty());
    }

    /** A connector prints what it likes. Iceberg lists its filters, but not which of them select partitions. */
    private static Scan connector(ScanReader reader, List<String> listedPruning) {
        ScanText text = reader.text;
        String description = text.description();
        int start = Math.max(description.indexOf("[filters="), description.indexOf(", filters="));
        int end = description.lastIndexOf(
                description.contains(", runtimeFilters=") ? ", runtimeFilters=" : ", groupedBy=");
        boolean iceberg = start >= 0 && end > start;
        Fact<List<Expression>> pushed = Fact.unknown(Advice.neverShown("the filters of this source"));
        if (iceberg) {
            pushed = ScanText.readable(
                    "filters",
                    SourceFilters.parse(description.substring(description.indexOf('=', start) + 1, end), false));
        } else if (text.part("PushedFilters").isPresent()) {
            pushed = reader.sourceFilters(false);
        }
        Fact<String> runtimeFilters = text.part("RuntimeFilters").isPresent()
                ? text.list("RuntimeFilters").map(list -> list.replace(",dynamicpruning", ", dynamicpruning"))
                : Fact.of(String.join(", ", listedPruning));
        Pruning pruning = new Pruning(
                Fact.unknown(Advice.neverShown("which filters of this source select partitions")),
                reader.pruning(runtimeFilters).dynamicKeys());
        Table table = TableNames.table(
                TableNames.ofConnector(text.source()),
                iceberg ? "iceberg" : "connector",
                TableNames.unknownPartitioning());
        Fact<List<String>> read = text.part("ReadSchema").isPresent() ? reader.readSchema() : reader.outputNames();
        return reader.scan(table, read, pruning, pushed, OptionalInt.empty());
    }
}
