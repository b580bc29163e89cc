package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.session.CatalogSettings;
import dev.planunit.plan.Table;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;

/**
 * Remembers the statements behind the tables that were loaded, for an {@code ALTER TABLE} in a later load, and which
 * tables still lack their size. The entries lie in the {@link CatalogSettings}, so they end with a test as its tables do.
 */
public final class LoadedTables {
    private static final String SOURCE = CatalogSettings.PREFIX + "source.";
    private static final String UNSIZED = CatalogSettings.PREFIX + "unsized.";

    /** The settings hold only an id, since they are shown to jobs and a statement may hold a password. */
    private final Map<String, TableSource> sources = new ConcurrentHashMap<>();

    private LoadedTables() {}

    private static Map<String, TableSource> sources() {
        return Jvm.part(LoadedTables.class, LoadedTables::new).sources;
    }

    static void remember(SparkSession spark, TableSource source, boolean lacksSize) {
        String id = UUID.randomUUID().toString();
        sources().put(id, source);
        CatalogSettings.atEnd(spark.sharedState(), () -> sources().remove(id));
        Map<String, String> settings = CatalogSettings.of(spark.sharedState());
        String label = source.create().label();
        settings.put(key(SOURCE, label), id);
        settings.compute(key(UNSIZED, label), (key, old) -> lacksSize ? "true" : null);
    }

    static Optional<TableSource> source(SparkSession spark, String label) {
        return Optional.ofNullable(CatalogSettings.of(spark.sharedState()).get(key(SOURCE, label)))
                .map(sources()::get);
    }

    /** For a table that has changed in another way, which its statements would undo. */
    public static void forget(SparkSession spark, String label) {
        CatalogSettings.of(spark.sharedState()).remove(key(SOURCE, label));
    }

    public static boolean lacksSize(SparkSession spark, String label) {
        return CatalogSettings.of(spark.sharedState()).containsKey(key(UNSIZED, label));
    }

    /** Spark plans a table without a size as an empty one, and every check would pass on that. */
    public static void requireSize(SparkSession spark, Table table) {
        if (lacksSize(spark, table.name())
                && !(table.volume().isKnown() && table.volume().value().bytes() > 0)) {
            throw new MissingSize(table.name() + " was loaded without a size, so a query that reads it has no"
                    + " production plan. Load this too, with its real size: ALTER TABLE " + table.name()
                    + " SET TBLPROPERTIES ('" + Sizing.SIZE + "' = '10 GB')");
        }
    }

    /** The test's mistake, and no failure to read a plan. */
    public static final class MissingSize extends IllegalStateException {
        private static final long serialVersionUID = 1;

        private MissingSize(String message) {
            super(message);
        }
    }

    private static String key(String prefix, String label) {
        return prefix + label.toLowerCase(Locale.ROOT);
    }
}
