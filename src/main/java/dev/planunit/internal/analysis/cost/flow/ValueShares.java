package dev.planunit.internal.analysis.cost.flow;

import dev.planunit.internal.data.MissingStatistic;
import dev.planunit.internal.data.Value;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The share of a column's rows that have certain values, without counting its nulls. */
final class ValueShares {
    private static final Amount ONE_VALUE = Amount.between(0.001, 0.1, 1);
    private static final Amount PATTERN = Amount.between(0.001, 0.15, 0.9);

    /** A value that is not listed where all others seem to be has been too rare to show in a sample. */
    private static final double RAREST_SHARE = 1e-5;

    /** Where it is not known which values are frequent, one rarely has less or more than this of its even share. */
    private static final Amount OF_EVEN_SHARE = Amount.between(0.05, 1, 100);

    /**
     * A share of the rows.
     *
     * @param ceiling if it rests on a guess, the most that it can be on any data
     */
    record Share(Amount kept, OptionalDouble ceiling) {
        static Share known(Amount kept) {
            return new Share(kept, OptionalDouble.empty());
        }

        static Share guessed(Amount kept, double ceiling) {
            return new Share(kept.min(Amount.of(ceiling)).lacking(kept.missing()), OptionalDouble.of(ceiling));
        }

        Share complement() {
            Amount rest = kept.map(share -> Math.max(RAREST_SHARE, 1 - share));
            // A value that the query leaves out is rarely in nearly all rows.
            double least = Math.max(rest.low(), OF_EVEN_SHARE.low() * rest.likely());
            return ceiling.isPresent() ? guessed(rest.withRange(least, rest.high()), 1) : known(rest);
        }
    }

    private ValueShares() {}

    /** A value outside the declared bounds counts like any other, since bounds go stale as a table grows. */
    static Share ofValues(ColumnEstimate column, List<Value> values) {
        Frequencies frequencies = column.frequencies();
        double named = frequencies.shareOfNamed(value -> isAmong(value, values));
        long namedValues = frequencies.entries().stream()
                .filter(entry -> !entry.isHidden() && isAmong(entry.value(), values))
                .count();
        double others = (double) (values.size() - namedValues);
        if (others <= 0) {
            return Share.known(closely(named));
        }
        double rest = Math.max(RAREST_SHARE, frequencies.unnamedShare());
        Share ofRest = ofUnnamedValues(column, others, rest);
        Amount kept = ofRest.kept.map(share -> Math.min(1, named + rest * share));
        return ofRest.ceiling.isPresent()
                ? Share.guessed(kept, Math.min(1, named + rest * ofRest.ceiling.getAsDouble()))
                : Share.known(kept);
    }

    /** The share that so many values have of the rows whose values the declaration does not name. */
    private static Share ofUnnamedValues(ColumnEstimate column, double count, double rest) {
        Frequencies frequencies = column.frequencies();
        if (!column.isKnown()) {
            Amount guess = ONE_VALUE.map(each -> 1 - Math.pow(1 - each, count));
            double most = frequencies.isKnown() && frequencies.hottest() > 0 ? count * frequencies.hottest() / rest : 1;
            return Share.guessed(guess.lacking(column.lacks("distinctCount")), Math.min(1, most));
        }
        long named = frequencies.entries().stream()
                .filter(entry -> !entry.isHidden())
                .count();
        double even = Math.min(1, count / Math.max(1, column.values().domain() - (double) named));
        if (!frequencies.isKnown()) {
            return Share.guessed(OF_EVEN_SHARE.times(even).lacking(column.lacks(MissingStatistic.FREQUENT)), 1);
        }

        double hidden = Math.min(1, count * frequencies.hottest(Frequencies.Entry::isHidden) / rest);
        Amount kept = roughly(even);
        return hidden <= kept.high()
                ? Share.known(kept)
                : Share.guessed(
                        kept.withRange(kept.low(), hidden).lacking(lacks(column, MissingStatistic.FREQUENT_VALUE)),
                        hidden);
    }

    /** No declaration names the results of a function. */
    private static @Nullable MissingStatistic lacks(ColumnEstimate column, String statistic) {
        return column.id() == ColumnEstimate.NO_ID ? null : column.lacks(statistic);
    }

    static boolean isAmong(Value declared, List<Value> constants) {
        return constants.stream().anyMatch(constant -> Frequencies.areSame(declared, constant));
    }

    static Share ofUnknownPattern() {
        return Share.guessed(PATTERN, 1);
    }

    /** Only the values that the declaration names can be held against a pattern. */
    static Share ofPattern(ColumnEstimate column, Predicate<Value> matches) {
        double named = column.frequencies().shareOfNamed(matches);
        double rest = column.frequencies().unnamedShare();
        Amount kept = PATTERN.map(share -> named + Math.max(RAREST_SHARE, rest) * share);
        return rest > named / 10
                ? Share.guessed(kept, Math.min(1, named + Math.max(RAREST_SHARE, rest)))
                : Share.known(kept);
    }

    /**
     * Returns the share of the rows in a part of the column's range.
     *
     * @param even that part's share of the values
     */
    static Share ofRange(ColumnEstimate column, Interval part, double even) {
        Frequencies frequencies = column.frequencies();
        double inside = frequencies.shareOfNamed(part::contains);
        double rest = frequencies.unnamedShare();
        if (column.quantiles().areKnown()) {
            // A whole number stands for all that lies between it and the one before.
            double step = column.type().isDiscrete() ? 1 - 1e-6 : 0;
            double all = column.quantiles().shareOf(column.range().startingEarlier(step));
            double share = all == 0 ? even : column.quantiles().shareOf(part.startingEarlier(step)) / all;
            return Share.known(roughly(Math.max(RAREST_SHARE, Math.min(inside + rest, Math.max(inside, share)))));
        }
        double kept = Math.max(RAREST_SHARE * even, inside + rest * even);
        boolean isEven = frequencies.equals(Frequencies.EVEN) || (column.type().isTime() && inside == 0 && rest == 1);
        if (isEven || rest < kept / 10 || even == 1) {
            return Share.known(roughly(kept));
        }
        Amount guess = OF_EVEN_SHARE.map(factor -> Math.max(RAREST_SHARE * even, inside + rest * even * factor));
        return Share.guessed(guess.lacking(lacks(column, MissingStatistic.QUANTILES)), Math.max(kept, inside + rest));
    }

    /** Statistics do not show how much the values that they leave out differ from each other. */
    static Amount roughly(double kept) {
        return Amount.between(kept * (1 + kept) / 2, kept, kept * (2 - kept));
    }

    private static Amount closely(double kept) {
        return Amount.between(kept * (0.9 + 0.1 * kept), kept, kept * (1.1 - 0.1 * kept));
    }
}
