package dev.planunit.internal.spark.table.export;

import static java.util.Comparator.comparing;

import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.Distribution.Frequent;
import dev.planunit.internal.data.HarmlessValues;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Works out a column's statistics from the splits that were read. */
final class SampledColumn {
    /** A value with fewer rows in the sample may be one person's, and its share would be far off. */
    private static final int FEWEST_ROWS = 20;

    private static final int MOST_FREQUENT_VALUES = 30;
    private static final int INTERVALS = 20;

    /** Shares are rounded down, so that they never add up to more than all rows. */
    private static final MathContext SHARE_DIGITS = new MathContext(4, RoundingMode.DOWN);

    private final String name;
    private final SqlType type;
    private final List<SplitColumn> splits;
    private final double shareRead;
    private final double values;
    private final Map<Long, Sampled> byHash = new LinkedHashMap<>();

    /** One distinct value of the sample. */
    private static final class Sampled {
        /** Empty if a declaration cannot spell it, or it is too long to show. */
        final Optional<Value> value;

        final BitSet splits = new BitSet();
        int rows;

        /** Its share of the rows that are not null. */
        double share;

        Sampled(Optional<Value> value) {
            this.value = value;
        }
    }

    /** @param shareRead the part of the table's rows that the splits hold */
    SampledColumn(StructField field, List<SplitColumn> splits, double shareRead, ZoneId zone) {
        name = field.name();
        type = SqlType.of(field.dataType().typeName());
        this.splits = splits;
        this.shareRead = shareRead;
        values = sum(split -> split.values);
        for (int position = 0; position < splits.size(); position++) {
            SplitColumn split = splits.get(position);
            for (int row = 0; row < split.sampled(); row++) {
                String text = split.texts[row];
                Sampled sampled = byHash.computeIfAbsent(split.hashes[row], hash -> new Sampled(value(text, zone)));
                sampled.splits.set(position);
                sampled.rows++;
                sampled.share += split.values / values / split.sampled();
            }
        }
    }

    /** Spark's rows count a date in days since 1970, and a timestamp in microseconds. */
    private Optional<Value> value(@Nullable String text, ZoneId zone) {
        if (text == null || !type.isTime()) {
            return Optional.ofNullable(text).flatMap(known -> Values.tryParse(known, type));
        }
        Instant instant = Instant.EPOCH.plus(Long.parseLong(text), type.isDate() ? ChronoUnit.DAYS : ChronoUnit.MICROS);
        ZoneId clock = type.is(SqlType.Kind.TIMESTAMP) ? zone : ZoneOffset.UTC;
        return Optional.of(new Value.Time(LocalDateTime.ofInstant(instant, clock), type.isDate()));
    }

    private double sum(ToLongFunction<SplitColumn> figure) {
        return (double) splits.stream().mapToLong(figure).sum();
    }

    /** Returns what is known from the metadata, and the sample's figures where that has none. */
    ColumnStats complete(ColumnStats known, long rows) {
        ColumnStats found = ColumnStats.NONE.with(Statistic.NULL_COUNT, rows * (1 - values / sum(split -> split.rows)));
        if (values > 0 && (type.isText() || type.isNested() || type.is(SqlType.Kind.BINARY))) {
            found = found.with(Statistic.AVERAGE_LENGTH, Math.max(1, sum(split -> split.bytes) / values));
        }
        if (values > 0 && type.is(SqlType.Kind.ARRAY, SqlType.Kind.MAP)) {
            found = found.with(Statistic.AVERAGE_ELEMENTS, sum(split -> split.elements) / values);
        }
        if (TableSample.isCounted(type)) {
            found = found.with(Statistic.DISTINCT_COUNT, Math.rint(distinct(known)));
        }
        ColumnStats all = known.orElse(found);
        return type.isDeclarable() && values > 0 ? all.with(distribution(all, rows)) : all;
    }

    private double distinct(ColumnStats known) {
        double allValues = values / shareRead;
        double estimate = DistinctCounts.estimate(
                splits.stream().map(split -> split.leastHashes).toList(), shareRead);
        if (estimate > 0.9 * allValues && byHash.size() == sum(SplitColumn::sampled)) {
            return allValues;
        } else if (type.isInteger() || type.isDate()) {
            List<Sampled> sorted = sorted();
            double range = known.bounds().isPresent() || sorted.isEmpty()
                    ? known.max() - known.min()
                    : number(sorted.get(sorted.size() - 1)) - number(sorted.get(0));
            // A sample may miss the ends of the range, which only matters if unread splits were allowed for.
            boolean limits = known.bounds().isPresent() || (shareRead < 1 && !sorted.isEmpty());
            estimate = limits ? Math.min(estimate, range + 1) : estimate;
        }
        return Math.max(byHash.size(), Math.min(estimate, allValues));
    }

