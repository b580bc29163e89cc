package dev.planunit.testing;

import dev.planunit.internal.text.TextFiles;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** TPC-DS at scale factor 100: the tables under {@code shared.dir}, Spark's queries and plans under {@code tpcds.dir}. */
public final class Tpcds {
    /** The settings under which Spark's maintainers approved their plans. */
    public static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.cbo.enabled", "true",
            "spark.sql.cbo.planStats.enabled", "true",
            "spark.sql.cbo.joinReorder.enabled", "true",
            "spark.sql.readSideCharPadding", "false",
            "spark.sql.legacy.noCharPaddingInPredicate", "true");

    private Tpcds() {}

    /** Declares the 24 tables. It changes no planning setting. */
    public static void declareTables(SparkSession spark) {
        Tables.of(spark).load(folder("shared.dir").resolve("tpcds/tables.sql"));
    }

    public static void applySettings(SparkSession spark) {
        SETTINGS.forEach((key, value) -> spark.conf().set(key, value));
    }

    /** The 103 names, from {@code q1} to {@code q99}, in the order of their numbers. */
    public static List<String> queryNames() {
        try (Stream<Path> files = Files.list(folder("tpcds.dir").resolve("tpcds"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("q\\d+[ab]?\\.sql"))
                    .map(name -> name.replace(".sql", ""))
                    .sorted(Comparator.<String>comparingInt(name -> Integer.parseInt(name.replaceAll("\\D", "")))
                            .thenComparing(name -> name))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String query(String name) {
        return TextFiles.read(folder("tpcds.dir").resolve("tpcds/" + name + ".sql"));
    }

    /** The approved plan at scale factor 100, as {@code explain("formatted")} prints it. */
    public static String approvedPlan(String name) {
        return TextFiles.read(
                folder("tpcds.dir").resolve("tpcds-plan-stability/approved-plans-v1_4/" + name + ".sf100/explain.txt"));
    }

    private static Path folder(String property) {
        return Path.of(Objects.requireNonNull(System.getProperty(property), "Set the system property " + property));
    }
}
