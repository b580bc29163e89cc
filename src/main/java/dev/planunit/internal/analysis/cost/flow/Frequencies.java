package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values that many of a column's rows have. The other values share the remaining rows evenly. All shares are of the
 * rows that are not null, so they hold whatever becomes of the nulls.
 *
 * @param isKnown false if only a guess says that there are no further frequent values
 */
public record Frequencies(List<Entry> entries, boolean isKnown) {
    static final Frequencies EVEN = new Frequencies(List.of(), true);
    static final Frequencies UNKNOWN = new Frequencies(List.of(), false);

    /** Only so many of the hottest values are followed through a join or a union, where each meets every other. */
    private static final int MOST_FOLLOWED = 100;

    /**
     * One frequent value.
     *
     * @param value a hidden one is named by its rank, so that a join pairs the hottest keys of its two sides
     * @param replacesNull whether the query has put it in the place of null
     */
    public record Entry(Value value, double share, boolean replacesNull) {
        public Entry {
            Plausibility.require(share >= 0, "share of a value", share);
        }

        boolean isHidden() {
            return value instanceof Value.Opaque opaque && opaque.sql().startsWith("?");
        }

        Entry withShare(double newShare) {
            return new Entry(value, newShare, replacesNull);
        }
    }

    static Frequencies of(List<Distribution.Frequent> declared, double nullShare) {
        double listed =
                declared.stream().mapToDouble(Distribution.Frequent::share).sum();
        // Rounded shares may add up to a little more than all rows.
        double all = Math.max(1 - nullShare, Math.max(listed, Double.MIN_NORMAL));
        List<Entry> entries = new ArrayList<>();
        int hidden = 0;
        for (Distribution.Frequent frequent : declared.stream()
                .sorted(Comparator.comparingDouble(Distribution.Frequent::share).reversed())
                .toList()) {
            Value value = frequent.value().isPresent() ? frequent.value().get() : hiddenValue(hidden++);
            entries.add(new Entry(value, frequent.share() / all, false));
        }
        return new Frequencies(entries, true);
    }

    static Frequencies only(Value value) {
        return new Frequencies(List.of(new Entry(value, 1, false)), true);
    }

    /** Spark casts a constant to the column's type, but the two may be spelled differently, as 0 and 0.00 are. */
    static boolean areSame(Value one, Value other) {
        double first = one.number();
        double second = other.number();
        return Double.isNaN(first + second) ? one.toString().equals(other.toString()) : first == second;
    }

    static Value hiddenValue(int rank) {
        return new Value.Opaque("?" + rank);
    }

    /** The share of the most frequent value; 0 if none stands out. */
    public double hottest() {
        return hottest(entry -> true);
    }

    double hottest(Predicate<Entry> wanted) {
        double most = 0;
        for (Entry entry : entries) {
            most = wanted.test(entry) ? Math.max(most, entry.share) : most;
        }
        return most;
    }

    /** The share of so many of the most frequent values together. */
    double shareOfHottest(double values) {
        return -entries.stream()
                .mapToDouble(entry -> -entry.share)
                .sorted()
                .limit((long) Math.ceil(values))
                .sum();
    }

    double shareOf(Predicate<Entry> wanted) {
        double sum = 0;
        for (Entry entry : entries) {
            sum += wanted.test(entry) ? entry.share : 0;
        }
        return Math.min(1, sum);
    }

    /** The share of the rows whose values are listed, not hidden, and pass the test. */
    double shareOfNamed(Predicate<Value> test) {
        return shareOf(entry -> !entry.isHidden() && test.test(entry.value));
    }

    /** The share of the rows whose values are hidden or not listed. */
    double unnamedShare() {
        return 1 - shareOfNamed(value -> true);
    }

    /** The share of each of the values that are not listed, in a column with so many values. */
    double shareOfAnother(double values) {
        return (1 - shareOf(entry -> true)) / Math.max(1, values - entries.size());
    }

    @Nullable
    Entry find(Value value) {
        for (Entry entry : entries) {
            if (areSame(entry.value, value)) {
                return entry;
            }
        }
        return null;
    }

