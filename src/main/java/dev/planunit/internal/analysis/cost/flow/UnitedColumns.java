package dev.planunit.internal.analysis.cost.flow;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The columns of several inputs together. The inputs are taken to have the same values, except for constants that label them. */
public final class UnitedColumns {
    private UnitedColumns() {}

    public static List<ColumnEstimate> of(List<Flow> branches) {
        return IntStream.range(0, branches.get(0).columns.size())
                .mapToObj(position -> at(position, branches))
                .toList();
    }

    private static ColumnEstimate at(int position, List<Flow> branches) {
        ColumnEstimate first = branches.get(0).columns.get(position);
        ColumnEstimate main = first;
        double rows = 0;
        double nulls = 0;
        double bytes = 0;
        double constants = 0;
        double population = 0;
        double listed = 0;
        double present = 0;
        Frequencies frequencies = Frequencies.EVEN;
        for (Flow branch : branches) {
            ColumnEstimate column = branch.columns.get(Math.min(position, branch.columns.size() - 1));
            double weight = Math.max(1, branch.rows.likely());
            rows += weight;
            nulls += weight * column.nulls().share();
            bytes += weight * (1 - column.nulls().share()) * column.width();
            double withValue = weight * (1 - column.nulls().share());
            present += withValue;
            frequencies =
                    withValue == 0 ? frequencies : frequencies.mixedWith(column.frequencies(), withValue / present);
            constants += isConstant(column) ? 1 : 0;
            population += column.origin().population();
            listed += column.sureGroups();
            main = column.distinct() > main.distinct() || main.nulls().share() >= 1 ? column : main;
        }
        ColumnEstimate united = main.named(first.id(), first.label())
                .with(new ColumnEstimate.Nulls(nulls / rows, main.nulls().isKnown()))
                .with(main.size().withWidth(rows > nulls ? bytes / (rows - nulls) : main.width()))
                .with(main.values().withListed(listed))
                .with(frequencies)
                .withPlacingKeys(0)
                .withPrefilter(Optional.empty());
        if (constants > main.distinct()) {
            united = united.withKnownValues(constants).with(main.range().withoutStart());
        }
        // The rows of a small table that each branch looks up do not add up.
        boolean hasOwnRows = main.origin().sourceRows() > 0.5 * rows / branches.size();
        return hasOwnRows
                ? united.with(main.origin()
                        .withRows(population, Math.max(main.origin().sourceRows(), rows)))
                : united;
    }

    private static boolean isConstant(ColumnEstimate column) {
        return column.distinct() == 1
                && column.origin().name().isEmpty()
                && column.nulls().share() < 1;
    }
}
