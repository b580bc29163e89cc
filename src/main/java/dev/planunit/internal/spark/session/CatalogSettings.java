package dev.planunit.internal.spark.session;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.hooks.Patches;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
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

    private record Entry(String id, Undo atEnd) {}

    /** The catalogs that have an id and have not ended. */
    private final Map<SharedState, Entry> entries = new ConcurrentHashMap<>();

    private CatalogSettings() {}

    private static Map<SharedState, Entry> entries() {
        return Jvm.part(CatalogSettings.class, CatalogSettings::new).entries;
    }

    /** The entries themselves, not a copy. */
    public static Map<String, String> of(SharedState catalog) {
        return Patches.settings(catalog);
    }

    public static String id(SharedState catalog) {
        return entry(catalog).id;
    }

    /** Runs the step when the catalog's session is closed or its context stops. */
    public static void atEnd(SharedState catalog, Runnable step) {
        entry(catalog).atEnd.add(step);
    }

    private static Entry entry(SharedState catalog) {
        return entries().computeIfAbsent(catalog, key -> {
            SharedContext.whenStopped(catalog.sparkContext(), () -> end(catalog));
            return new Entry(UUID.randomUUID().toString(), new Undo());
        });
    }

    /** Those of the catalogs whose ids are in this text. */
    public static List<Map<String, String>> withIds(String ids) {
        return entries().entrySet().stream()
                .filter(catalog -> ids.contains(catalog.getValue().id))
                .map(catalog -> of(catalog.getKey()))
                .toList();
    }

    public static List<Map<String, String>> all() {
        return entries().keySet().stream().map(CatalogSettings::of).toList();
    }

    static void end(SharedState catalog) {
        Optional.ofNullable(entries().remove(catalog)).ifPresent(entry -> entry.atEnd.run());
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
