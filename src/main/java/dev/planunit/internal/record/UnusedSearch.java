package dev.planunit.internal.record;

import dev.planunit.internal.run.FileNames;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the snapshots that are unused unless a check of this run has read them. They can be deleted on request, so
 * each needs proof: a test that was filtered out, skipped or failed proves nothing.
 */
final class UnusedSearch {
    private static final Pattern OVERRIDE = Pattern.compile("\\.spark-\\d+\\.\\d+$");
    private static final Pattern CLASS_NAME = Pattern.compile("[\\w$]+(?:\\.[\\w$]+)*");
    private static final String TEST_GONE = "its test no longer exists";

    private UnusedSearch() {}

    static List<UnusedSnapshot> inClass(Class<?> testClass, Path folder, Collection<String> passedTests) {
        List<Path> files = snapshotsIn(folder);
        if (files.isEmpty()) {
            return List.of();
        }
        List<String> methods = new ArrayList<>();
        collectMethods(testClass, methods);
        Set<String> passed = new HashSet<>();
        passedTests.forEach(test -> passed.add(FileNames.safe(test)));
        List<UnusedSnapshot> unused = new ArrayList<>();
        for (Path file : files) {
            String stem = stem(file);
            long owners =
                    methods.stream().filter(method -> mayOwn(method, stem)).count();
            if (owners == 0) {
                unused.add(new UnusedSnapshot(file, TEST_GONE));
            } else if (owners == 1 && !OVERRIDE.matcher(stem).find() && isOfAny(passed, stem)) {
                // An override may serve a check that the test makes only on that Spark line.
                unused.add(new UnusedSnapshot(file, "its test passed without it"));
            }
        }
        return unused;
    }

    static List<UnusedSnapshot> inFactory(Path folder, String method, Collection<String> testNames) {
        Set<String> tests = new HashSet<>();
        testNames.forEach(test -> tests.addAll(List.of(FileNames.safe(test), FileNames.unique(test), readable(test))));
        return snapshotsIn(folder).stream()
                .filter(file -> stem(file).startsWith(method + "["))
                .filter(file -> !isOfAny(tests, withoutOverride(stem(file))))
                .map(file -> new UnusedSnapshot(file, TEST_GONE))
                .toList();
    }

    /** A class that still has a source file may be in another source set, which shares the snapshot folder. */
    static List<UnusedSnapshot> ofMissingClasses(Path snapshotsDir, Path sources) {
        List<UnusedSnapshot> unused = new ArrayList<>();
        for (Path folder : Layout.entries(snapshotsDir)) {
            String name = folder.getFileName().toString();
            String path = name.replace('.', '/');
            if (CLASS_NAME.matcher(name).matches()
                    && Build.classLoader().getResource(path + ".class") == null
                    && !hasSource(sources, path)) {
                snapshotsIn(folder).forEach(file -> unused.add(new UnusedSnapshot(file, "its class no longer exists")));
            }
        }
        return unused;
    }

    private static boolean hasSource(Path sources, String classPath) {
        String outer = classPath.replaceFirst("\\$.*", "");
        if (Build.classLoader().getResource(outer + ".class") != null) {
            return false;
        }
        return Layout.entries(sources).stream()
                .flatMap(sourceSet -> Layout.entries(sourceSet).stream())
                .anyMatch(language -> Stream.of(".java", ".scala", ".kt", ".groovy")
                        .anyMatch(ending -> Files.exists(language.resolve(outer + ending))));
    }

    /** The name of a base file, given that of an override or its own. */
    static String withoutOverride(String name) {
        return OVERRIDE.matcher(name).replaceFirst("");
    }

    /** Whether the file is named after one of the tests, with or without a name of its own after a dash. */
    private static boolean isOfAny(Set<String> tests, String stem) {
        for (int dash = stem.indexOf('-'); dash >= 0; dash = stem.indexOf('-', dash + 1)) {
            if (tests.contains(stem.substring(0, dash))) {
                return true;
            }
        }
        return tests.contains(stem);
    }

    private static boolean mayOwn(String method, String stem) {
        String name = stem.toLowerCase(Locale.ROOT);
        if (name.contains("~")) {
            // Only the readable start of such a name can be compared.
            return name.startsWith(readable(method).toLowerCase(Locale.ROOT));
        }
        return name.startsWith(method.toLowerCase(Locale.ROOT))
                && (name.length() == method.length() || !Character.isJavaIdentifierPart(name.charAt(method.length())));
    }

    private static String readable(String name) {
        String unique = FileNames.unique(name);
        return unique.substring(0, unique.indexOf('~'));
    }

    private static void collectMethods(Class<?> type, List<String> names) {
        for (Method method : type.getDeclaredMethods()) {
            if (!method.isSynthetic()) {
                names.add(method.getName());
            }
        }
        for (Class<?> parent : type.getInterfaces()) {
            collectMethods(parent, names);
        }
        if (type.getSuperclass() != null && type.getSuperclass() != Object.class) {
            collectMethods(type.getSuperclass(), names);
        }
    }

    private static List<Path> snapshotsIn(Path folder) {
        return Layout.entries(folder).stream()
                .filter(file -> file.toString().endsWith(Layout.PLAN))
                .toList();
    }

    private static String stem(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.length() - Layout.PLAN.length());
    }
}
