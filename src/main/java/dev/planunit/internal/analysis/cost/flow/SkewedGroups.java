package dev.planunit.internal.analysis.cost.flow;

import java.util.ArrayList;
import java.util.List;

/** Rows with frequent keys fall into fewer groups than rows whose keys are evenly spread. */
final class SkewedGroups {
    /** Values whose shares differ by less than this factor are counted together, which keeps the classes few. */
    private static final double SIMILAR = 2;

    private static final int MOST_CLASSES = 2000;

    /** So many values, each of which has this share of the rows. */
    private record ValueClass(double count, double share) {}

    private SkewedGroups() {}

    /** Returns the groups among so many rows, as a part of those that evenly spread keys would make. */
    static double partOfEven(List<ColumnEstimate> keys, double rows) {
        if (keys.stream().noneMatch(SkewedGroups::isSkewed) || rows < 1) {
            return 1;
        }
        List<ValueClass> combinations = List.of(new ValueClass(1, 1));
        double all = 1;
        for (ColumnEstimate key : keys) {
            boolean isFollowed = isSkewed(key) && combinations.size() < MOST_CLASSES;
            double groups = Math.max(1, key.groups());
            combinations =
                    combine(combinations, isFollowed ? classes(key) : List.of(new ValueClass(groups, 1 / groups)));
            all *= groups;
        }
        double groups = combinations.stream()
                .mapToDouble(values -> values.count * -Math.expm1(-rows * values.share))
                .sum();
        double part = groups / (all * -Math.expm1(-rows / all));
        return part < 1 ? part : 1;
    }

    static boolean isSkewed(ColumnEstimate key) {
        return key.isKnown() && key.largestGroupShare() > SIMILAR / key.groups();
    }

    private static List<ValueClass> combine(List<ValueClass> first, List<ValueClass> second) {
        List<ValueClass> combined = new ArrayList<>();
        for (ValueClass one : first) {
            second.forEach(other -> combined.add(new ValueClass(one.count * other.count, one.share * other.share)));
        }
        return combined;
    }

    /** After the listed values the shares are taken to fall by Zipf's law, until the others can be equally frequent. */
    private static List<ValueClass> classes(ColumnEstimate key) {
        double present = 1 - key.nulls().share();
        List<ValueClass> classes =
                new ArrayList<>(List.of(new ValueClass(1, key.nulls().share())));
        double share = Double.POSITIVE_INFINITY;
        for (Frequencies.Entry entry : key.frequencies().entries()) {
            add(classes, present * entry.share());
            share = Math.min(share, present * entry.share());
        }
        double counted = key.frequencies().entries().size();
        double rest = present * (1 - key.frequencies().shareOf(entry -> true));
        while (counted > 1 && 2 * counted < key.distinct()) {
            double mass = counted * share * Math.log(2);
            if (mass >= rest || mass / counted < rest / (key.distinct() - counted)) {
                break;
            }
            classes.add(new ValueClass(counted, mass / counted));
            rest -= mass;
            counted *= 2;
            share /= 2;
        }
        double others = Math.max(1, key.distinct() - counted);
        classes.add(new ValueClass(others, rest / others));
        return classes;
    }

    private static void add(List<ValueClass> classes, double share) {
        ValueClass last = classes.get(classes.size() - 1);
        if (share * SIMILAR > last.share && share < last.share * SIMILAR) {
            double count = last.count + 1;
            classes.set(classes.size() - 1, new ValueClass(count, (last.count * last.share + share) / count));
        } else {
            classes.add(new ValueClass(1, share));
        }
    }
}
