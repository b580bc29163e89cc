package dev.planunit.internal.spark.table;

import dev.planunit.internal.table.BadDeclaration;
import dev.planunit.internal.text.Secrets;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Puts PlanUnit's file systems between a session and its declared locations. */
final class Interception {
    private Interception() {}

    /** The location as a read would resolve it, worked out without asking any file system. */
    static Path qualify(SparkSession spark, String location) {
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
            return isLocal(qualified) ? new Path("file", null, qualified.toUri().getPath()) : qualified;
        } catch (IllegalArgumentException e) {
            throw new BadDeclaration("LOCATION", "'" + Secrets.redact(location) + "' is not a path or URI");
        }
    }

    static boolean isLocal(Path location) {
        return "file".equalsIgnoreCase(location.toUri().getScheme());
    }

    static void mount(SparkSession spark, Path location, String address) {
        String scheme = location.toUri().getScheme().toLowerCase(Locale.ROOT);
        Class<?> standIn = isLocal(location) ? DeclaredLocalFileSystem.class : DeclaredFileSystem.class;
        // A cached file system would keep the locations of whichever session came first.
        Map<String, String> settings =
                Map.of("fs." + scheme + ".impl", standIn.getName(), "fs." + scheme + ".impl.disable.cache", "true");
        settings.forEach(spark.sessionState().conf()::setConfString);
        Locations.add(spark, location, address);
        if (isLocal(location)) {
            Locations.add(spark, LocalGuard.withoutLinks(location), address);
            LocalGuard.install();
            // Where nothing is declared, it is the ordinary local file system.
            settings.forEach((key, value) -> Locations.share(spark, key, value));
        } else {
            occupyCache(location.toUri());
        }
    }

    /** Settings that change no plan, only the cost of listing made-up files. */
    static void speedUpListing(SQLConf conf) {
        // Beyond this many directories Spark lists them in a job.
        conf.setConfString(
                "spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.toString(Integer.MAX_VALUE));
        // Weighing an entry costs more than listing it again, and the JVM-wide cache keeps those of ended sessions.
        conf.setConfString("spark.sql.hive.filesourcePartitionFileCacheSize", "0");
        // Spark asks for the file system three times per partition, and Hadoop's cache walks the stack each time to
        // find the current user. A new instance costs far less.
        conf.setConfString("fs." + Mount.SCHEME + ".impl.disable.cache", "true");
    }

    /**
     * Code that brings a configuration of its own, such as the context's, gets its file system from Hadoop's cache,
     * which goes by scheme and authority. With a stand-in there first, that code does not connect either.
     */
    private static void occupyCache(URI location) {
        Configuration conf = new Configuration(false);
        conf.setClass("fs." + location.getScheme() + ".impl", DeclaredFileSystem.class, FileSystem.class);
        conf.setBoolean(DeclaredFileSystem.SHARED, true);
        try {
            FileSystem.get(location, conf);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