    /** The frequencies among the rows that pass a test, which are this share of all. Hidden values pass as others do. */
    Frequencies where(Predicate<Value> test, double kept) {
        if (entries.isEmpty() || kept <= 0) {
            return this;
        }
        double unnamedKept = Math.max(0, kept - shareOfNamed(test)) / Math.max(Double.MIN_NORMAL, unnamedShare());
        List<Entry> left = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.isHidden() || test.test(entry.value)) {
                left.add(entry.withShare(Math.min(1, entry.share * (entry.isHidden() ? unnamedKept : 1) / kept)));
            }
        }
        return new Frequencies(left, isKnown);
    }

    /** The frequencies once the other's rows are added, which then make up this share of all. */
    Frequencies mixedWith(Frequencies other, double othersShare) {
        List<Entry> mixed = new ArrayList<>();
        for (Entry entry : entries) {
            if (other.find(entry.value) == null) {
                mixed.add(entry.withShare(entry.share * (1 - othersShare)));
            }
        }
        for (Entry entry : other.entries) {
            Entry own = find(entry.value);
            mixed.add(entry.withShare(entry.share * othersShare + (own == null ? 0 : own.share * (1 - othersShare))));
        }
        return new Frequencies(mixed, isKnown && other.isKnown).hottestOnly();
    }

    private Frequencies hottestOnly() {
        if (entries.size() <= MOST_FOLLOWED) {
            return this;
        }
        return new Frequencies(
                entries.stream()
                        .sorted(Comparator.comparingDouble(Entry::share).reversed())
                        .limit(MOST_FOLLOWED)
                        .toList(),
                isKnown);
    }

    /** The frequencies once this value replaces the nulls, which then makes up this share of the rows. */
    Frequencies withStandIn(Value value, double share) {
        return share == 0 ? this : mixedWith(new Frequencies(List.of(new Entry(value, 1, true)), true), share);
    }

    /** The frequencies of a function's results, where the function is not known. Equal arguments give equal results. */
    Frequencies hidden() {
        List<Entry> ranked = new ArrayList<>(entries);
        ranked.sort(Comparator.comparingDouble(Entry::share).reversed());
        for (int rank = 0; rank < ranked.size(); rank++) {
            ranked.set(rank, new Entry(hiddenValue(rank), ranked.get(rank).share, ranked.get(rank).replacesNull));
        }
        return entries.isEmpty() ? this : new Frequencies(ranked, isKnown);
    }

    /** The same for several arguments, whose hottest values are taken to meet by chance. */
    static Frequencies ofFunction(List<Frequencies> arguments) {
        if (arguments.size() == 1) {
            return arguments.get(0).hidden();
        }
        double share = 1;
        boolean replacesNull = true;
        boolean isKnown = true;
        for (Frequencies argument : arguments) {
            share *= argument.hottest();
            replacesNull &= argument.hottest(Entry::replacesNull) == argument.hottest();
            isKnown &= argument.isKnown;
        }
        return new Frequencies(
                share == 0 ? List.of() : List.of(new Entry(hiddenValue(0), share, replacesNull)), isKnown);
    }

    /** The frequencies of the results of a function on texts. */
    Frequencies mapTexts(UnaryOperator<String> function) {
        Frequencies mapped = new Frequencies(new ArrayList<>(), isKnown);
        for (Entry entry : entries) {
            Value value =
                    entry.value instanceof Value.Text text ? new Value.Text(function.apply(text.text())) : entry.value;
            Entry same = mapped.find(value);
            mapped.entries.remove(same);
            mapped.entries.add(new Entry(value, entry.share + (same == null ? 0 : same.share), entry.replacesNull));
        }
        return mapped;
    }

    /**
     * Returns the pairs of a row of each column that have the same value. Their shares are of all pairs, and the last
     * entry stands for the values that neither column lists.
     *
     * @param values how many the two columns have together
     */
    private List<Entry> pairs(Frequencies other, double values) {
        double ownUnlisted = shareOfAnother(values);
        double otherUnlisted = other.shareOfAnother(values);
        List<Entry> pairs = new ArrayList<>();
        for (Entry entry : entries) {
            Entry partner = other.find(entry.value);
            pairs.add(entry.withShare(entry.share * (partner == null ? otherUnlisted : partner.share)));
        }
        for (Entry entry : other.entries) {
            if (find(entry.value) == null) {
                pairs.add(entry.withShare(entry.share * ownUnlisted));
            }
        }
        double unlisted = Math.max(0, values - pairs.size()) * ownUnlisted * otherUnlisted;
        pairs.add(new Entry(hiddenValue(pairs.size()), unlisted, false));
        return pairs;
    }

    /** The chance that a row of this column and one of the other have the same value. */
    double matchChance(Frequencies other, double values) {
        if (entries.isEmpty() || other.entries.isEmpty()) {
            return 1 / values;
        }
        return hottestOnly().pairs(other.hottestOnly(), values).stream()
                .mapToDouble(Entry::share)
                .sum();
    }

    /** The frequencies among the pairs of rows that a join on the two columns makes. */
    Frequencies joinedTo(Frequencies other, double values) {
        if (entries.isEmpty() && other.entries.isEmpty()) {
            return isKnown ? other : this;
        }
        List<Entry> pairs = hottestOnly().pairs(other.hottestOnly(), values);
        double all = Math.max(
                Double.MIN_NORMAL, pairs.stream().mapToDouble(Entry::share).sum());
        return new Frequencies(
                pairs.subList(0, pairs.size() - 1).stream()
                        .map(entry -> entry.withShare(entry.share / all))
                        .toList(),
                isKnown && other.isKnown);
    }
}
