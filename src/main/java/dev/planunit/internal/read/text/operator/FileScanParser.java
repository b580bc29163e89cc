package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.FilterNode;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads scans of files: Spark's V1 and V2 file sources, Delta and Photon. */
final class FileScanParser {

    private static final Pattern DELTA_INDEX = Pattern.compile("\\w{0,40}(Delta|Tahoe)");

    private FileScanParser() {}

    static Node read(ScanParts scan) {
        Fact<List<String>> read = scan.readSchema();
        Table table = table(scan, read);
        ScanParts.Pruning pruning = scan.pruning(scan.text.list("PartitionFilters"));
        // A scan that lists pushed filters leaves the filtering to an operator above.
        if (scan.step.type().engine() != Engine.PHOTON
                || scan.text.part("PushedFilters").isPresent()) {
            // Spark lists filters for plain text files too, whose reader takes none.
            Fact<List<Expression>> pushed =
                    TableFormat.of(table) == TableFormat.TEXT ? Fact.of(List.of()) : scan.sourceFilters(false);
            return scan.toNode(table, read, pruning, pushed, OptionalInt.empty());
        }
        // Photon's scan applies every filter itself. Only the plain ones can skip data, as with Spark's readers.
        Fact<List<Expression>> required = scan.text.filters(
                "RequiredDataFilters", list -> scan.step.parser().list(Span.of(list)));
        Scan node = scan.toNode(table, read, pruning, required.map(all -> pushable(all, true)), OptionalInt.empty());
        List<Expression> rest =
                pushable(required.orElse(List.of(ExpressionParser.unknown("(the scan's filters)"))), false);
        if (rest.isEmpty()) {
            return node;
        }
        Expression condition = rest.size() == 1 ? rest.get(0) : Expr.of(Kind.AND, "and", rest);
        Operator.Builder filter = scan.step.builder("PhotonFilter", List.of(condition));
        return new FilterNode(
                filter.children(List.of(node)).subqueries(List.of()).build(), condition);
    }

    private static Table table(ScanParts scan, Fact<List<String>> read) {
        String[] words = scan.text.source().split(" +", 2);
        String location = scan.text.part("Location").orElse("");
        String format = DELTA_INDEX.matcher(location).lookingAt()
                ? TableFormat.DELTA.provider()
                : words[0].replaceAll("\\W", "").toLowerCase(Locale.ROOT);
        boolean named = words.length > 1 && !words[1].contains("/");
        TableName name = named ? PrintedTables.of(words[1]) : PrintedTables.ofLocation(location);
        boolean v2 = scan.step.entry().is(OperatorCatalog.Source.CONNECTOR);
        return PrintedTables.table(
                name, format, v2 ? PrintedTables.unknownPartitioning() : partitionColumns(scan.outputNames(), read));
    }

    /** A V1 scan puts out every partition column, but reads none of them from the files. */
    private static Fact<List<String>> partitionColumns(Fact<List<String>> output, Fact<List<String>> read) {
        if (!read.isKnown()) {
            return read;
        }
        Set<String> fromFiles = new HashSet<>(read.value());
        read.value().forEach(path -> fromFiles.add(path.substring(0, Math.max(0, path.indexOf('.')))));
        return output.map(names -> names.stream()
                .filter(name -> !fromFiles.contains(name) && !Sources.isAboutTheFile(name))
                .toList());
    }

    private static List<Expression> pushable(List<Expression> filters, boolean wanted) {
        return filters.stream()
                .filter(filter ->
                        filter.outermost(part -> !Predicates.fitsSourceFilter(part) && part.kind() != Kind.SUBQUERY)
                                        .isEmpty()
                                == wanted)
                .toList();
    }
}
