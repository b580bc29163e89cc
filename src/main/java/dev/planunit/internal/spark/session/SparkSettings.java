package dev.planunit.internal.spark.session;

import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.internal.config.ConfigEntry$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The Spark settings that a user asked for, each with where it came from. Building them loads no Spark class, so that
 * start-up can load those in parallel; they are checked when a session takes them.
 */
public final class SparkSettings {
    public static final SparkSettings NONE = new SparkSettings(Map.of());

    static final String CATALOG_PREFIX = "spark.sql.catalog.";
    private static final String HADOOP_PREFIX = "spark.hadoop.";
    private static final Pattern METASTORE_ADDRESS = Pattern.compile(
            "(?:spark\\.(?:hadoop\\.)?)?(?:hive\\.metastore\\.uris|javax\\.jdo\\.option\\.Connection.*)");

    /** @param shared whether it comes from a file that other programs and Spark versions read too */
    private record Setting(String value, String origin, boolean shared) {}

    private final Map<String, Setting> settings;

    private SparkSettings(Map<String, Setting> settings) {
        this.settings = settings;
    }

    /** Settings that a test states itself. One that cannot take effect is an error. */
    public static SparkSettings of(Map<String, String> values, String origin) {
        return of(values, origin, false);
    }

    /** The settings of a {@code spark-defaults.conf} that shape plans. */
    public static SparkSettings ofDefaultsFile(String text, String origin) {
        return of(DefaultsFile.parse(text, origin), origin, true);
    }

    private static SparkSettings of(Map<String, String> values, String origin, boolean shared) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        values.forEach((key, value) -> settings.put(
                Words.requireText(key, "name of a Spark setting in " + origin).strip(),
                new Setting(Objects.requireNonNull(value, () -> "The value of " + key + " is null"), origin, shared)));
        return new SparkSettings(settings);
    }

    public SparkSettings overriddenBy(SparkSettings later) {
        Map<String, Setting> merged = new LinkedHashMap<>(settings);
        merged.putAll(later.settings);
        return new SparkSettings(merged);
    }

    public boolean isEmpty() {
        return settings.isEmpty();
    }

    Set<String> keys() {
        return settings.keySet();
    }

    /** The static settings among these that {@code current} has another value for. */
    List<String> staticChangesTo(SQLConf current) {
        return settings.keySet().stream()
                .filter(key -> SQLConf.isStaticConfigKey(key) && !has(key, current.getConfString(key, null)))
                .toList();
    }

    boolean usesHive() {
        return has("spark.sql.catalogImplementation", "hive");
    }

    private boolean has(String key, @Nullable String value) {
        Setting setting = settings.get(key);
        return setting != null && setting.value.equals(value);
    }

    /** The checked values for a session with this warehouse. */
    Map<String, String> values(String warehouse) {
        Map<String, String> values = new LinkedHashMap<>();
        SQLConf trial = new SQLConf();
        settings.forEach((key, setting) -> {
            if (!setting.shared) {
                refuseIneffective(key, setting.origin);
            }
            if (!belongsToContext(key)) {
                try {
                    trial.setConfString(key, setting.value);
                    if (key.equals(CostSettings.LARGEST_RESULT)) {
                        Sizes.parse(setting.value);
                    }
                } catch (Exception e) {
                    // Databricks takes this for a number that it picks itself. Spark's default is the nearest to that.
                    if (setting.shared && setting.value.equalsIgnoreCase("auto")) {
                        return;
                    }
                    throw invalid(
                            key,
                            setting.origin,
                            Secrets.redactError(String.valueOf(e.getMessage()), key + " " + setting.value));
                }
                values.put(key, setting.value);
                if (key.startsWith(HADOOP_PREFIX)) {
                    values.put(key.substring(HADOOP_PREFIX.length()), setting.value);
                }
            }
        });
        keepIcebergIn(warehouse, values);
        if (values.getOrDefault("spark.sql.extensions", "").contains("org.apache.comet.")) {
            // Comet leaves a scan to Spark unless it knows the file system, and declared tables have their own.
            values.compute("fs.comet.libhdfs.schemes", (key, own) -> (own == null ? "hdfs" : own) + ",planunit");
        }
        return values;
    }

    /** An Iceberg catalog that is told no other place lives in the warehouse, where tests can be undone. */
    private static void keepIcebergIn(String warehouse, Map<String, String> values) {
        Map.copyOf(values).forEach((key, plugin) -> {
            if (key.startsWith(CATALOG_PREFIX)
                    && plugin.startsWith("org.apache.iceberg.spark.")
                    && !values.containsKey(key + ".catalog-impl")
                    && !values.containsKey(key + ".uri")
                    && values.computeIfAbsent(key + ".type", type -> "hadoop").equals("hadoop")) {
                values.putIfAbsent(
                        key + ".warehouse", warehouse + "/iceberg." + key.substring(CATALOG_PREFIX.length()));
            }
        });
    }

    private static void refuseIneffective(String key, String origin) {
        if (belongsToContext(key)) {
            throw invalid(
                    key, origin, "it belongs to the SparkContext, which is local and shared by all tests of the JVM");
        } else if (METASTORE_ADDRESS.matcher(key).matches()) {
            throw invalid(key, origin, "tests run on an embedded metastore, since what they create is dropped");
        } else if (key.startsWith("spark.sql.") && !key.startsWith(CATALOG_PREFIX) && !isSqlSetting(key)) {
            // Spark takes any key, and one may be meant for a plugin or another version. A near miss is a typo.
            UTF8String typed = UTF8String.fromString(key.toLowerCase(Locale.ROOT));
            for (ConfigEntry<?> entry : SQLConf$.MODULE$.getConfigEntries()) {
                String known = entry.key();
                if (typed.levenshteinDistance(UTF8String.fromString(known.toLowerCase(Locale.ROOT))) <= 1) {
                    throw invalid(key, origin, "Spark has no such setting. Did you mean " + known + "?");
                }
            }
        }
    }

    /** The driver's result size stays with the session, where it tells which broadcasts production would refuse. */
    private static boolean belongsToContext(String key) {
        if (key.equals(CostSettings.LARGEST_RESULT)) {
            return false;
        }
        return key.equals("spark.master")
                || (!isSqlSetting(key) && !key.startsWith("spark.sql.") && ConfigEntry$.MODULE$.findEntry(key) != null);
    }

    private static boolean isSqlSetting(String key) {
        return SQLConf$.MODULE$.containsConfigKey(key);
    }

    private static IllegalArgumentException invalid(String key, String origin, String cause) {
        return new IllegalArgumentException(
                Secrets.redactOutput("Cannot apply " + key + " from " + origin + ": " + cause));
    }
}
