package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.text.Sizes;

/**
 * The settings of a query that bear on its cost. None of them follows the number of cores.
 *
 * @param splitBytes what a task that reads files is given
 * @param openCostBytes what Spark adds to the size of each file when it packs files into tasks
 * @param advisoryBytes what AQE gives a task that reads a shuffle, where it merges or splits partitions
 * @param rowsPerFile the most that a write puts into one file
 * @param largestResult what the driver accepts from the tasks of one job, a broadcast's included
 */
public record CostSettings(
        double splitBytes,
        double openCostBytes,
        double advisoryBytes,
        boolean mergesPartitions,
        double rowsPerFile,

        double largestBroadcast,
        double largestResult,
        boolean optimizesDeltaWrites) {
    public static final String SPLIT_BYTES = "spark.sql.files.maxPartitionBytes";
    public static final String OPEN_COST_BYTES = "spark.sql.files.openCostInBytes";
    public static final String ADVISORY_BYTES = "spark.sql.adaptive.advisoryPartitionSizeInBytes";
    public static final String MERGES_PARTITIONS = "spark.sql.adaptive.coalescePartitions.enabled";
    public static final String ROWS_PER_FILE = "spark.sql.files.maxRecordsPerFile";
    public static final String LARGEST_BROADCAST = "spark.sql.maxBroadcastTableSize";
    public static final String LARGEST_RESULT = "spark.driver.maxResultSize";

    public static final String OPTIMIZED_WRITES = "spark.databricks.delta.optimizeWrite.enabled";

    public static CostSettings of(QueryFacts query) {
        boolean adaptive = !"false".equals(query.settings().get("spark.sql.adaptive.enabled"));
        long largestResult = bytes(query, LARGEST_RESULT, 1L << 30);
        long rowsPerFile = query.number(ROWS_PER_FILE).orElse(0L);
        return new CostSettings(
                bytes(query, SPLIT_BYTES, 128L << 20),
                bytes(query, OPEN_COST_BYTES, 4L << 20),
                bytes(query, ADVISORY_BYTES, 64L << 20),
                adaptive && !"false".equals(query.settings().get(MERGES_PARTITIONS)),
                rowsPerFile > 0 ? rowsPerFile : Double.POSITIVE_INFINITY,
                bytes(query, LARGEST_BROADCAST, Thresholds.LARGEST_BROADCAST_BYTES),
                largestResult == 0 ? Double.POSITIVE_INFINITY : largestResult,
                "true".equals(query.settings().get(OPTIMIZED_WRITES)));
    }

    private static long bytes(QueryFacts query, String key, long fallback) {
        String text = query.settings().get(key);
        return text == null ? fallback : Sizes.parse(text);
    }
}
