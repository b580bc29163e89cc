package dev.planunit.internal.outline;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Writes numbers for people, and reads those of format 2. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes the list or the array.
public enum Unit {
    BYTES(1024, 1024, " B", " KB", " MB", " GB", " TB", " PB", " EB"),
    COUNT(1000, 10_000, "", "K", "M", "B", "T"),
    PERCENT(1000, Double.POSITIVE_INFINITY, "%");

    /** Any number with its suffix. */
    static final Pattern NUMBER = Pattern.compile("(\\d{1,20}(?:\\.\\d{1,9})?)( [KMGTPE]?B\\b|[KMBT%]|)");

    // A chain of cross joins is estimated at more than any suffix can express.
    static final double LARGEST = 1e18;

    private final double[] scales;
    private final double firstScaled;
    private final List<String> suffixes;

    Unit(double step, double firstScaled, String... suffixes) {
        scales = DoubleStream.iterate(1, scale -> scale * step)
                .limit(suffixes.length)
                .toArray();
        this.firstScaled = firstScaled;
        this.suffixes = List.of(suffixes);
    }

    /** With at most so many digits, unless more stand before the point. */
    public String print(double value, int digits) {
        int power = power(value);
        double shown = digits(Math.min(value, LARGEST) / scales[power], power == 0 ? 0 : digits);
        return (shown == Math.rint(shown) ? Long.toString((long) shown) : Double.toString(shown)) + suffixes.get(power);
    }

    double parse(String number, String suffix) {
        OutlineParser.require(suffixes.contains(suffix), "it is in another unit");
        return Double.parseDouble(number) * scales[suffixes.indexOf(suffix)];
    }

    private int power(double value) {
        int power = 0;
        // A rounded gigabyte may fall just short of 1,024 MB.
        while (value >= firstScaled && power + 1 < suffixes.size() && value >= 1000 * scales[power]) {
            power++;
        }
        return power;
    }

    private static double digits(double value, int digits) {
        int decimals = digits - (value < 10 ? 1 : value < 100 ? 2 : 3);
        double shift = decimals <= 0 ? 1 : decimals == 1 ? 10 : 100;
        return Math.rint(value * shift) / shift;
    }
}
