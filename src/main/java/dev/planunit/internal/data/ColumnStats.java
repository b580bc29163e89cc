package dev.planunit.internal.data;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What is known of the values of one column, in a declaration, an export, a pruned scan or a dry run's output. */
public record ColumnStats(Map<Statistic, Double> figures, Optional<Bounds> bounds, Distribution distribution) {
    public static final ColumnStats NONE = new ColumnStats(Map.of(), Optional.empty());

    public ColumnStats(Map<Statistic, Double> figures, Optional<Bounds> bounds) {
        this(figures, bounds, Distribution.UNKNOWN);
    }

    public ColumnStats with(Statistic statistic, double figure) {
        return changed(all -> all.put(statistic, figure));
    }

    public ColumnStats without(Statistic statistic) {
        return changed(all -> all.remove(statistic));
    }

    public ColumnStats withBounds(Optional<Bounds> other) {
        return new ColumnStats(figures, other, distribution);
    }

    public ColumnStats with(Distribution other) {
        return new ColumnStats(figures, bounds, other);
    }

    /** These statistics, and the other's where these have none. */
    public ColumnStats orElse(ColumnStats other) {
        return changed(all -> other.figures.forEach(all::putIfAbsent))
                .withBounds(bounds.or(other::bounds))
                .with(distribution.orElse(other.distribution));
    }

    private ColumnStats changed(Consumer<Map<Statistic, Double>> change) {
        Map<Statistic, Double> all = new EnumMap<>(Statistic.class);
        all.putAll(figures);
        change.accept(all);
        return new ColumnStats(Collections.unmodifiableMap(all), bounds, distribution);
    }

    public boolean has(Statistic statistic) {
        return figures.containsKey(statistic);
    }

    public double get(Statistic statistic, double otherwise) {
        return figures.getOrDefault(statistic, otherwise);
    }

    public Optional<Long> count(Statistic statistic) {
        return Optional.ofNullable(figures.get(statistic)).map(Math::round);
    }

    /** The least value as {@link Value#number} gives it. Without bounds it is not a number. */
    public double min() {
        return bounds.map(range -> range.min().number()).orElse(Double.NaN);
    }

    public double max() {
        return bounds.map(range -> range.max().number()).orElse(Double.NaN);
    }

    public boolean isEmpty() {
        return equals(NONE);
    }
}
