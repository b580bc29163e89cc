package dev.planunit.internal.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte sizes in Spark's units, where 1 KB is 1024 bytes. */
public final class Sizes {
    private static final String PREFIXES = "KMGTPE";
    private static final Pattern SIZE = Pattern.compile(
            "(\\d{1,3}(?:,\\d{3})+|\\d[\\d_]*)(\\.\\d+)?\\s*(?:([KMGTPE])(?:i?B)?|B|bytes?)?",
            Pattern.CASE_INSENSITIVE);

    private Sizes() {}

    /** Reads {@code 2 TB}, {@code 1.5GiB}, {@code 10m} or a number of bytes. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text
                    + "' is not a size: write a number and one of B, KB, MB, GB, TB or PB, such as '1.5 TB'");
        }
        String number = size.group(1).replaceAll("[,_]", "") + (size.group(2) == null ? "" : size.group(2));
        int power = size.group(3) == null ? 0 : PREFIXES.indexOf(size.group(3).toUpperCase(Locale.ROOT)) + 1;
        BigDecimal bytes = new BigDecimal(number).multiply(BigDecimal.valueOf(1L << (10 * power)));
        if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is too large: a size must be under 8 EB");
        }
        return bytes.setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    /** Writes about three significant digits: {@code 740 B}, {@code 9.54 MB}, {@code 14 GB}. */
    public static String format(long bytes) {
        int power = bytes < 1024 ? 0 : (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        if (power == 0) {
            return bytes + " B";
        }
        double value = (double) bytes / (1L << (10 * power));
        int decimals = value < 10 ? 2 : value < 100 ? 1 : 0;
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
        return rounded.stripTrailingZeros().toPlainString() + " " + PREFIXES.charAt(power - 1) + "B";
    }
}
