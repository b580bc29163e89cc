package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The keys of an aggregate, and its functions' states or results, from which it computes what it puts out. */
public final class GroupedColumns {
    /** A sketch, such as that of {@code percentile_approx}, stops growing at about this many values. */
    private static final double SKETCH_VALUES = 5000;

    /** The sum for an average is a double even over whole numbers, and then has few digits. */
    private static final double WHOLE_SUM_ENTROPY = 0.4;

    private static final double PERCENTILE_ENTRY_BYTES = 28;

    private GroupedColumns() {}

    /** A step that finishes its functions names their results among what it evaluates. Any other puts out their states. */
    public static List<ColumnEstimate> of(
            Aggregate aggregate,
            List<ColumnEstimate> keys,
            List<Expression> calls,
            List<Expression> results,
            Flow input,
            double rows) {
        double rowsEach = input.rows.likely() / rows;
        List<ColumnEstimate> columns = new ArrayList<>();
        Set<Long> keyIds = new HashSet<>();
        for (ColumnEstimate key : keys) {
            columns.add(key(aggregate, key, input, rows));
            keyIds.add(key.id());
        }
        boolean finishes = !calls.isEmpty() && calls.get(0).kind() == Expression.Kind.ALIAS;
        boolean readsFractions = input.columns.stream()
                .anyMatch(column ->
                        column.type() == ColumnType.FLOAT && column.size().entropy() > WHOLE_SUM_ENTROPY);
        double gathered = gatheredBytes(aggregate, input, rowsEach);
        double extreme = extreme(aggregate, input);
        ColumnEstimate.Source source = new ColumnEstimate.Source("");
        for (Expression value : finishes ? calls : results) {
            if (finishes || (value.kind() == Expression.Kind.COLUMN && !keyIds.contains(value.id()))) {
                ColumnEstimate column =
                        ColumnEstimate.unknown(value, rows).from(source).with(new Interval(extreme, extreme));
                ValueSize size = column.size().withEntropy(finishes || readsFractions ? 1 : WHOLE_SUM_ENTROPY);
                boolean isGathered = column.type() == ColumnType.COMPLEX && gathered > 0;
                columns.add(column.with(isGathered ? size.withWidth(gathered).withElements(rowsEach) : size)
                        .withDistinct(resultValues(column, rows, rowsEach)));
            }
        }
        return columns;
    }

    /** Counts scatter around their mean, and a boolean only says whether a sum is empty. */
    private static double resultValues(ColumnEstimate result, double rows, double rowsEach) {
        if (result.type() == ColumnType.BOOLEAN) {
            return 1;
        }
        double counts = 1 + 3 * Math.sqrt(Math.max(0, rowsEach - 1));
        return result.label().startsWith("count") ? Math.min(rows, counts) : rows;
    }

    /** The one value of a lone {@code min} or {@code max} over all rows; not a number for anything else. */
    private static double extreme(Aggregate aggregate, Flow input) {
        if (!aggregate.keys().isEmpty() || aggregate.functions().size() != 1 || input.columns.isEmpty()) {
            return Double.NaN;
        }
        Expression function = aggregate.functions().get(0);
        boolean largest = function.name().equals("max");
        if (!largest && !function.name().equals("min")) {
            return Double.NaN;
        }
        ColumnEstimate value = input.groups != null
                ? input.columns.get(0)
                : ComputedColumns.of(function.children().get(0), input);
        return largest ? value.range().max() : value.range().min();
    }

    private static ColumnEstimate key(Aggregate aggregate, ColumnEstimate key, Flow input, double rows) {
        DistinctValues values = key.values().withDistinct(Math.min(key.distinct(), rows));
        if (values.basis() == DistinctValues.Basis.GUESSED && aggregate.step() == Aggregate.Step.FINAL) {
            // Whatever their true number, the groups are all the values that a join will find.
            values = values.withDomains(rows, rows);
        }
        double nulls = aggregate.keys().size() == 1
                ? Math.min(key.nulls().share(), 1 / values.distinct())
                : key.nulls().share();
        return key.with(values)
                .evenlySpread()
                .with(new ColumnEstimate.Nulls(nulls, key.nulls().isKnown()))
                .with(key.origin().withRows(rows, key.origin().sourceRows()))
                .withRun(Math.max(1, key.run() * rows / Math.max(1, input.rows.likely())));
    }

    /** Whether its state grows with the rows of a group. */
    public static boolean gathers(Expression function) {
        String name = function.name();
        boolean keepsValues = FunctionTraits.keepsAllValues(name)
                || name.contains("percentile")
                || name.endsWith("_agg")
                || name.equals("mode");
        return keepsValues && !function.children().isEmpty();
    }

    /** The average bytes that each gathering function holds for a group. */
    private static double gatheredBytes(Aggregate aggregate, Flow input, double rowsEach) {
        List<Expression> gathering =
                aggregate.functions().stream().filter(GroupedColumns::gathers).toList();
        double bytes = 0;
        if (input.groups != null) {
            // A merging step joins the states of the step before.
            for (ColumnEstimate state : input.columns) {
                bytes += state.type() == ColumnType.COMPLEX ? state.width() * rowsEach : 0;
            }
        } else {
            for (Expression function : gathering) {
                bytes += gatheredBytes(function, input, rowsEach);
            }
        }

        return gathering.isEmpty() ? 0 : bytes / gathering.size();
    }

    /** The bytes that a gathering function holds for a group of so many rows. */
    public static double gatheredBytes(Expression function, Flow input, double rows) {
        ColumnEstimate value = ComputedColumns.of(function.children().get(0), input);
        // An array has a slot for each element, and a percentile keeps a count with each value.
        double overhead = value.type().isVariable() ? 8 : 0;
        boolean isPercentile =
                function.name().equals("median") || function.name().contains("percentile");
        double each = isPercentile ? PERCENTILE_ENTRY_BYTES : value.width() + overhead;
        return each * gatheredValues(function, value, rows * (1 - value.nulls().share()));
    }

    public static double gatheredValues(Expression function, ColumnEstimate value, double rows) {
        String name = function.name();
        if (name.equals("collect_list") || name.equals("array_agg") || name.equals("listagg")) {
            return rows;
        } else if (name.contains("approx")
                || name.startsWith("bloom")
                || name.contains("sketch")
                || name.startsWith("hll")) {
            return Math.min(rows, SKETCH_VALUES);
        }
        return Math.min(rows, value.distinct());
    }

    public static boolean isExactPercentile(Expression function) {
        String name = function.name();
        return name.equals("median") || (name.contains("percentile") && !name.contains("approx"));
    }
}
