package dev.planunit.internal.analysis.cost.flow;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many different combinations some columns have, in all and task by task. */
public final class Groups {
    /** Columns without statistics often describe the same thing, so each further one adds few groups. */
    private static final double PER_GUESSED_KEY = 1.4;

    private Groups() {}

    public static Amount of(List<ColumnEstimate> keys, Amount rows) {
        double likely = count(keys, rows.likely());
        ColumnEstimate guessed = null;
        double fewest = 1;
        for (ColumnEstimate key : keys) {
            if (!key.isKnown() && key.distinct() > 1) {
                guessed = guessed == null || key.distinct() > guessed.distinct() ? key : guessed;
            } else {
                fewest = Math.max(fewest, key.distinct());
            }
        }
        if (guessed != null) {
            return new Amount(
                    Math.min(rows.low(), fewest),
                    likely,
                    mostCombinations(keys, rows.high()),
                    1,
                    guessed.lacks("distinctCount"));
        }
        double most = keys.size() == 1 && !keys.get(0).isNearlyUnique()
                ? likely
                : likely * rows.high() / Math.max(1, rows.likely());
        return Amount.between(
                Math.min(rows.low(), fewest), likely, Math.min(most, mostCombinations(keys, rows.high())));
    }

    /** The share of the rows that the largest group is known to have, if the keys are independent. */
    public static double largestShare(List<ColumnEstimate> keys) {
        return withoutNullMarks(keys).stream()
                .mapToDouble(ColumnEstimate::largestGroupShare)
                .reduce(1, (one, other) -> one * other);
    }

    /** For a null-safe join, Spark adds a boolean to each key that tells whether it is null, and so divides no rows. */
    public static List<ColumnEstimate> withoutNullMarks(List<ColumnEstimate> keys) {
        List<ColumnEstimate> dividing = keys.stream()
                .filter(key ->
                        key.type() != ColumnType.BOOLEAN || key.frequencies().hottest() > 0)
                .toList();
        return dividing.isEmpty() ? keys : dividing;
    }

    /** The chance that two rows are in the same group because they have the same frequent keys, or none. */
    public static double sameGroupChance(List<ColumnEstimate> keys) {
        double chance = 1;
        for (ColumnEstimate key : keys) {
            double nulls = key.nulls().isKnown() ? key.nulls().share() : 0;
            double values = key.isKnown() ? Math.max(1, key.distinct()) : Double.MAX_VALUE;
            chance *= nulls * nulls + (1 - nulls) * (1 - nulls) * key.matchChance(key, values);
        }
        return chance;
    }

    /** The rows of the largest of the groups. */
    public static Amount largest(List<ColumnEstimate> keys, Amount rows) {
        Amount groups = keys.isEmpty() ? Amount.ONE : of(keys, rows).max(Amount.ONE);
        return rows.times(groups.map(count -> Math.max(1 / count, largestShare(keys))));
    }

    private static double mostCombinations(List<ColumnEstimate> keys, double rows) {
        double product = 1;
        for (ColumnEstimate key : keys) {
            product *= key.isKnown()
                    ? key.groups()
                    : Math.min(key.values().listed(), key.values().domain());
        }
        return Math.min(rows, product);
    }

    public static double count(List<ColumnEstimate> keys, double rows) {
        if (keys.size() == 1) {
            return Math.min(rows, keys.get(0).groups());
        }
        Map<ColumnEstimate.Source, List<ColumnEstimate>> bySource = new LinkedHashMap<>();
        double most = 1;
        for (ColumnEstimate key : keys) {
            most = Math.max(most, key.groups());
            bySource.computeIfAbsent(key.origin().source(), source -> new ArrayList<>())
                    .add(key);
        }
        double product = 1;
        double largest = 1;
        for (List<ColumnEstimate> columns : bySource.values()) {
            double combinations = withinSource(columns, rows);
            product *= combinations;
            largest = Math.max(largest, combinations);
        }
        // Keys that all keep their values over a run of rows can make only one group of that run.
        double runs = rows / run(keys);
        double fewest = Math.max(most, Math.min(largest, runs));
        double even = Math.max(fewest, drawn(product, runs));
        return Math.min(rows, Math.max(most, even * SkewedGroups.partOfEven(keys, runs)));
    }

