package dev.planunit.benchmark.cost;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The sets of tables, and where their data and measurements are kept. */
enum Schema {
    TPCDS(Part.DEVELOPMENT, Part.HELD_OUT),
    LAKE(Part.DEVELOPMENT, Part.HELD_OUT),
    RIDES(Part.DEVELOPMENT),
    CLINIC(Part.HELD_OUT);

    static final Path DATA =
            Path.of(System.getProperty("cost.dir", "target/cost")).toAbsolutePath();

    /** Low enough that the facts and the larger dimensions are shuffled, as they are at production scale. */
    static final long BROADCAST_THRESHOLD = 1 << 20;

    static final int SHUFFLE_PARTITIONS = 8;

    /** For running and for planning alike. Nothing may change the plan while it runs. */
    static final Map<String, String> FIXED_PLAN_SETTINGS = Map.of(
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.optimizer.runtime.bloomFilter.enabled", "false",
            "spark.sql.autoBroadcastJoinThreshold", String.valueOf(BROADCAST_THRESHOLD),
            "spark.sql.shuffle.partitions", String.valueOf(SHUFFLE_PARTITIONS),
            "spark.sql.session.timeZone", "UTC");

    /** Spark's defaults, so with adaptive execution, but for a number of partitions that suits two cores. */
    static final Map<String, String> SKEWED_SETTINGS = Map.of(
            "spark.sql.adaptive.enabled", "true",
            "spark.sql.shuffle.partitions", String.valueOf(SHUFFLE_PARTITIONS),
            "spark.sql.session.timeZone", "UTC");

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
    final List<Part> parts;

    Schema(Part... parts) {
        this.parts = List.of(parts);
    }

    /** A skewed schema is exported with a sample and declared at its real size. The others are analyzed and scaled. */
    boolean isSkewed() {
        return this == RIDES || this == CLINIC;
    }

    Map<String, String> settings() {
        return isSkewed() ? SKEWED_SETTINGS : FIXED_PLAN_SETTINGS;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    Path folder() {
        return DATA.resolve(id());
    }

    Path tables() {
        return folder().resolve("tables");
    }

    Path declarations() {
        return folder().resolve("declarations.sql");
    }

    /** The exported declarations, with the tables moved to this folder. */
    String declarationsAt(String location) throws IOException {
        return Files.readString(declarations()).replaceAll("LOCATION '[^']*/(\\w+)'", "LOCATION '" + location + "/$1'");
    }

    String resource(String name) throws IOException {
        try (InputStream text = Schema.class.getResourceAsStream("/cost/" + id() + "-" + name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
