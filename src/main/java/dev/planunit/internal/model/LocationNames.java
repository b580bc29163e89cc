package dev.planunit.internal.model;

import dev.planunit.internal.text.Secrets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the paths of tables, and names them without the parts that differ between machines and runs. */
public final class LocationNames {
    private static final Pattern FILE_SCHEME = Pattern.compile("^file:/*(?=/)");
    private static final Pattern URI = Pattern.compile("[a-zA-Z][\\w+.-]+:/.*");
    // Partition folders, globs, dates and Spark's own file names all name a slice of the table, not the table.
    private static final Pattern SLICE = Pattern.compile(".*[=*?{\\[].*|[\\d_.:T-]+|part-\\d.*");
    private static final Pattern GENERATED = Pattern.compile(
            "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\d{4}[-_]\\d\\d[-_]\\d\\d|\\d{5,}|(?<=^tmp)\\w{8}$");
    private static final int LABELS_SHOWN = 3;

    private LocationNames() {}

    static String normalize(String location) {
        String path =
                FILE_SCHEME.matcher(Secrets.redact(location).replace('\\', '/')).replaceFirst("");
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    public static boolean isLocal(String location) {
        return !URI.matcher(location).matches();
    }

    /** Whether the name is the location, or its last folders, with or without the slice that was read. */
    static boolean matches(String location, String name) {
        String wanted = normalize(name.strip()).replaceFirst("^\\./", "");
        return Stream.of(location, tableFolder(location))
                .anyMatch(path -> path.equals(wanted) || path.endsWith("/" + wanted));
    }

    static String label(List<String> locations) {
        Set<String> labels = new TreeSet<>();
        for (String location : locations) {
            String folder = tableFolder(location);
            String name = isLocal(location) ? folder.substring(folder.lastIndexOf('/') + 1) : folder;
            labels.add(GENERATED.matcher(name).replaceAll("*"));
        }
        return labels.stream().limit(LABELS_SHOWN).collect(Collectors.joining("+"));
    }

    private static String tableFolder(String location) {
        int root = isLocal(location) ? 0 : location.indexOf(":/") + 2;
        int end = location.length();
        for (int slash = location.lastIndexOf('/');
                slash > root
                        && SLICE.matcher(location.substring(slash + 1, end)).matches();
                slash = location.lastIndexOf('/', slash - 1)) {
            end = slash;
        }
        return location.substring(0, end);
    }
}
