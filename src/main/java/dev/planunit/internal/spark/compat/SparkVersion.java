package dev.planunit.internal.spark.compat;

import org.apache.spark.package$;

/** The Spark on the class path. */
public final class SparkVersion {
    private SparkVersion() {}

    /** The major and minor version, such as {@code 4.1}. */
    public static String line() {
        return lineOf(package$.MODULE$.SPARK_VERSION());
    }

    public static String lineOf(String version) {
        String[] parts = version.split("\\D");
        return parts[0] + "." + parts[1];
    }

    public static boolean isAtLeast(String line) {
        return Runtime.Version.parse(line() + ".1").compareTo(Runtime.Version.parse(line + ".1")) >= 0;
    }
}
