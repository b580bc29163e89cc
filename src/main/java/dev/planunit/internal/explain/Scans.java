package dev.planunit.internal.explain;

import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Node;
import dev.planunit.plan.Operator;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads scans of files, of Hive and JDBC tables, and of connectors such as Iceberg. */
final class Scans {
    private static final Set<String> ALWAYS_SPLITTABLE = Set.of("parquet", "orc", "avro", "delta", "iceberg", "jdbc");
    private static final Set<Kind> PUSHABLE = Set.of(
            Kind.COLUMN,
            Kind.FIELD,
            Kind.LITERAL,
            Kind.AND,
            Kind.OR,
            Kind.NOT,
            Kind.COMPARISON,
            Kind.IN,
            Kind.IS_NULL,
            Kind.IS_NOT_NULL,
            Kind.STRING_MATCH,
            Kind.SUBQUERY);
    private static final Pattern INTERNAL_COLUMN =
            Pattern.compile("_metadata|_tmp_metadata_.*|__delta_internal_.*|_databricks_internal_.*");
    private static final Pattern FILE_PROPERTY =
            Pattern.compile("row_index|file_(path|name|size|block_start|block_length|modification_time)");
    private static final Pattern DELTA_INDEX = Pattern.compile("\\w{0,40}(Delta|Tahoe)");
    private static final Pattern JDBC_V1 =
            Pattern.compile("(?s)JDBCRelation\\((.*)\\) \\[numPartitions=(\\d{1,9})] ?(.*)");
    private static final String JDBC_V2 = "JDBC v1 Relation from v2 scan";
    private static final Pattern HIVE_PARTITION_COLUMNS = Pattern.compile("Partition Cols: (\\[[^\\]]*+])");

    private final Step step;
    private final ScanText text;
    private final Function<String, Fact<Boolean>> willPrune;
    private final List<Expression> output;
    private final List<Expression> columns;

    private Scans(Step step, Function<String, Fact<Boolean>> willPrune) {
        this.step = step;
        this.willPrune = willPrune;
        text = ScanText.of(step.entry());
        output = Inputs.columns(step);
        columns = Inputs.listed(output);
    }

    /**
     * Reads the scan.
     *
     * @param willPrune tells by its name whether a pruning subquery will deliver keys
     * @param listedPruning the pruning conditions under which the formatted mode lists subqueries for this scan
     */
    static Built read(Step step, Function<String, Fact<Boolean>> willPrune, List<String> listedPruning) {
        Scans scans = new Scans(step, willPrune);
        String source = scans.text.source();
        Node node;
        if (source.startsWith("hive ") || source.equals("hive")) {
            node = scans.hive();
        } else if (source.startsWith("JDBCRelation(") || source.startsWith(JDBC_V2) || source.contains(".JDBCScan$")) {
            node = scans.jdbc();
        } else if (scans.text
                        .part("Location")
                        .or(() -> scans.text.part("Batched"))
                        .isPresent()
                || step.entry().name.equals("FileScan")) {
            node = scans.files();
        } else {
            node = scans.connector(listedPruning);
        }
        return Built.selecting(node, scans.output);
    }

    private Node files() {
        String[] words = text.source().split(" +", 2);
        String location = text.part("Location").orElse("");
        String format = DELTA_INDEX.matcher(location).lookingAt()
                ? "delta"
                : words[0].replaceAll("\\W", "").toLowerCase(Locale.ROOT);
        boolean named = words.length > 1 && !words[1].contains("/");
        TableName name = named ? TableNames.of(words[1]) : TableNames.ofLocation(location);
        Fact<List<String>> read = readSchema();
        boolean v1 = !step.entry().name.equals("BatchScan");
        Table table = TableNames.table(name, format, v1 ? partitionColumns(read) : unknownPartitioning());
        Fact<String> partitionFilters = text.list("PartitionFilters");
        if (!step.entry().isPhoton()) {
            Fact<List<Expression>> pushed = format.equals("text") ? Fact.of(List.of()) : sourceFilters(false);
            return scan(table, read, partitionFilters, pushed, OptionalInt.empty());
        }
        // Photon's scan applies every filter itself. Only the plain ones can skip data, as with Spark's readers.
        Fact<List<Expression>> required =
                text.filters("RequiredDataFilters", list -> step.parser().list(Span.of(list)));
        Scan scan = scan(table, read, partitionFilters, required.map(all -> pushable(all, true)), OptionalInt.empty());
        List<Expression> rest =
                pushable(required.orElse(List.of(ExpressionParser.unknown("(the scan's filters)"))), false);
        if (rest.isEmpty()) {
            return scan;
        }
        Expression condition = rest.size() == 1 ? rest.get(0) : Expression.of(Kind.AND, "and", rest);
        return new Filter(
                step.builder("PhotonFilter", List.of(condition))
                        .children(List.of(scan))
                        .subqueries(List.of())
                        .build(),
                condition);
    }

