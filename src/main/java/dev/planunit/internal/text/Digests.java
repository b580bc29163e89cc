package dev.planunit.internal.text;

import java.util.HexFormat;

/** Digests of 64 bits that are the same in every JVM. They tell edits apart, and are no defence against forgery. */
public final class Digests {
    private Digests() {}

    public static long of(String text) {
        long digest = text.length();
        for (int i = 0; i < text.length(); i++) {
            digest = combine(digest, text.charAt(i));
        }
        return digest;
    }

    /** The order of the two counts. For parts whose order does not, add up their digests. */
    public static long combine(long first, long second) {
        long mixed = (first * 31 + 1) * 0x9E3779B97F4A7C15L + second;
        mixed = (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 29);
    }

    /** The last so many hexadecimal digits. */
    public static String hex(long digest, int digits) {
        return HexFormat.of().toHexDigits(digest, digits);
    }
}
