package dev.planunit.internal.spark.session;

import dev.planunit.internal.analysis.cost.charge.CostSettings;
import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a production {@code spark-defaults.conf}, leaving out whatever would lead a test to the cluster. */
final class DefaultsFile {
    private static final Pattern CLUSTER = Pattern.compile("spark\\.(?:master|remote|api\\.mode|jars|files|archives"
            + "|submit|driver|executor|executorEnv|yarn|kubernetes|mesos|deploy|dynamicAllocation|eventLog|history|ui"
            + "|ssl|authenticate|connect|hadoop|hive"
            + "|sql\\.(?:warehouse\\.dir|hive\\.metastore|queryExecutionListeners"
            + "|streaming\\.(?:streamingQueryListeners|checkpointLocation)))(?:\\..*)?");
    private static final Pattern SHAPES_PLANS =
            Pattern.compile("spark\\.(?:hadoop\\.(?:parquet|orc)|(?:hadoop\\.)?hive\\.exec\\.(?:dynamic|max))\\..*");
    /** These name classes of the cluster's own jars, which talk to its object store, lock table or key server. */
    private static final Pattern STORAGE_PLUGIN = Pattern.compile(
            "(?i).*(?:committer|commitProtocol|logStore"
                    + "|checkpointFileManager|stateStore\\.providerClass|(?:parquet|orc)\\.(?:crypto|encrypt|key\\.provider)).*");

    private static final Pattern CATALOG_ADDRESS = Pattern.compile(
            "(?i)spark\\.sql\\.catalog\\.[^.]+\\.(?:(?:.*[.-])?(?:ur[il]s?|endpoint)|warehouse|type|catalog-impl|io-impl)");
    private static final Pattern IN_MEMORY_DATABASE = Pattern.compile("jdbc:(?:h2:mem|derby:memory):.*");

    private DefaultsFile() {}

    static Map<String, String> parse(String text, String origin) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot read " + origin + ": " + e.getMessage(), e);
        }
        if (properties.stringPropertyNames().stream().noneMatch(key -> key.startsWith("spark."))) {
            throw new IllegalArgumentException(
                    origin + " holds no Spark setting. Each line should read like: spark.sql.shuffle.partitions 400");
        }
        Map<String, String> settings = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            String value = properties.getProperty(key).strip();
            if (applies(key, value)) {
                settings.put(key, value);
            }
        }
        return settings;
    }

    private static boolean applies(String key, String value) {
        if (CATALOG_ADDRESS.matcher(key).matches()) {
            return IN_MEMORY_DATABASE.matcher(value).matches();
        } else if (key.equals(CostSettings.LARGEST_RESULT)) {
            return true;
        } else if (STORAGE_PLUGIN.matcher(key).matches()) {
            return false;
        }
        // Like spark-submit, this ignores what does not start with "spark.".
        return key.startsWith("spark.")
                && (!CLUSTER.matcher(key).matches() || SHAPES_PLANS.matcher(key).matches());
    }
}