    private static List<Expression> pushable(List<Expression> filters, boolean wanted) {
        return filters.stream()
                .filter(filter -> filter.outermost(part -> !PUSHABLE.contains(part.kind()))
                                .isEmpty()
                        == wanted)
                .toList();
    }

    /** A V1 scan puts out every partition column, but reads none of them from the files. */
    private Fact<List<String>> partitionColumns(Fact<List<String>> read) {
        if (!read.isKnown() || columns.size() < output.size()) {
            return Fact.unknown(Advice.cutShort("the scan's columns"));
        }
        Set<String> fromFiles = read.value().stream()
                .flatMap(path -> List.of(path, path.replaceFirst("(?s)\\..*", "")).stream())
                .collect(Collectors.toSet());
        return Fact.of(columns.stream()
                .map(Expression::name)
                .filter(name -> !fromFiles.contains(name)
                        && !INTERNAL_COLUMN.matcher(name).matches()
                        && !FILE_PROPERTY.matcher(name).matches())
                .toList());
    }

    /** {@code HiveTableRelation [..., Partition Cols: [day#2], ...], [conditions]} */
    private Scan hive() {
        Span arguments = Span.of(text.formatted() ? step.entry().arguments() : text.description());
        Matcher listed = HIVE_PARTITION_COLUMNS.matcher(arguments);
        Fact<List<String>> partitionColumns = listed.find() && !listed.group(1).contains("...")
                ? Fact.of(step.parser().namedList(Span.of(listed.group(1))).stream()
                        .map(Expression::name)
                        .toList())
                : unknownPartitioning();
        int last = arguments.lastPair(']');
        boolean filtered = last > 0 && arguments.before(last).endsWith("], ");
        Fact<String> filters = filtered
                ? Fact.of(arguments.from(last).inside().toString())
                : arguments.endsWith("]]") ? Fact.of("") : Fact.unknown(Advice.cutShort("the scan"));
        Fact<List<String>> read = outputNames()
                .map(names -> names.stream()
                        .filter(name -> !partitionColumns.orElse(List.of()).contains(name))
                        .toList());
        TableName name = TableNames.of(text.source().substring("hive".length()).strip());
        return scan(
                TableNames.table(name, "hive", partitionColumns),
                read,
                filters,
                Fact.of(List.of()),
                OptionalInt.empty());
    }

    private Scan jdbc() {
        Matcher v1 = JDBC_V1.matcher(text.source());
        boolean isV1 = v1.matches();
        TableName name = isV1
                ? v1.group(3).isEmpty() ? TableNames.ofJdbc(v1.group(1)) : TableNames.of(v1.group(3))
                : text.source().startsWith(JDBC_V2)
                        ? TableNames.of(
                                text.source().substring(JDBC_V2.length()).strip())
                        : TableNames.UNNAMED;
        Fact<List<String>> read = text.list("PushedAggregates").orElse("").isEmpty()
                ? readSchema()
                : Fact.unknown(Advice.neverShown("the columns behind a pushed aggregate"));
        return scan(
                TableNames.table(name, "jdbc", Fact.of(List.of())),
                read,
                Fact.of(""),
                sourceFilters(isV1),
                isV1 ? Step.number(v1.group(2)) : OptionalInt.empty());
    }

    /** A connector prints what it likes, and a relation's text may hold its connection settings. */
    private Scan connector(List<String> listedPruning) {
        String description = text.description();
        int filters = Math.max(description.indexOf("[filters="), description.indexOf(", filters="));
        int end = description.lastIndexOf(
                description.contains(", runtimeFilters=") ? ", runtimeFilters=" : ", groupedBy=");
        boolean iceberg = filters >= 0 && end > filters;
        Fact<List<Expression>> pushed = iceberg
                ? ScanText.readable(
                        "filters",
                        SourceFilters.parse(description.substring(description.indexOf('=', filters) + 1, end), false))
                : text.part("PushedFilters").isPresent()
                        ? sourceFilters(false)
                        : Fact.unknown(Advice.neverShown("the filters of this source"));
        Table table = TableNames.table(
                TableNames.ofConnector(text.source()), iceberg ? "iceberg" : "connector", unknownPartitioning());
        Fact<String> runtimeFilters = text.formatted()
                ? Fact.of(String.join(", ", listedPruning))
                : text.part("RuntimeFilters").isPresent()
                        ? text.list("RuntimeFilters").map(list -> list.replace(",dynamicpruning", ", dynamicpruning"))
                        : Fact.of("");
        Scan scan = scan(
                table,
                text.part("ReadSchema").isPresent() ? readSchema() : outputNames(),
                runtimeFilters,
                pushed,
                OptionalInt.empty());
        Fact<List<Expression>> partitionFilters =
                Fact.unknown(Advice.neverShown("which filters of this source select partitions"));
        return new Scan(
                scan.operator(),
                table,
                scan.readColumns(),
                partitionFilters,
                scan.dynamicPruning(),
                pushed,
                scan.selected(),
                scan.reader());
    }

