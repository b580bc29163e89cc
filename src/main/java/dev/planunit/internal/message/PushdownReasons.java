package dev.planunit.internal.message;

import dev.planunit.internal.analysis.PushdownObstacle;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.IgnoredFilter;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Scan;

/** Why a source does not take a condition that stands right above its scan. */
public final class PushdownReasons {

    private PushdownReasons() {}

    static Explanation whyNotTaken(Scan scan, Expression condition) {
        Explanation reason =
                switch (PushdownObstacle.of(condition)) {
                    case LAMBDA -> lambda();
                    case UDF ->
                        Explanation.because(condition + " calls the UDF "
                                        + condition
                                                .outermost(Expression::isUserCode)
                                                .get(0)
                                                .name() + ", which no source can evaluate")
                                .advice("say the condition with built-in comparisons, or add a plain one beside it");
                    case NON_DETERMINISTIC ->
                        Explanation.because(
                                        condition + " is not deterministic, so Spark must evaluate it for every row")
                                .advice("put the deterministic conditions in a filter of their own, before this one");
                    case CHAR_PADDING -> padding(condition);
                    case FUNCTION -> function(scan, condition).and(furtherObstacle(scan, condition));
                    case CAST -> cast(condition).and(furtherObstacle(scan, condition));
                    case SUBQUERY ->
                        Explanation.because(condition
                                        + " needs a subquery's result, which is not known when the scan is planned")
                                .advice("compute the value first and pass it as a literal");
                    case TWO_COLUMNS ->
                        Explanation.because(PushdownObstacle.comparisonsOfColumns(condition)
                                                .get(0)
                                        + " compares two columns, and a source takes only comparisons with constants")
                                .advice("add a condition that compares one of them with a constant");
                    case SOURCE ->
                        ScanNode.of(scan)
                                .ignored(condition)
                                .map(ignored -> whyIgnored(scan, ignored))
                                .orElseGet(
                                        () -> Explanation.because("the "
                                                        + scan.table().format() + " source does not take " + condition)
                                                .advice(
                                                        "check that the source supports this filter and that its filter pushdown is switched on"));
                };
        boolean spoiltByBranch =
                condition.kind() == Kind.OR && condition.references().size() > 1;
        return reason.why(spoiltByBranch ? "an OR is pushed only if all its branches can be" : "")
                .where(condition);
    }

    private static Explanation whyIgnored(Scan scan, IgnoredFilter ignored) {
        String column = ignored.column();
        String ignores = "the " + scan.table().format() + " reader ignores ";
        return switch (ignored.reason()) {
            case TYPE ->
                Explanation.because(ignores + "filters on " + column + ", which is of type " + ignored.subject())
                        .advice("store what is tested as a number, string or date, and filter on that");
            case INT96, MAYBE_INT96 ->
                Explanation.because(
                                ignores + "filters on " + column + ", which the files hold as INT96, Spark's default")
                        .advice("write " + scan.table().name()
                                + " with spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS")
                        .note(
                                scan.table().sizeDeclared()
                                        ? "a declared table holds timestamps as that setting says in the test"
                                        : "");
            case PARTITION_COLUMN ->
                Explanation.because(ignores + "a filter that also tests the partition column " + column)
                        .advice("add a condition on " + column + " alone, joined to the rest with AND");
            case STRING_MATCH ->
                Explanation.because(ignores + "LIKE, startsWith, endsWith and contains")
                        .advice(prefixAsRange(column));
            case LONG_NOT_IN ->
                Explanation.because(ignores + "a NOT IN with more values than " + ignored.subject())
                        .advice("select the values that are needed");
            case SETTING ->
                Explanation.because(ignores + "this filter on " + column + ", as " + ignored.subject() + " tells it to")
                        .advice("leave that setting at its default");
        };
    }

    /** What would still keep the reader from a plain comparison on the same columns. */
    private static Explanation furtherObstacle(Scan scan, Expression condition) {
        return Comparisons.columns(condition).stream()
                .flatMap(column -> ScanNode.of(scan).ignoredColumn(column).stream())
                .map(ignored -> whyIgnored(scan, ignored))
                .reduce(Explanation.NONE, Explanation::and);
    }

    private static String prefixAsRange(String column) {
        return "test a prefix as a range: " + column + " >= 'abc' AND " + column + " < 'abd'";
    }

    static Explanation lambda() {
        return Explanation.because("the filter is a lambda, which Spark cannot see into")
                .advice("write the condition as a Column or in SQL");
    }

    private static Explanation padding(Expression condition) {
        Expression column = PushdownObstacle.callsOnColumns(condition).stream()
                .filter(PushdownObstacle::isPadding)
                .findFirst()
                .orElseThrow()
                .references()
                .get(0);
        return Explanation.because(column + " is a CHAR column, which Spark pads, so the filter tests the padded value")
                .advice("make " + column
                        + " a STRING or VARCHAR; if all values are stored padded, set spark.sql.readSideCharPadding to false"
                        + " and spark.sql.legacy.noCharPaddingInPredicate to true");
    }

    private static Explanation function(Scan scan, Expression condition) {
        Expression call = PushdownObstacle.callsOnColumns(condition).stream()
                .filter(part -> part.kind() != Kind.CAST && !PushdownObstacle.isPadding(part))
                .findFirst()
                .orElseThrow();
        String column = Words.list(call.references());
        boolean orc = TableFormat.of(scan.table()) == TableFormat.ORC;
        String advice =
                switch (call.name()) {
                    case "substring", "substr", "left" ->
                        orc ? prefixAsRange(column) : "test a prefix with LIKE 'abc%' or startsWith";
                    case "like", "ilike", "rlike", "regexp_like" ->
                        orc
                                ? prefixAsRange(column)
                                : "add a plain prefix, suffix or substring match beside the pattern";
                    case "variant_get" -> "store that field of " + column + " as a column, and filter on that";
                    case "date_format", "to_date", "year", "month", "date_trunc", "trunc" ->
                        "compare " + column + " itself with the start and the end of the period";
                    default -> "compare " + column + " itself with a constant";
                };
        String what = call.kind() == Kind.OPERATOR ? "the operator " + call.name() : "the function " + call.name();
        return Explanation.because(
                        condition + " applies " + what + " to " + column + ", and the source takes only bare columns")
                .advice(advice);
    }

    private static Explanation cast(Expression condition) {
        Expression cast = PushdownObstacle.callsOnColumns(condition).get(0);
        Expression column = cast.references().get(0);
        String from = column.type().isEmpty() ? "" : " from " + column.type();
        String to = cast.type().isEmpty() ? "" : " to " + cast.type();
        // Many stored values round to the constant, so an equality in the column's type would lose rows.
        boolean rounds = (Expr.sqlType(column).isFraction()
                        && Expr.sqlType(cast).isInteger())
                || (Expr.sqlType(column).isTimestamp() && Expr.sqlType(cast).isDate());
        return Explanation.because(
                        condition + " casts " + column + from + to + ", and the source takes only bare columns")
                .advice(
                        rounds
                                ? "compare " + column + " itself with the start and the end of the range"
                                : "compare " + column + " with a value of its own type"
                                        + (column.type().isEmpty() ? "" : ", " + column.type()));
    }
}
