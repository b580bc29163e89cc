package dev.planunit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** What the tests of jobs share. */
final class Jobs {
    private Jobs() {}

    /** {@code APPEND daily} for a write, {@code read orders} for an action. */
    static List<String> summary(List<Plan> plans) {
        return plans.stream()
                .map(plan -> plan.root() instanceof Write write
                        ? write.mode() + " " + write.table().name()
                        : plan.nodes(Scan.class).stream()
                                .map(scan -> " " + scan.table().name())
                                .collect(Collectors.joining("", "read", "")))
                .toList();
    }

    /** Every database and table with its whole definition, and a checksum of each file in the warehouse and folder. */
    static Map<String, String> everything(SparkSession spark, Path folder) {
        Map<String, String> state = new TreeMap<>();
        for (Row database : spark.sql("SHOW DATABASES IN spark_catalog").collectAsList()) {
            String name = database.getString(0);
            state.put(name, "database");
            for (Row table : spark.sql("SHOW TABLES IN spark_catalog." + name).collectAsList()) {
                state.put(
                        name + "." + table.getString(1),
                        table.getBoolean(2)
                                ? "temporary view"
                                : spark.sharedState()
                                        .externalCatalog()
                                        .getTable(name, table.getString(1))
                                        .toString());
            }
        }
        addFiles(Path.of(spark.conf().get("spark.sql.warehouse.dir").replaceFirst("^file:", "")), state);
        addFiles(folder, state);
        return state;
    }

    static boolean hasDelta() {
        return Jobs.class.getResource("/io/delta/sql/DeltaSparkSessionExtension.class") != null;
    }

    static boolean hasIceberg() {
        return Jobs.class.getResource("/org/apache/iceberg/spark/SparkCatalog.class") != null;
    }

    private static void addFiles(Path folder, Map<String, String> state) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                byte[] content = Files.isDirectory(path) ? "folder".getBytes(UTF_8) : Files.readAllBytes(path);
                state.put(path.toString(), UUID.nameUUIDFromBytes(content).toString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
