package dev.planunit.plan;

import java.util.List;

/**
 * Copies each row, for grouping sets, several distinct aggregates or an unpivot.
 *
 * @param operator the shared parts
 * @param copies how many rows it makes of one
 * @param purpose what the copies are for
 */
public record Expand(Operator operator, int copies, Purpose purpose) implements Node {
    /** What an Expand is for. */
    public enum Purpose {
        GROUPING_SETS,
        DISTINCT_AGGREGATES,
        OTHER;

        /** Spark marks the copies with a last column whose name tells their purpose. */
        public static Purpose ofColumns(List<String> names) {
            return names.contains("spark_grouping_id")
                    ? GROUPING_SETS
                    : names.contains("gid") ? DISTINCT_AGGREGATES : OTHER;
        }
    }
}
