package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.Bounds;
import java.util.List;
import java.util.Map;

/**
 * One file of a declared table, as the metadata of Delta or Iceberg describes it.
 *
 * @param partitionValues in the order of the layout's partition columns; {@link PartitionValues#NULL} stands for null
 * @param number its position in its partition
 * @param bounds by column name, for the columns whose values are known to lie in a range
 */
public record MadeUpFile(List<String> partitionValues, int number, long bytes, long rows, Map<String, Bounds> bounds) {}
