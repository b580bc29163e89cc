package dev.planunit.internal.data.layout;

import dev.planunit.internal.text.Digests;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Digests a table's {@code planunit.} properties as {@code sizes-column-column}. Each column has a part, with its name and
 * any statistics, since statistics for an existing column are a new declaration and an added column is not.
 */
public final class DeclarationDigests {
    private static final int NAME_DIGITS = 4;
    private static final int VALUE_DIGITS = 8;

    private DeclarationDigests() {}

    /** Takes the properties as they were written, so that {@code today-30} is the same on any day. */
    public static String of(Map<String, String> properties, List<String> columns) {
        Map<String, Long> statistics = new TreeMap<>();
        columns.forEach(column -> statistics.put(nameDigest(column), 0L));
        long sizes = 0;
        for (Map.Entry<String, String> property : properties.entrySet()) {
            String key = property.getKey().strip().toLowerCase(Locale.ROOT);
            long digest = Digests.of(key + significantPart(key, property.getValue()));
            Optional<String> prefix =
                    Sizing.OF_COLUMNS.stream().filter(key::startsWith).findFirst();
            if (prefix.isPresent()) {
                statistics.merge(nameDigest(key.substring(prefix.get().length())), digest, Long::sum);
            } else if (key.startsWith(Sizing.PREFIX)) {
                sizes += digest;
            }
        }
        StringBuilder text = new StringBuilder(Digests.hex(sizes, VALUE_DIGITS));
        statistics.forEach((name, digest) ->
                text.append('-').append(name).append(digest == 0 ? "" : Digests.hex(digest, VALUE_DIGITS)));
        return text.toString();
    }

    /** Case and blanks within a frequent value decide which constants are equal to it. */
    private static String significantPart(String key, String value) {
        return key.startsWith(Sizing.FREQUENT)
                ? value.strip().replaceAll("(\"[^\"]*+\")|\\s*+([,=%])\\s*+", "$1$2")
                : value.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    }

    /** Whether the sizes differ, or the statistics of a column that both declarations have. */
    public static boolean differ(String one, String other) {
        Map<String, String> otherParts = parts(other);
        return parts(one).entrySet().stream()
                .anyMatch(part -> !part.getValue().equals(otherParts.getOrDefault(part.getKey(), part.getValue())));
    }

    private static Map<String, String> parts(String digest) {
        String[] parts = digest.split("-", -1);
        Map<String, String> byColumn = new HashMap<>(Map.of("", parts[0]));
        for (int i = 1; i < parts.length; i++) {
            byColumn.put(parts[i].substring(0, Math.min(NAME_DIGITS, parts[i].length())), parts[i]);
        }
        return byColumn;
    }

    private static String nameDigest(String column) {
        return Digests.hex(Digests.of(column.toLowerCase(Locale.ROOT)), NAME_DIGITS);
    }
}
