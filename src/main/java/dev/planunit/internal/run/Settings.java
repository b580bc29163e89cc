package dev.planunit.internal.run;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;

/** The {@code planunit.} configuration parameters. A relative folder is relative to the working directory. */
public record Settings(
        Update update,
        Path snapshotsDir,
        Path outputDir,
        Path baselineDir,
        double costFactor,
        boolean showsConstants,
        Today today) {
    public static final String PREFIX = "planunit.";
    public static final String UPDATE = "planunit.update";
    public static final String SNAPSHOTS_DIR = "planunit.snapshots.dir";
    public static final String OUTPUT_DIR = "planunit.output.dir";
    public static final String BASELINE_DIR = "planunit.baseline.dir";
    public static final String COST_FACTOR = "planunit.cost.factor";
    public static final String SHOW_CONSTANTS = "planunit.show.constants";
    public static final String TODAY = QueryFacts.TODAY;
    public static final List<String> KEYS =
            List.of(UPDATE, SNAPSHOTS_DIR, OUTPUT_DIR, BASELINE_DIR, COST_FACTOR, SHOW_CONSTANTS, TODAY);

    private static final String JUNIT_FILE = "junit-platform.properties";

    /** Which committed files a run may write. */
    public enum Update {
        NONE,
        /** Snapshots that are missing or differ. */
        SNAPSHOTS,
        /** Snapshots that are missing. */
        NEW,
        /** Snapshots whose query is the same, and whose figures are out of date. */
        COST,
        /** The baseline of accepted violations, and no snapshot. */
        BASELINE
    }

    /** Reads the {@code planunit.} entries and ignores the rest. */
    public static Settings of(Map<String, String> values) {
        for (String key : new TreeSet<>(values.keySet())) {
            if (key.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
                Words.requireKnownSetting(key, KEYS);
            }
        }
        return new Settings(
                update(values.getOrDefault(UPDATE, "false")),
                folder(values, SNAPSHOTS_DIR, "src/test/resources/plans"),
                folder(values, OUTPUT_DIR, "target/planunit"),
                folder(values, BASELINE_DIR, "src/test/resources/plan-baseline"),
                factor(values.getOrDefault(COST_FACTOR, "" + Thresholds.COST_FACTOR)),
                showsConstants(values.getOrDefault(SHOW_CONSTANTS, "false")),
                Today.parse(values.getOrDefault(TODAY, Today.DEFAULT)));
    }

    /** A blank value is refused, since it may come from a variable that is not set. */
    private static boolean showsConstants(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default ->
                throw new IllegalArgumentException(SHOW_CONSTANTS + " must be true or false, not '" + value + "'.");
        };
    }

    public static double requireFactor(double factor) {
        if (factor > 1 && Double.isFinite(factor)) {
            return factor;
        }
        throw new IllegalArgumentException("The cost factor must be a number above 1, not " + factor);
    }

    private static double factor(String value) {
        try {
            return requireFactor(Double.parseDouble(value));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    COST_FACTOR + " must be a number above 1, such as 1.5, not '" + value + "'.", e);
        }
    }

    /** The settings where no JUnit context is at hand, from the places where JUnit would look. */
    static Settings fromSystem() {
        Properties properties = junitFile();
        properties.putAll(System.getProperties());
        Map<String, String> values = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        return of(values);
    }

    static double costFactorFromSystem() {
        return factor(System.getProperty(
                COST_FACTOR, JunitFile.VALUES.getProperty(COST_FACTOR, "" + Thresholds.COST_FACTOR)));
    }

    static Today todayFromSystem() {
        return Today.parse(System.getProperty(TODAY, JunitFile.VALUES.getProperty(TODAY, Today.DEFAULT)));
    }

    /** Searching the class path for the file takes longer than comparing two plans. */
    private static final class JunitFile {
        static final Properties VALUES = junitFile();
    }

    private static Properties junitFile() {
        Properties properties = new Properties();
        try (InputStream in = Thread.currentThread().getContextClassLoader().getResourceAsStream(JUNIT_FILE)) {
            if (in != null) {
                properties.load(in);
            }
        } catch (IOException e) {
            throw TextFiles.failure("read", JUNIT_FILE, e);
        }
        return properties;
    }

    private static Update update(String value) {
        // A bare -Dplanunit.update arrives as "true" from Maven and as "" from Gradle and java.
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "", "true" -> Update.SNAPSHOTS;
            case "new" -> Update.NEW;
            case "cost" -> Update.COST;
            case "baseline" -> Update.BASELINE;
            case "false" -> Update.NONE;
            default ->
                throw new IllegalArgumentException(
                        "Unknown value '" + value + "' of " + UPDATE
                                + ". The values are true (rewrite the snapshots that differ), new (write only missing"
                                + " snapshots), cost (renew figures that are out of date), baseline (accept the current rule violations) and false.");
        };
    }

    private static Path folder(Map<String, String> values, String key, String standard) {
        return Path.of(Words.requireText(values.getOrDefault(key, standard), "setting " + key)
                .strip());
    }
}
