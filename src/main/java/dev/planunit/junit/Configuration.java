package dev.planunit.junit;

import dev.planunit.internal.run.Settings;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.spark.session.SparkSettings;
import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Reads PlanUnit's settings from JUnit's configuration, and Spark's from annotations. */
final class Configuration {
    private static final String CLASSPATH = "classpath:";

    private Configuration() {}

    static Settings settings(ExtensionContext context) {
        Map<String, String> values = new HashMap<>();
        for (String key : keys(context)) {
            if (!key.isBlank()) {
                context.getConfigurationParameter(key).ifPresent(value -> values.put(key, value));
            }
        }
        return Settings.of(values);
    }

    static boolean isParallel(ExtensionContext context) {
        return context.getConfigurationParameter("junit.jupiter.execution.parallel.enabled")
                .map(value -> Boolean.parseBoolean(value.strip()))
                .orElse(false);
    }

    /** All keys, to find the misspelt ones among them. */
    private static Set<String> keys(ExtensionContext context) {
        Set<String> keys = new HashSet<>(Settings.KEYS);
        keys.addAll(System.getProperties().stringPropertyNames());
        Patches.junitConfigurationKeys(context).forEach(key -> keys.add((String) key));
        return keys;
    }

    /** What the annotations on a class or method ask for, the most specific last. */
    static SparkSettings sparkSettings(AnnotatedElement element) {
        return sparkSettings(element, String.valueOf(element), new HashSet<>());
    }

    // JUnit's own search finds one file at most, and does not say which setting is the more specific.
    private static SparkSettings sparkSettings(AnnotatedElement element, String place, Set<Object> seen) {
        SparkSettings settings = SparkSettings.NONE;
        for (AnnotatedElement general : generalizations(element)) {
            if (seen.add(general)) {
                settings = settings.overriddenBy(sparkSettings(general, place, seen));
            }
        }
        SparkDefaults defaults = element.getDeclaredAnnotation(SparkDefaults.class);
        if (defaults != null) {
            settings = settings.overriddenBy(SparkSettings.ofDefaultsFile(read(defaults.value()), defaults.value()));
        }
        for (SparkSetting setting : element.getDeclaredAnnotationsByType(SparkSetting.class)) {
            settings = settings.overriddenBy(
                    SparkSettings.of(Map.of(setting.key(), setting.value()), "@SparkSetting on " + place));
        }
        return settings;
    }

    private static List<AnnotatedElement> generalizations(AnnotatedElement element) {
        List<AnnotatedElement> general = new ArrayList<>();
        if (element instanceof Class<?> type) {
            if (type.getSuperclass() != null) {
                general.add(type.getSuperclass());
            }
            general.addAll(List.of(type.getInterfaces()));
        }
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            general.add(annotation.annotationType());
        }
        return general;
    }

    private static String read(String location) {
        if (!location.startsWith(CLASSPATH)) {
            return TextFiles.read(Path.of(location));
        }
        String name = location.substring(CLASSPATH.length()).replaceFirst("^/", "");
        try (InputStream in = Thread.currentThread().getContextClassLoader().getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException("it is not on the class path");
            }
            return TextFiles.read(in, location);
        } catch (IOException e) {
            throw TextFiles.failure("read", location, e);
        }
    }
}
