package dev.planunit.internal.text;

import com.github.difflib.DiffUtils;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Numbers, plurals and lists as messages write them. */
public final class Words {
    private static final int LONGEST_LIST = 12;

    private Words() {}

    /** {@code 1,095}, in every locale. */
    public static String number(long value) {
        // Formatting is slow, and most numbers need none.
        return value > -1000 && value < 1000 ? Long.toString(value) : String.format(Locale.ROOT, "%,d", value);
    }

    /** {@code 1 shuffle}, {@code 2 shuffles}. */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** {@code a, b and c}; a long list ends in {@code and 40 more}. */
    public static String list(Collection<?> items) {
        return list(items, LONGEST_LIST);
    }

    /** The same with at most so many items before the {@code and}. */
    public static String list(Collection<?> items, int most) {
        List<String> words = items.stream().map(String::valueOf).toList();
        if (words.size() < 2) {
            return words.isEmpty() ? "none" : words.get(0);
        }
        int shown = Math.min(words.size() - 1, most);
        String last = shown == words.size() - 1 ? "and " + words.get(shown) : andMore(words.size() - shown);
        return String.join(", ", words.subList(0, shown)) + " " + last;
    }

    /** The lines, or so many of them and a last one that counts the rest. */
    public static List<String> shortened(List<String> lines, int most) {
        if (lines.size() <= most + 1) {
            return List.copyOf(lines);
        }
        return Stream.concat(lines.stream().limit(most), Stream.of(andMore(lines.size() - most)))
                .toList();
    }

    private static String andMore(int count) {
        return "and " + number(count) + " more";
    }

    /** The text cut to at most {@code width} characters, ending in {@code ...} if it was cut. */
    public static String abbreviate(String text, int width) {
        return text.length() <= width ? text : text.substring(0, width - 3) + "...";
    }

    /** How many items must be removed and added to turn one list into the other. */
    public static <T> int distance(List<T> one, List<T> other) {
        return DiffUtils.diff(one, other).getDeltas().stream()
                .mapToInt(delta -> delta.getSource().size() + delta.getTarget().size())
                .sum();
    }

    /** Whether at most one letter was replaced or moved, or two were added or left out. */
    public static boolean isNearMiss(String word, String other) {
        return distance(word.chars().boxed().toList(), other.chars().boxed().toList()) <= 2;
    }

    /** {@code (3 times)} after a space, or nothing for once. */
    public static String times(long count) {
        return count > 1 ? " (" + number(count) + " times)" : "";
    }

    /** Refuses a setting that is not one of the known ones. */
    public static void requireKnownSetting(String key, List<String> known) {
        if (!known.contains(key)) {
            throw new IllegalArgumentException("Unknown setting '" + key + "'. The settings are " + list(known) + ".");
        }
    }

    /** The argument itself. Misuse is an ordinary exception, so that soft assertions do not collect it. */
    public static String requireText(String value, String what) {
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException("The " + what + " must not be " + (value == null ? "null" : "blank"));
        }
        return value;
    }
}
