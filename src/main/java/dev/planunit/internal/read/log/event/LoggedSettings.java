package dev.planunit.internal.read.log.event;

import com.google.gson.stream.JsonReader;
import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings in a log that can bear on a query's plan or speed. A log also holds keys and passwords under any name, so
 * a setting is kept only if its value is a switch, a number, a size or a name of code.
 */
public final class LoggedSettings {
    public static final String ADAPTIVE = "spark.sql.adaptive.enabled";
    static final String SMALLEST_MERGED_BYTES = "spark.sql.adaptive.coalescePartitions.minPartitionSize";
    private static final String SKEW_THRESHOLD = "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes";
    private static final Pattern RELEVANT = Pattern.compile(
            "spark\\.(?:sql|shuffle|memory|dynamicAllocation|speculation|comet|gluten|rapids|plugins|task\\.cpus"
                    + "|default\\.parallelism|(?:executor|driver)\\.(?:memory|cores|instances|maxResultSize)"
                    + "|databricks\\.(?:adaptive|delta|io|optimizer|photon))[\\w.]{0,120}+");
    private static final Pattern IRRELEVANT =
            Pattern.compile("spark\\.sql\\.catalog\\..*|.*(?:\\.id|Id|[pP]ort|\\.key|\\.user|\\.pin)");
    private static final Pattern PLAIN =
            Pattern.compile("(?i:true|false|auto|legacy|corrected|exception|static|dynamic|ansi|strict"
                    + "|-?\\d{1,19}+(?:\\.\\d{1,9}+)?+ ?+(?:[kmgtp]i?b?|b|ms|s|min|h|d)?+)");
    private static final Pattern NAMES_CODE =
            Pattern.compile(".*\\.(?:extensions|plugins|excludedRules|manager|codec|timeZone)");
    private static final Pattern NAMES = Pattern.compile("[\\w.,$/:+ -]{1,500}+");
    private static final List<String> SIZES = List.of(
            QueryFacts.BROADCAST_THRESHOLD,
            SKEW_THRESHOLD,
            SMALLEST_MERGED_BYTES,
            CostSettings.SPLIT_BYTES,
            CostSettings.OPEN_COST_BYTES,
            CostSettings.ADVISORY_BYTES,
            CostSettings.LARGEST_BROADCAST,
            CostSettings.LARGEST_RESULT,
            QueryFacts.SHUFFLE_PARTITIONS,
            QueryFacts.HUGE_METHOD_LIMIT);

    private LoggedSettings() {}

    static Map<String, String> read(JsonReader json) throws IOException {
        return kept(JsonFields.strings(json, LoggedSettings::isRelevant));
    }

    static boolean isRelevant(String key) {
        return key.startsWith("spark.") && RELEVANT.matcher(key).matches();
    }

    static Map<String, String> kept(Map<String, String> logged) {
        Map<String, String> kept = new HashMap<>();
        logged.forEach((key, text) -> {
            String value = text.strip();
            boolean plain = PLAIN.matcher(value).matches();
            if ((plain
                            || (NAMES_CODE.matcher(key).matches()
                                    && NAMES.matcher(value).matches()))
                    && !IRRELEVANT.matcher(key).matches()
                    && Secrets.redact(key + "=" + value).equals(key + "=" + value)) {
                kept.put(key, plain ? value.toLowerCase(Locale.ROOT) : value);
            }
        });
        return kept;
    }

    /** With the defaults of that version for what the rules ask about, and with sizes in bytes. */
    static Map<String, String> completed(Map<String, String> logged, String sparkVersion) {
        Map<String, String> all = new HashMap<>();
        all.put(QueryFacts.BROADCAST_THRESHOLD, "10m");
        all.put(QueryFacts.SHUFFLE_PARTITIONS, "200");
        all.put(QueryFacts.HUGE_METHOD_LIMIT, "65535");
        all.put(SKEW_THRESHOLD, "256m");
        all.put(SMALLEST_MERGED_BYTES, "1m");
        all.put(CostSettings.SPLIT_BYTES, "128m");
        all.put(CostSettings.ADVISORY_BYTES, "64m");
        all.put("spark.sql.cbo.enabled", "false");
        if (!sparkVersion.isEmpty()) {
            all.put(ADAPTIVE, Boolean.toString(sparkVersion.compareTo("3.2") >= 0));
            all.put("spark.sql.ansi.enabled", Boolean.toString(sparkVersion.compareTo("4") >= 0));
        }
        if (sparkVersion.compareTo("3.5") >= 0) {
            all.put("spark.sql.optimizer.windowGroupLimitThreshold", "1000");
        }
        all.putAll(logged);
        SIZES.forEach(key -> all.computeIfPresent(key, (same, value) -> inBytes(value)));
        all.computeIfPresent(QueryFacts.TIME_ZONE, (same, zone) -> isZone(zone) ? zone : null);
        return Map.copyOf(all);
    }

    /** Null for what is no size, such as Databricks' {@code auto} partitions. */
    private static @Nullable String inBytes(String size) {
        try {
            return size.startsWith("-") ? "-1" : Long.toString(Sizes.parse(size));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static boolean isZone(String zone) {
        try {
            return !ZoneId.of(zone, ZoneId.SHORT_IDS).getId().isEmpty();
        } catch (DateTimeException e) {
            return false;
        }
    }

    /** A value as a reader would write it. */
    public static String shown(String key, String value) {
        boolean bytes = SIZES.contains(key) && !key.equals(QueryFacts.SHUFFLE_PARTITIONS) && !value.startsWith("-");
        return bytes ? Sizes.format(Long.parseLong(value)) : value;
    }
}