    /** For how many rows in a row all the keys keep their values. */
    public static double run(List<ColumnEstimate> keys) {
        double run = Double.POSITIVE_INFINITY;
        for (ColumnEstimate key : keys) {
            run = key.distinct() > 1 ? Math.min(run, key.run()) : run;
        }
        return Double.isInfinite(run) ? 1 : run;
    }

    private static double withinSource(List<ColumnEstimate> columns, double rows) {
        double product = 1;
        double guessed = 0;
        double labels = 1;
        double finestLabel = 1;
        double largest = 1;
        double sourceRows = 1;
        double days = Double.POSITIVE_INFINITY;
        for (ColumnEstimate column : columns) {
            // A day does not describe the same thing as another key does.
            boolean isGuessed =
                    column.values().basis() == DistinctValues.Basis.GUESSED && column.type() != ColumnType.DATE;
            if (isGuessed && column.distinct() > 1) {
                guessed = guessed == 0 ? column.distinct() : Math.max(guessed, column.distinct()) * PER_GUESSED_KEY;
            } else if (Hierarchies.mayBeLevel(column) && column.origin().sourceRows() < rows / 2) {
                labels *= column.groups();
                finestLabel = Math.max(finestLabel, column.groups());
            } else {
                product *= column.groups();
            }
            largest = Math.max(largest, column.groups());
            sourceRows = Math.max(sourceRows, column.origin().sourceRows());
            days = Math.min(days, column.origin().calendar().days());
        }
        product *= Math.max(1, guessed) * Hierarchies.combine(finestLabel, labels);
        return Math.max(largest, drawn(product, sourceRows / days));
    }

    /** How many of the possible combinations occur among so many rows. */
    private static double drawn(double possible, double rows) {
        return possible > 1e3 * rows ? rows : -possible * Math.expm1(-rows / possible);
    }

    /** The groups summed over the tasks, each of which has its own copy of a group that it has rows of. */
    public static Amount perTask(List<ColumnEstimate> keys, Amount groups, Flow input) {
        double tasks = input.stage.tasks() / placedApart(keys, input);
        double run = tasks < input.stage.tasks() ? 1 : run(keys);
        double rows = input.rows.likely() / run;
        double skew = SkewedGroups.partOfEven(keys, rows / tasks) / SkewedGroups.partOfEven(keys, rows);
        double likely = Math.max(groups.likely(), skew * copies(groups.likely(), rows, tasks));
        // Rows of one key may happen to lie together, and Spark splits a small input further if it has more cores.
        return new Amount(
                Math.min(Math.max(groups.low(), likely / 2), copies(groups.low(), input.rows.low() / run, tasks)),
                likely,
                copies(groups.high(), input.rows.high(), 2 * tasks),
                groups.likely() * tasks < input.rows.likely() ? 1 : input.rows.spread(),
                groups.missing() != null ? groups.missing() : input.rows.missing());
    }

    private static double copies(double groups, double rows, double tasks) {
        return groups <= 0
                ? 0
                : groups * DistinctValues.surviving(tasks, tasks * Math.max(1, rows / groups), 1 / tasks);
    }

    /** Into how many sets of tasks the keys divide the rows, because partitions, files or a shuffle have placed them. */
    private static double placedApart(List<ColumnEstimate> keys, Flow input) {
        double byRuns = 1;
        double bySlices = 1;
        double sets = 1;
        int placing = 0;
        int needed = 0;
        for (ColumnEstimate key : keys) {
            bySlices = Math.max(bySlices, Math.min(key.placement().slices(), key.groups()));
            if (key.placement().placingKeys() > 0) {
                sets *= key.groups();
                placing++;
                needed = Math.max(needed, key.placement().placingKeys());
            } else if (key.run() > 1 && key.groups() < input.rows.likely() / key.run()) {
                byRuns = Math.max(
                        byRuns, key.groups() / drawn(key.groups(), Math.max(1, input.rowsPerTask() / key.run())));
            }
        }
        return Math.min(input.stage.tasks(), Math.max(Math.max(byRuns, bySlices), placing >= needed ? sets : 1));
    }
}
