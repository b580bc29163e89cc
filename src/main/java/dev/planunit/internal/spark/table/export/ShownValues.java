package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.HarmlessValues;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.text.Secrets;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides what an export may show of the values in a sample. */
final class ShownValues {
    /** Up to this many values of a few characters are codes, such as those of countries. */
    private static final int MOST_CODES = 300;

    private static final int LONGEST_CODE = 3;

    /** Words, with too few digits to be an address, an account or a random key. */
    private static final Pattern LABEL = Pattern.compile("(?!(?:.*\\d){5})[\\p{L}\\p{M}\\d _+&'()/,<=>-]*");

    /** The columns that name or reach a person, however few people there are. */
    private static final Pattern PERSONAL_COLUMN =
            Pattern.compile("(?i)(?:^|first|last|full|sur|user|customer|employee)_?name$"
                    + "|^user$|login|mail$|phone$|address$|birth|salary|(?:^|_)(?:pin|ssn|dob|by)$");

    /** What tables hold in place of a missing value. */
    private static final Pattern STAND_IN = Pattern.compile(
            "(?i) *(?:|[-?]|(?:0|-1)(?:\\.0+)?|0E-\\d+|unknown|none|null|n/?a"
                    + "|undefined|anonymous|guest|(?:0001|1900|1970)-01-01(?: 00:00:00)?|[29]999-12-31(?: [\\d:.]+)?) *");

    /** Rounding moves a quantile by a small part of its distance to the next. */
    private static final int STEPS_BETWEEN_QUANTILES = 5;

    private ShownValues() {}

    static boolean isPrivate(String column) {
        return Secrets.isSecretName(column) || PERSONAL_COLUMN.matcher(column).find();
    }

    static boolean isStandIn(Value value) {
        return STAND_IN.matcher(value.toString()).matches();
    }

    /**
     * Whether the column holds categories that queries name, such as states or regions. One value that looks private
     * tells what the others are.
     *
     * @param values those in the sample, each empty if it is too long to show
     */
    static boolean areCategories(String column, List<Optional<Value>> values, double distinct) {
        if (isPrivate(column) || distinct > MOST_CODES) {
            return false;
        }
        int longest = distinct > ExportedPartitions.MOST_CATEGORIES ? LONGEST_CODE : Integer.MAX_VALUE;
        return values.stream()
                .allMatch(value -> value.filter(known -> isStandIn(known) || isLabel(known.toString(), longest))
                        .isPresent());
    }

    private static boolean isLabel(String text, int longest) {
        boolean isHarmless = HarmlessValues.isHarmless(text) && !text.contains(":");
        return text.length() <= longest
                && (isHarmless || LABEL.matcher(text).matches())
                && Secrets.redact(text).equals(text);
    }

    /** Rounds all quantiles but the first and the last, which are rounded as bounds are. */
    static List<Value> rounded(List<Value> quantiles, SqlType type) {
        List<Value> rounded = new ArrayList<>(quantiles);
        for (int i = 1; i < quantiles.size() - 1; i++) {
            Value exact = quantiles.get(i);
            double step = quantiles.stream()
                            .mapToDouble(other -> Math.abs(other.number() - exact.number()))
                            .filter(distance -> distance > 0 && Double.isFinite(distance))
                            .min()
                            .orElse(1)
                    / STEPS_BETWEEN_QUANTILES;
            rounded.set(i, rounded(exact, step, type));
        }
        return rounded;
    }

    private static Value rounded(Value exact, double step, SqlType type) {
        if (exact instanceof Value.Time time) {
            ChronoUnit unit = step >= 1.0 / 24 ? ChronoUnit.HOURS : ChronoUnit.MINUTES;
            return new Value.Time(time.at().truncatedTo(unit), time.isDate() || step >= 1);
        }
        BigDecimal amount = ((Value.Numeric) exact).amount();
        int decimals = Math.min(amount.scale(), (int) -Math.floor(Math.log10(step)));
        return Values.tryParse(amount.setScale(decimals, RoundingMode.HALF_UP).toPlainString(), type)
                .orElse(exact);
    }
}
