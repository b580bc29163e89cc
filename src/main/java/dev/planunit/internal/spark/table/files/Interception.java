package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.hooks.Guards;
import dev.planunit.internal.spark.session.CatalogSettings;
import dev.planunit.internal.text.Secrets;
import java.io.File;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Puts PlanUnit's file systems between a session and its declared locations. */
public final class Interception {
    private Interception() {}

    /** The location as a read would resolve it, worked out without asking any file system. */
    public static Path qualify(SparkSession spark, String location) {
        try {
            Path path = new Path(location);
            URI standard = URI.create(spark.sessionState()
                    .conf()
                    .getConfString(
                            "fs.defaultFS",
                            spark.sparkContext().hadoopConfiguration().get("fs.defaultFS", "file:///")));
            String scheme = path.toUri().getScheme();
            if (scheme != null && !scheme.equalsIgnoreCase(standard.getScheme())) {
                standard = URI.create(scheme + ":///");
            }
            Path qualified = path.makeQualified(
                    standard, new Path(new File("").getAbsoluteFile().toURI()));
            return LocalPaths.isLocal(qualified)
                    ? new Path("file", null, qualified.toUri().getPath())
                    : qualified;
        } catch (IllegalArgumentException e) {
            throw new BadDeclaration("LOCATION", "'" + Secrets.redact(location) + "' is not a path or URI");
        }
    }

    /** Returns an undo that takes the location from the catalog again, as the session's end does. */
    public static Runnable mount(SparkSession spark, Path location, String address) {
        Undo undo = new Undo();
        undo.add(Guards.install(new LocationGuard(), false, spark));
        CatalogSettings.atEnd(spark.sharedState(), undo);
        // The guard goes by the thread. These settings also reach code that runs without the session being active, and
        // they keep Hadoop's cache out, which would not show the stand-in the options of a read.
        String scheme = location.toUri().getScheme().toLowerCase(Locale.ROOT);
        Map<String, String> entries = new HashMap<>();
        entries.put(CatalogSettings.ID, CatalogSettings.id(spark.sharedState()));
        DeclaredFileSystem.standInFor(scheme).ifPresent(type -> entries.put("fs." + scheme + ".impl", type.getName()));
        entries.put("fs." + scheme + ".impl.disable.cache", "true");
        entries.forEach(spark.sessionState().conf()::setConfString);

        entries.put(Locations.key(location), address);
        if (LocalPaths.isLocal(location)) {
            entries.put(Locations.key(LocalPaths.withoutLinks(location)), address);
        }
        Map<String, String> catalog = CatalogSettings.of(spark.sharedState());
        Map<String, String> before = Map.copyOf(catalog);
        catalog.putAll(entries);
        undo.add(() -> entries.keySet().forEach(key -> catalog.compute(key, (same, value) -> before.get(key))));
        return undo;
    }

    /** Settings that change no plan, only the cost of listing made-up files. */
    public static void speedUpListing(SQLConf conf) {
        // Beyond this many directories Spark lists them in a job.
        conf.setConfString(
                "spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.toString(Integer.MAX_VALUE));
        // Weighing an entry costs more than listing it again, and the JVM-wide cache keeps those of ended sessions.
        conf.setConfString("spark.sql.hive.filesourcePartitionFileCacheSize", "0");
        // Spark asks for the file system three times per partition, and Hadoop's cache walks the stack each time to
        // find the current user. A new instance costs far less.
        conf.setConfString("fs." + Mount.SCHEME + ".impl.disable.cache", "true");
    }
}
