package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.FileReaderFilters;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.expression.SchemaParser;
import dev.planunit.internal.read.text.expression.SubqueryNames;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the parts that all kinds of scan print: columns, filters and how the data is fetched. */
final class ScanParts {

    private static final String DYNAMIC = "dynamicpruning";

    final ParseStep step;
    final ScanText text;
    /** It ends in an unknown item if Spark cut it short. */
    final List<Expression> output;

    private final Function<String, Fact<Boolean>> willPrune;
    private final Map<String, String> types;
    private final Map<String, String> settings;

    /** {@code willPrune} tells whether the pruning subquery of a given name will deliver keys. */
    ScanParts(ParseStep step, Map<String, String> settings, Function<String, Fact<Boolean>> willPrune) {
        this.settings = settings;
        this.step = step;
        this.willPrune = willPrune;
        text = ScanText.of(step.entry());
        types = SchemaParser.types(text.part("ReadSchema").orElse(""));
        types.forEach(step.parser().mask()::addStored);
        output = InputParser.columns(step).stream()
                .map(column -> column.kind() == Kind.COLUMN ? step.parser().stored(column, types) : column)
                .toList();
    }

    /** The conditions that select partitions, split by when they apply. */
    record Pruning(Fact<List<Expression>> fixed, Fact<List<Expression>> dynamicKeys) {
        static final Pruning NONE = new Pruning(Fact.of(List.of()), Fact.of(List.of()));
    }

    Scan toNode(
            Table table,
            Fact<List<String>> read,
            Pruning pruning,
            Fact<List<Expression>> pushed,
            OptionalInt connections) {
        Table shown = step.masked(table);
        ScanFacts facts =
                new ScanFacts(shown, Advice.neverShown("how many partitions, files and bytes a scan selects"));
        facts.selection = Fact.unknown("a plan text does not show the sizes of its tables");
        facts.readColumns = read;
        facts.partitionFilters = pruning.fixed();
        facts.dynamicPruning = pruning.dynamicKeys();
        facts.pushedFilters = pushed;
        if (pushed.isKnown()
                && step.type().engine() != Engine.PHOTON
                && text.part("Location").or(() -> text.part("Batched")).isPresent()) {
            new FileReaderFilters(
                            TableFormat.of(table),
                            List.of(),
                            column -> types.getOrDefault(column.name(), ""),
                            setting ->
                                    settings.getOrDefault(setting, "").strip().toLowerCase(Locale.ROOT),
                            Fact.unknown(Advice.neverShown("how they do")))
                    .split(pushed.value(), List.of(), facts);
        }
        facts.connections = connections;
        facts.vectorized = vectorized(table.format());
        facts.splittable = Fact.unknown(Advice.neverShown("how the files are compressed"));
        // Only Spark's own scans print all that they push, and they end with their ReadSchema.
        boolean hive = TableFormat.of(table) == TableFormat.HIVE;
        boolean listsAll = hive || text.part("ReadSchema").isPresent();
        facts.bucketed = shownIf(listsAll, isTrue("Bucketed"), "whether this source keeps its buckets");
        facts.pushedAggregates = hive ? Fact.of(List.of()) : pushedAggregates();
        String limit =
                text.part("PushedLimit").or(() -> text.part("PushedTopN")).orElse("");
        OptionalInt rows = ParseStep.number(limit.substring(limit.lastIndexOf(' ') + 1));
        facts.pushedLimit = shownIf(listsAll, rows, "whether this source takes a limit");
        Operator.Builder operator = step.builder(step.entry().name, InputParser.listed(output));
        PrintedTables.truncation(shown.identity()).ifPresent(operator::truncation);
        return facts.toNode(operator.build());
    }

    Pruning pruning(Fact<String> list) {
        if (!list.isKnown()) {
            return new Pruning(Fact.unknown(list.whyUnknown()), Fact.unknown(list.whyUnknown()));
        }
        List<Span> items = Lists.items(Span.of(list.value()));
        List<Expression> fixed = items.stream()
                .filter(item -> !item.startsWith(DYNAMIC))
                .map(step.parser()::condition)
                .toList();
        return new Pruning(
                ScanText.readable("PartitionFilters", fixed),
                dynamicKeys(
                        items.stream().filter(item -> item.startsWith(DYNAMIC)).toList()));
    }

