package dev.planunit.internal.rules.scan;

import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.analysis.PushdownObstacle;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.message.FilterReasons;
import dev.planunit.internal.model.IgnoredFilter;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Conditions right above a scan that the source does not take. Each belongs to at most one of these rules. */
public final class PushdownRules {
    public static final RuleDefinition CAST = new RuleDefinition(
            "cast-blocks-pushdown",
            "a filter should compare a column with a value of its own type",
            "the source cannot skip files or row groups by a cast value",
            "write the constant in the column's type",
            inspection -> inspect(inspection, Fault.CAST));

    public static final RuleDefinition FUNCTION = new RuleDefinition(
            "function-blocks-pushdown",
            "a filter should not wrap its column in a function where a range or prefix says the same",
            "the source cannot skip files or row groups by a computed value",
            "compare the column itself with the bounds, or on Parquet use LIKE 'abc%'",
            inspection -> inspect(inspection, Fault.FUNCTION));

    public static final RuleDefinition CHAR_PADDING = new RuleDefinition(
            "char-padding-blocks-pushdown",
            "a filter on a CHAR column should reach the source",
            "the source cannot skip files or row groups by a padded value",
            "make the column a STRING or VARCHAR; if all values are stored padded, set spark.sql.readSideCharPadding to false and spark.sql.legacy.noCharPaddingInPredicate to true",
            inspection -> inspect(inspection, Fault.PADDING));

    public static final RuleDefinition JDBC = new RuleDefinition(
            "jdbc-filter-not-pushed",
            "a filter on a JDBC table should run in the database",
            "the rows cross the network only to be dropped, and no index is used",
            "compare bare columns with constants, or put the condition into a subquery in the dbtable option",
            inspection -> inspect(inspection, Fault.JDBC));

    public static final RuleDefinition OTHER = new RuleDefinition(
            "filter-not-pushed",
            "a filter on one table should reach the source",
            "every row is read and decoded before the filter drops it",
            "store the tested value as a column, or add a plain comparison beside the condition",
            inspection -> inspect(inspection, Fault.OTHER));

    private enum Fault {
        CAST,
        FUNCTION,
        PADDING,
        JDBC,
        OTHER,
        NONE
    }

    private PushdownRules() {}

    private static void inspect(Inspection inspection, Fault wanted) {
        Plan plan = inspection.plan();
        for (Scan scan : inspection.scansThatMatter()) {
            if (!TableFormat.of(scan.table()).takesFilters()
                    || (TableFormat.of(scan.table()) == TableFormat.JDBC) != (wanted == Fault.JDBC)) {
                continue;
            }
            List<Expression> suspects = FilterPlacement.conditions(plan, scan).stream()
                    .filter(condition -> fault(scan, condition) == wanted)
                    .toList();
            if (suspects.isEmpty()) {
                continue;
            }
            Fact<List<Expression>> residual = FilterPlacement.residual(plan, scan);
            if (!residual.isKnown()) {
                inspection.undecided(scan, residual.whyUnknown());
                continue;
            }
            Set<Expression> notTaken = new HashSet<>(residual.value());
            Set<List<String>> reported = new HashSet<>();
            for (Expression condition : suspects) {
                List<String> columns = Comparisons.columns(condition);
                if (notTaken.contains(condition) && !isNarrowedAnyway(scan, columns) && reported.add(columns)) {
                    inspection.report(
                            scan,
                            String.join(", ", columns),
                            "The filter " + condition + " is not pushed to "
                                    + scan.table().name() + ".",
                            () -> FilterReasons.whyResidual(plan, scan, condition));
                }
            }
        }
    }

    /** The usual fix keeps the exact condition and adds a plain one on the same column. */
    private static boolean isNarrowedAnyway(Scan scan, List<String> columns) {
        return columns.stream()
                .allMatch(column -> Pruning.selects(scan, column)
                        || Predicates.select(
                                scan.pushedFilters().orElse(List.of()),
                                path -> scan.table().columnMatches(column, path)));
    }

    private static Fault fault(Scan scan, Expression condition) {
        PushdownObstacle obstacle = PushdownObstacle.of(condition);
        // The author does not choose the type of a subquery's value, and Spark 3 pushes no such value anyway.
        if (obstacle == PushdownObstacle.LAMBDA
                || obstacle == PushdownObstacle.SUBQUERY
                || (obstacle == PushdownObstacle.CAST && condition.contains(Kind.SUBQUERY))) {
            return Fault.NONE;
        } else if (TableFormat.of(scan.table()) == TableFormat.JDBC) {
            return obstacle == PushdownObstacle.NON_DETERMINISTIC ? Fault.NONE : Fault.JDBC;
        }
        List<Expression> comparisons = Comparisons.withConstants(condition);
        boolean couldSkip = TableFormat.of(scan.table()).maySkipData()
                && Comparisons.columns(condition).stream()
                        .flatMap(column -> ScanNode.of(scan).ignoredColumn(column).stream())
                        .noneMatch(ignored -> ignored.reason() == IgnoredFilter.Reason.TYPE);
        return switch (obstacle) {
            case CHAR_PADDING -> comparisons.isEmpty() ? Fault.NONE : couldSkip ? Fault.PADDING : Fault.OTHER;
            case CAST ->
                couldSkip && comparisons.stream().anyMatch(PushdownRules::hasNeedlessCast) ? Fault.CAST : Fault.OTHER;
            case FUNCTION ->
                couldSkip && comparisons.stream().anyMatch(PushdownRules::hasPlainForm) ? Fault.FUNCTION : Fault.OTHER;
            case TWO_COLUMNS -> Fault.NONE;
            default -> Fault.OTHER;
        };
    }

    /** Text sorts unlike the numbers that it spells, so a range of numbers does need its cast. */
    private static boolean hasNeedlessCast(Expression comparison) {
        Expression tested = Comparisons.tested(comparison);
        Expression column = Comparisons.withoutCasts(tested);

        return tested.kind() == Kind.CAST
                && (Comparisons.isEquality(comparison)
                        || Expr.sqlType(tested).isTime()
                        || !Expr.sqlType(column).isText());
    }

    /** A list of prefixes or periods would turn into a long chain of ORs, by which a source skips little. */
    private static boolean hasPlainForm(Expression comparison) {
        if (comparison.kind() != Kind.COMPARISON && !comparison.name().equals("startswith")) {
            return false;
        }
        Expression value = Comparisons.withoutCasts(Comparisons.tested(comparison));
        if (fillsNulls(value)) {
            // The rows that hold a null match too where the test is for the filler, and they may be most.
            return comparison.name().equals("=")
                    && !comparison.children().contains(value.children().get(1));
        }
        int calls = 0;
        for (; FunctionTraits.keepsOrder(value); calls++) {
            value = Comparisons.withoutCasts(Comparisons.tested(value));
        }
        return calls > 0 && value.path().isPresent();
    }

    private static boolean fillsNulls(Expression call) {
        List<Expression> arguments = call.children();
        return call.name().equals("coalesce")
                && arguments.size() == 2
                && arguments.get(0).path().isPresent()
                && arguments.get(1).kind() == Kind.LITERAL;
    }
}
