package dev.planunit.internal.spark.table.delta;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.spark.compat.MissingMember;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Checks that a session has Delta Lake. */
public final class DeltaSetUp {

    private static final String EXTENSIONS = "spark.sql.extensions";
    private static final String EXTENSION = "io.delta.sql.DeltaSparkSessionExtension";
    private static final String SESSION_CATALOG = "spark.sql.catalog.spark_catalog";

    private DeltaSetUp() {}

    static boolean hasExtension(SparkSession spark) {
        return spark.conf().get(EXTENSIONS, "").contains(EXTENSION);
    }

    /** Says all that is missing at once. */
    public static void require(SparkSession spark) {
        List<String> steps = new ArrayList<>();
        if (!isOnClassPath()) {
            steps.add("Add it to the dependencies of the tests:\n"
                    + dependency().indent(2).stripTrailing());
        }
        String extensions = spark.conf().get(EXTENSIONS, "");
        String settings = "";
        if (!hasExtension(spark)) {
            settings += setting(EXTENSIONS, (extensions.isEmpty() ? "" : extensions + ",") + EXTENSION);
        }
        if (!spark.conf().get(SESSION_CATALOG, "").contains("Delta")) {
            settings += setting(SESSION_CATALOG, "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        }
        if (!settings.isEmpty()) {
            steps.add("Add to the test class, or to the settings of your own session:" + settings);
        }
        if (!steps.isEmpty()) {
            throw new BadDeclaration(
                    TableFormat.DELTA.provider(), "the session lacks Delta Lake.\n" + String.join("\n", steps));
        }
    }

    private static String setting(String key, String value) {
        return "\n  @SparkSetting(key = \"" + key + "\", value = \"" + value + "\")";
    }

    private static boolean isOnClassPath() {
        try {
            Reflect.type(EXTENSION);
            return true;
        } catch (MissingMember e) {
            return false;
        }
    }

    private static String dependency() {
        String binary = scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", "");
        String line = SparkVersion.line();
        String artifact =
                switch (line) {
                    case "3.4" -> "delta-core_";
                    case "3.5" -> "delta-spark_";
                    default -> "delta-spark_" + line + "_";
                };
        String version =
                switch (line) {
                    case "3.4" -> "2.4.0";
                    case "3.5" -> "3.3.2";
                    case "4.0", "4.1" -> "4.3.1";
                    default -> "a release for Spark " + line;
                };
        return """
                <dependency>
                  <groupId>io.delta</groupId>
                  <artifactId>%s</artifactId>
                  <version>%s</version>
                  <scope>test</scope>
                </dependency>""".formatted(artifact + binary, version);
    }
}
