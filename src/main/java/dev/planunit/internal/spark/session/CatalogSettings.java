package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SharedState;

/**
 * The settings that all sessions of one catalog have in common. {@code newSession()} starts from them and {@code RESET}
 * returns to them, and no statement or call on a session changes them, so PlanUnit keeps declared locations here.
 */
public final class CatalogSettings {
    /** The start of each key that is PlanUnit's own. */
    public static final String PREFIX = "dev.planunit.";

    /** The key under which a Hadoop configuration or a task names its catalogs. */
    public static final String ID = PREFIX + "catalog";

    private static final Map<SharedState, String> IDS = new WeakHashMap<>();

    private CatalogSettings() {}

    /** The entries themselves, not a copy. */
    @SuppressWarnings("unchecked") // The field's declared type.
    public static Map<String, String> of(SharedState catalog) {
        return (Map<String, String>) Objects.requireNonNull(Reflect.field(catalog.conf(), "settings"));
    }

    public static synchronized String id(SharedState catalog) {
        return IDS.computeIfAbsent(catalog, key -> UUID.randomUUID().toString());
    }

    /** Those of the catalogs whose ids are in this text. */
    public static synchronized List<Map<String, String>> withIds(String ids) {
        return IDS.entrySet().stream()
                .filter(catalog -> ids.contains(catalog.getValue()))
                .map(catalog -> of(catalog.getKey()))
                .toList();
    }

    /** Those of every catalog that has an id and has not ended. */
    public static synchronized List<Map<String, String>> all() {
        return IDS.keySet().stream()
                .filter(catalog -> !catalog.sparkContext().isStopped())
                .map(CatalogSettings::of)
                .toList();
    }

    static synchronized void end(SharedState catalog) {
        IDS.remove(catalog);
    }

    /** Gives a copy of a session, which has a catalog of its own, the declared locations of the original. */
    static void copy(SparkSession from, SparkSession to) {
        Map<String, String> source = of(from.sharedState());
        if (source.containsKey(ID)) {
            Map<String, String> target = of(to.sharedState());
            source.forEach((key, value) -> {
                if (key.startsWith(PREFIX) || key.startsWith("fs.")) {
                    target.put(key, value);
                }
            });
            target.put(ID, id(to.sharedState()));
            to.sessionState().conf().setConfString(ID, id(to.sharedState()));
        }
    }
}