    private Scan scan(
            Table table,
            Fact<List<String>> read,
            Fact<String> partitionList,
            Fact<List<Expression>> pushed,
            OptionalInt connections) {
        Fact<List<Expression>> fixed = Fact.unknown(partitionList.whyUnknown());
        Fact<List<Expression>> dynamic = fixed;
        if (partitionList.isKnown()) {
            List<Span> items = Lists.items(Span.of(partitionList.value()));
            fixed = ScanText.readable(
                    "PartitionFilters",
                    items.stream()
                            .filter(item -> !item.startsWith("dynamicpruning"))
                            .map(step.parser()::condition)
                            .toList());
            dynamic = dynamicKeys(items.stream()
                    .filter(item -> item.startsWith("dynamicpruning"))
                    .toList());
        }
        Operator.Builder operator = step.builder(step.entry().name, columns);
TableNames.gap(table.identity()).ifPresent(operator::gap);
return new Scan(operator.build(),
                table,
                read,
                fixed,
                dynamic,
                pushed,
                Fact.unknown(Advice.neverShown("how many partitions, files and bytes a scan selects")),
                reader(table.format(), connections));
    }

    private Fact<List<Expression>> dynamicKeys(List<Span> conditions) {
        List<Expression> keys = new ArrayList<>();
        for (Span condition : conditions) {
            Expression pruning = step.parser().parse(condition);
            Fact<Boolean> prunes = pruning.kind() == Kind.DYNAMIC_PRUNING
                    ? willPrune.apply(SubqueryNames.nameIn(condition.toString()))
                    : pruning.kind() == Kind.LITERAL
                            ? Fact.of(false)
                            : Fact.unknown(Advice.neverShown("the key of this dynamic pruning"));
            if (!prunes.isKnown()) {
                return Fact.unknown(prunes.whyUnknown());
            }
            keys.addAll(prunes.value() ? pruning.children() : List.of());
        }
        return Fact.of(keys);
    }

    private Scan.Reader reader(String format, OptionalInt connections) {
        boolean whole = text.part("ReadSchema").isPresent();
        Fact<Boolean> vectorized = step.entry().isPhoton() || format.equals("jdbc") || format.equals("hive")
                ? Fact.of(step.entry().isPhoton())
                : text.part("Batched")
                        .map(flag -> Fact.of(flag.equals("true")))
                        .orElseGet(() -> Fact.unknown(Advice.neverShown("whether this source reads batches")));
        Fact<String> aggregates =
                text.list(text.part("PushedAggregation").isPresent() ? "PushedAggregation" : "PushedAggregates");
        OptionalInt limit = Step.number(text.part("PushedLimit")
                .or(() -> text.part("PushedTopN"))
                .orElse("")
                .replaceFirst("(?s).*LIMIT ", ""));
        return new Scan.Reader(
                vectorized,
                whole || format.equals("hive")
                        ? Fact.of(text.part("Bucketed").orElse("").equals("true"))
                        : Fact.unknown(Advice.neverShown("whether this source keeps its buckets")),
                ALWAYS_SPLITTABLE.contains(format)
                        ? Fact.of(true)
                        : Fact.unknown(Advice.neverShown("how the files are compressed")),
                connections,
                aggregates.map(list -> Span.of(list.toLowerCase(Locale.ROOT)).split(", ").stream()
                        .map(Span::toString)
                        .map(KnownColumns::redact)
                        .toList()),
                whole ? Fact.of(limit) : Fact.unknown(Advice.neverShown("whether this source takes a limit")));
    }

    private Fact<List<Expression>> sourceFilters(boolean onlyHandled) {
        return text.filters("PushedFilters", list -> SourceFilters.parse(list, onlyHandled));
    }

    private Fact<List<String>> readSchema() {
        return text.part("ReadSchema")
                .flatMap(ReadSchemas::leaves)
                .map(leaves -> Fact.of(leaves.stream()
                        .filter(leaf -> !INTERNAL_COLUMN.matcher(leaf).matches())
                        .toList()))
                .orElseGet(() -> Fact.unknown(Advice.cutShort("the scan's ReadSchema")));
    }

    private Fact<List<String>> outputNames() {
        return columns.size() < output.size()
                ? Fact.unknown(Advice.cutShort("the scan's columns"))
                : Fact.of(columns.stream().map(Expression::name).toList());
    }

    private static Fact<List<String>> unknownPartitioning() {
        return Fact.unknown(Advice.neverShown("how this table is partitioned"));
    }
}
