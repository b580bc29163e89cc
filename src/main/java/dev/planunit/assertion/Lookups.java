package dev.planunit.assertion;

import dev.planunit.internal.analysis.Lineage;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.UnknownOperator;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tables and columns that a test names, and fails with what is there instead. */
final class Lookups {
    private Lookups() {}

    /** The table as the test wrote it. A path may hold a credential. */
    static String shown(String table) {
        return Secrets.redact(table);
    }

    static Optional<FailureMessage> hasScan(Plan plan, String table) {
        if (!plan.scans(table).isEmpty()) {
            // What a text cut off may be one more scan of this table.
            return plan.nodes(Node.class).stream()
                    .filter(node -> Operator.of(node).truncation().isPresent()
                            && (node instanceof Scan scan
                                    ? !scan.table().identity().matches(table)
                                    : node instanceof UnknownOperator))
                    .findFirst()
                    .flatMap(node -> new Expectation("to find every scan of " + shown(table))
                            .cannotTell(Operator.of(node).truncation().orElseThrow(), List.of(node)));
        }
        List<String> scanned = Names.tables(plan.nodes(Scan.class));
        return new Expectation("a scan of " + shown(table))
                .but(
                        scanned.isEmpty() ? "the plan scans no table" : "the plan scans only " + Words.list(scanned),
                        whyNoScan(plan, table));
    }

    /** Fails if the table's columns are known and this is none of them. */
    static Optional<FailureMessage> hasColumn(Expectation expected, Scan scan, String column) {
        Table table = scan.table();
        return table.columns()
                .optional()
                .filter(paths -> paths.stream().noneMatch(path -> table.columnMatches(column, path)))
                .flatMap(paths -> expected.but(
                        table.name() + " has no column " + column,
                        Explanation.NONE
                                .found("its columns are " + Words.list(nearestFirst(paths, column)))
                                .marking(scan)));
    }

    /** The operators that the table's rows reach. */
    static Set<Node> fedBy(Plan plan, String table) {
        return RowPaths.from(plan, plan.scans(table));
    }

    /** Whether the test's word for a key is the key: a column under any of its names, or the expression's text. */
    static boolean isKey(Plan plan, Node user, Expression key, String wanted) {
        Expression value = nullSafeOperand(user, key.unwrapped()).orElse(key.unwrapped());
        Optional<Lineage.Source> source = Lineage.of(plan).source(user, value);
        boolean caseSensitive = source.map(
                        column -> column.scan().table().identity().caseSensitive())
                .orElse(false);
        String name = wanted.replace("`", "");
        return Stream.concat(
                        Stream.of(Expr.unmaskedText(value), Expr.unmaskedText(key.unwrapped())),
                        source.map(Lineage.Source::path).stream())
                .anyMatch(text -> caseSensitive ? text.equals(name) : text.equalsIgnoreCase(name));
    }

    /** Spark makes two keys of each operand of {@code <=>}: {@code coalesce(x, default)} and {@code x IS NULL}. */
    private static Optional<Expression> nullSafeOperand(Node user, Expression key) {
        return key.children().stream()
                .findFirst()
                .filter(operand -> isCoalesce(key) || key.kind() == Expression.Kind.IS_NULL)
                .filter(operand -> user.expressions().stream()
                        .anyMatch(twin -> (isCoalesce(key) ? twin.kind() == Expression.Kind.IS_NULL : isCoalesce(twin))
                                && twin.children().get(0).equals(operand)));
    }

    private static boolean isCoalesce(Expression key) {
        return key.kind() == Expression.Kind.FUNCTION && key.name().equals("coalesce");
    }

    /** A long list is cut, so the names that start like the wanted one go first. */
    private static List<String> nearestFirst(List<String> paths, String wanted) {
        return paths.stream()
                .sorted(Comparator.comparing(
                        path -> !path.regionMatches(true, 0, wanted, 0, Math.min(3, wanted.length()))))
                .toList();
    }

    private static Explanation whyNoScan(Plan plan, String table) {
        if (QueryFacts.of(plan).tables().orElse(List.of()).stream().anyMatch(named -> named.matches(table))) {
            return Explanation.because("the query names " + shown(table)
                    + ", but Spark found no need to scan it: the result is empty or comes from metadata");
        }
        List<Input> inputs = plan.nodes(Input.class).stream()
                .filter(input -> input.kind() != Input.Kind.ONE_ROW && input.kind() != Input.Kind.RANGE)
                .toList();
        if (inputs.stream()
                .anyMatch(input -> input.kind() == Input.Kind.RDD || input.kind() == Input.Kind.RDD_OF_QUERY)) {
            return Explanation.because(
                            "the plan starts from an RDD, which hides the scan behind it: no later filter or select reaches that scan")
                    .advice("stay with DataFrames from the read on")
                    .marking(inputs);
        } else if (inputs.stream().anyMatch(input -> input.kind() == Input.Kind.LOCAL_ROWS)) {
            return Explanation.because("an in-memory DataFrame is planned as local rows, without a scan")
                    .advice("give the query a table, which Tables declares or creates in one line")
                    .marking(inputs);
        }
        return Expectation.whyMissing(Scan.class, plan)
                .note(
                        QueryFacts.of(plan).tables().isKnown()
                                ? ""
                                : "a plan text shows no views; name the table under a view");
    }
}
