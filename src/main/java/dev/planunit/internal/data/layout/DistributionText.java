package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution.Frequent;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes a column's frequent values, {@code paid=91%, ?=5%}, and its quantiles, {@code 0.1, 2.4, 240}. */
final class DistributionText {
    private static final String HIDDEN = "?";
    private static final int MOST_ENTRIES = 1000;

    /** Shares that were rounded by hand may add up to a little more than all rows. */
    private static final double MOST_SHARES = 1.02;

    private static final Pattern ENTRY = Pattern.compile(
            "(?:" + PartitionValues.QUOTED
                    + "|(?<bare>[^,\"=]*+))=\\s*+(?<percent>\\d{0,9}\\.?\\d{1,20})\\s*+%\\s*+(?<comma>,|\\z)",
            Pattern.UNICODE_CHARACTER_CLASS);

    private DistributionText() {}

    /** Reads frequent values, and holds them against the column's other statistics. */
    static List<Frequent> frequent(String text, SqlType type, ColumnStats column, Optional<Long> rows) {
        if (!type.isDeclarable()) {
            throw new BadDeclaration("only numbers, strings, dates, timestamps and booleans can have frequent values");
        }
        List<Frequent> entries = entries(text, type);
        if (entries.size() > column.get(Statistic.DISTINCT_COUNT, MOST_ENTRIES)) {
            throw new BadDeclaration("there are more values than the column's distinctCount of "
                    + Words.number(column.count(Statistic.DISTINCT_COUNT).orElseThrow()));
        }
        double nulls = rows.map(all -> column.get(Statistic.NULL_COUNT, 0) / Math.max(1, all))
                .orElse(0.0);
        double shares = entries.stream().mapToDouble(Frequent::share).sum();
        if (shares + nulls > MOST_SHARES) {
            throw new BadDeclaration("the shares add up to " + Math.round(100 * (shares + nulls)) + "% of the rows"
                    + (nulls > 0 ? ", with the " + Math.round(100 * nulls) + "% that nullCount says are null" : ""));
        }
        double scale = Math.min(1, Math.max(0, 1 - nulls) / shares);
        return entries.stream()
                .map(entry -> new Frequent(entry.value(), entry.share() * scale))
                .toList();
    }

    private static List<Frequent> entries(String text, SqlType type) {
        List<Frequent> entries = new ArrayList<>();
        Set<Value> listed = new TreeSet<>();
        Matcher entry = ENTRY.matcher(text);
        int at = 0;
        do {
            if (!entry.region(at, text.length()).lookingAt()) {
                throw new BadDeclaration(
                        "'" + Words.abbreviate(text.substring(at).strip(), 40)
                                + "' is not a value with its share of the rows: write a list as paid=91%, \"a, b\"=0.5%");
            }
            Optional<Value> value = value(entry, type);
            double share =
                    new BigDecimal(entry.group("percent")).movePointLeft(2).doubleValue();
            if (value.isPresent() && !listed.add(value.get())) {
                throw new BadDeclaration("the value '" + value.get() + "' is there twice");
            } else if (share == 0) {
                throw new BadDeclaration("a share is 0%: leave out a value that no row has");
            }
            entries.add(new Frequent(value, share));
            requireWithinLimit(entries.size());
            at = entry.end();
        } while (!entry.group("comma").isEmpty());
        return entries;
    }

    /** Returns nothing for a hidden value. */
    private static Optional<Value> value(Matcher entry, SqlType type) {
        String text = PartitionValues.textOf(entry);
        if (entry.group("bare") == null) {
            return Optional.of(Values.parse(text, type));
        } else if (text.equalsIgnoreCase("null")) {
            throw new BadDeclaration("NULL is not a value: give nullCount in '" + Sizing.COLUMN + "<column>'");
        } else if (text.isEmpty() || PartitionValues.needsQuotes(text)) {
            throw new BadDeclaration(
                    "'" + Words.abbreviate(text, 40) + "' is not a value. If it is one, put it in double quotes");
        }
        return text.equals(HIDDEN) ? Optional.empty() : Optional.of(Values.parse(text, type));
    }

    static List<Value> quantiles(String text, SqlType type) {
        if (!type.isRange()) {
            throw new BadDeclaration("only numbers, dates and timestamps can have quantiles");
        }
        List<Value> quantiles = new ArrayList<>();
        PartitionValues.forEachItem(text, item -> {
            quantiles.add(Values.parse(PartitionValues.textOf(item), type));
            requireWithinLimit(quantiles.size() - 1);
        });
        if (quantiles.size() < 2) {
            throw new BadDeclaration("there must be at least two values, the least and the greatest");
        }
        for (int i = 1; i < quantiles.size(); i++) {
            if (quantiles.get(i).compareTo(quantiles.get(i - 1)) < 0) {
                throw new BadDeclaration(quantiles.get(i) + " comes after " + quantiles.get(i - 1)
                        + ": write the values from the least to the greatest");
            }
        }
        return List.copyOf(quantiles);
    }

    private static void requireWithinLimit(int entries) {
        if (entries > MOST_ENTRIES) {
            throw new BadDeclaration("the list is over the limit of " + Words.count(MOST_ENTRIES, "value"));
        }
    }

    static String format(List<Frequent> frequent, Function<Value, String> spelling) {
        return frequent.stream()
                .map(entry -> entry.value().map(value -> spell(value, spelling)).orElse(HIDDEN) + "="
                        + StatisticsText.fraction(100 * entry.share()) + "%")
                .collect(joining(", "));
    }

    private static String spell(Value value, Function<Value, String> spelling) {
        String text = value.toString();
        boolean isAmbiguous = text.isEmpty() || text.equals(HIDDEN) || text.contains("=");
        return isAmbiguous || PartitionValues.needsQuotes(text) ? ValueList.quoted(text) : spelling.apply(value);
    }
}