    private Distribution distribution(ColumnStats figures, long rows) {
        double distinct = figures.get(Statistic.DISTINCT_COUNT, 0);
        double notNull = 1 - figures.get(Statistic.NULL_COUNT, 0) / Math.max(1, rows);
        boolean areCategories = ShownValues.areCategories(
                name,
                byHash.values().stream().map(sampled -> sampled.value).toList(),
                Math.max(distinct, byHash.size()));
        List<Frequent> frequent = new ArrayList<>();
        List<Value> hidden = new ArrayList<>();
        for (Sampled sampled : notNull > 0 ? frequent(distinct) : List.<Sampled>of()) {
            Optional<Value> shown = sampled.value.filter(value -> areCategories || ShownValues.isStandIn(value));
            frequent.add(new Frequent(shown, rounded(sampled.share * notNull)));

            sampled.value.filter(value -> shown.isEmpty()).ifPresent(hidden::add);
        }
        if (frequent.isEmpty() && distinct > 1 && distinct < notNull * rows / 2) {
            frequent.add(new Frequent(Optional.empty(), rounded(notNull * hottestShare(distinct))));
        }
        boolean listsAll = hidden.isEmpty() && frequent.size() == byHash.size();
        return new Distribution(frequent, listsAll ? List.of() : quantiles(hidden));
    }

    private static double rounded(double share) {
        // Adding up the rows' shares leaves an error in the last digits, which must not be rounded down.
        return new BigDecimal(share, new MathContext(9)).round(SHARE_DIGITS).doubleValue();
    }

    /** Where no value stands out, the hottest one's share tells the estimate that none does. */
    private double hottestShare(double distinct) {
        return byHash.values().stream().mapToDouble(this::leastShare).reduce(1 / distinct, Math::max);
    }

    /** Picks as PostgreSQL does: all of a few values, or else those that are clearly more frequent than the average. */
    private List<Sampled> frequent(double distinct) {
        double average = distinct <= MOST_FREQUENT_VALUES ? 0 : 1 / distinct;
        return byHash.values().stream()
                .filter(sampled -> sampled.rows >= FEWEST_ROWS && leastShare(sampled) > average)
                .filter(sampled -> sampled.value.isPresent() || type.isText())
                .sorted(comparing(sampled -> -sampled.share))
                .limit((long) Math.min(distinct, MOST_FREQUENT_VALUES))
                .toList();
    }

    /** A value that fills a few splits, as a day does, may be absent from all that were not read. */
    private double leastShare(Sampled sampled) {
        double error = Math.sqrt(1.0 / sampled.rows + (1 - shareRead) / sampled.splits.cardinality());
        return sampled.share * (1 - 2 * error);
    }

    /** Returns none if they would give away a hidden value, or the rows of a small table. */
    private List<Value> quantiles(List<Value> hidden) {
        List<Sampled> sorted = type.isRange() && !ShownValues.isPrivate(name) ? sorted() : List.of();
        if (sorted.size() < 2
                || sorted.stream().mapToInt(sampled -> sampled.rows).sum() < FEWEST_ROWS * INTERVALS) {
            return List.of();
        }
        double all = sorted.stream().mapToDouble(sampled -> sampled.share).sum();
        List<Value> exact = new ArrayList<>();
        double below = 0;
        for (Sampled sampled : sorted) {
            below += sampled.share;
            while (exact.size() < INTERVALS && below > all * exact.size() / INTERVALS) {
                exact.add(sampled.value.orElseThrow());
            }
        }
        exact.add(sorted.get(sorted.size() - 1).value.orElseThrow());
        boolean givesOneAway = exact.subList(1, INTERVALS).stream()
                .anyMatch(value -> hidden.contains(value) && !HarmlessValues.isHarmless(value.toString()));
        return givesOneAway ? List.of() : ShownValues.rounded(exact, type);
    }

    private List<Sampled> sorted() {
        return byHash.values().stream()
                .filter(sampled -> sampled.value.isPresent())
                .sorted(comparing(sampled -> sampled.value.orElseThrow()))
                .toList();
    }

    private static double number(Sampled sampled) {
        return sampled.value.orElseThrow().number();
    }
}