    private Fact<List<Expression>> dynamicKeys(List<Span> conditions) {
        List<Expression> keys = new ArrayList<>();
        for (Span condition : conditions) {
            if (SubqueryNames.isBarePruning(condition)) {
                continue;
            }
            Expression pruning = step.parser().parse(condition);
            Fact<Boolean> prunes =
                    switch (pruning.kind()) {
                        case DYNAMIC_PRUNING -> willPrune.apply(SubqueryNames.nameIn(condition.toString()));
                        // Pruning that Spark gave up on is left as a constant.
                        case LITERAL -> Fact.of(false);
                        default -> Fact.unknown(Advice.neverShown("the key of this dynamic pruning"));
                    };
            if (!prunes.isKnown()) {
                return Fact.unknown(prunes.whyUnknown());
            }
            keys.addAll(prunes.value() ? pruning.children() : List.of());
        }
        long bare = conditions.stream().filter(SubqueryNames::isBarePruning).count();
        List<Expression> joined = bare == 0 ? List.of() : joinedPartitionColumns();
        return joined.size() > bare || (bare > 0 && joined.isEmpty())
                ? Fact.unknown(Advice.neverShown("the key of this dynamic pruning"))
                : Fact.of(Expressions.concat(keys, joined));
    }

    /** A file scan puts out its partition columns without reading them. */
    private List<Expression> joinedPartitionColumns() {
        Set<String> keys = step.entry()
                .upwards()
                .filter(above -> above.is(OperatorKind.JOIN))
                .flatMap(join -> Stream.of(Join.Side.values()).flatMap(side -> JoinParser.keys(join, side).stream()))
                .flatMap(list -> ColumnIds.ids(list).stream())
                .collect(Collectors.toSet());
        Fact<List<String>> read = readSchema();
        return output.stream()
                .filter(column -> keys.contains(String.valueOf(column.id())))
                .filter(column -> !read.orElse(List.of()).contains(column.name()))
                .toList();
    }

    Fact<List<Expression>> sourceFilters(boolean onlyHandled) {
        return text.filters("PushedFilters", list -> step.parser().sourceFilters(list, onlyHandled));
    }

    Fact<List<String>> readSchema() {
        return text.part("ReadSchema")
                .flatMap(SchemaParser::leaves)
                .map(leaves -> Fact.of(leaves.stream()
                        .filter(leaf -> !Sources.isInternalColumn(leaf) && !leaf.equals("_metadata"))
                        .map(step.parser().mask()::sql)
                        .toList()))
                .orElseGet(() -> Fact.unknown(Advice.cutShort("the scan's ReadSchema")));
    }

    Fact<List<String>> outputNames() {
        return InputParser.listed(output).size() < output.size()
                ? Fact.unknown(Advice.cutShort("the scan's columns"))
                : Fact.of(output.stream().map(Expression::name).toList());
    }

    private Fact<Boolean> vectorized(String format) {
        if (step.entry().isNative() || TableFormat.of(format).isOneOf(TableFormat.JDBC, TableFormat.HIVE)) {
            return Fact.of(step.entry().isNative());
        }
        return shownIf(text.part("Batched").isPresent(), isTrue("Batched"), "whether this source reads batches");
    }

    private boolean isTrue(String part) {
        return text.part(part).orElse("").equals("true");
    }

    Fact<List<String>> pushedAggregates() {
        return text.list(text.part("PushedAggregation").isPresent() ? "PushedAggregation" : "PushedAggregates")
                .map(list -> Span.of(list.toLowerCase(Locale.ROOT)).split(", ").stream()
                        .map(function -> Secrets.redact(function.toString()))
                        .map(step.parser().mask()::sql)
                        .toList());
    }

    private static <T> Fact<T> shownIf(boolean shown, T value, String what) {
        return shown ? Fact.of(value) : Fact.unknown(Advice.neverShown(what));
    }
}
