package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.TableStats;
import java.util.List;
import java.util.Map;

/**
 * The rows that a job would write, which size a table in place of its {@code planunit.} properties.
 *
 * @param partitionValues by the name of the partition column, in any case; empty if they are not known
 */
public record WrittenRows(long bytes, TableStats stats, Map<String, List<String>> partitionValues) {}
