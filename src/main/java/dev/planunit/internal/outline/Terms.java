package dev.planunit.internal.outline;

/** The words and detail labels that are both written into outlines and judged by the diff. They never change. */
public final class Terms {
    public static final String NONE = "none";
    public static final String UNKNOWN = "unknown";

    // Words of a headline.
    public static final String BROADCAST_HASH = "broadcast";
    public static final String NESTED_LOOP = "nested-loop";
    public static final String CARTESIAN = "cartesian";
    public static final String NULL_AWARE = "null-aware";
    public static final String SORT_MERGE = "sort-merge";
    public static final String SORT = "sort";
    public static final String PARTIAL = "partial";
    public static final String GLOBAL = "global";
    public static final String SINGLE = "single";
    public static final String FEW = "few";
    public static final String TOO_FEW = "too-few";
    public static final String JOB = "Job";
    public static final String RDD = "rdd";
    public static final String PHOTON = "photon";

    // Labels of details.
    public static final String PARTITION_FILTERS = "partition filters";
    public static final String DYNAMIC_PRUNING = "dynamic pruning";
    public static final String PUSHED_FILTERS = "pushed filters";
    public static final String RESIDUAL_FILTERS = "residual filters";
    public static final String BLOCKED_FILTERS = "blocked filters";
    public static final String RUNTIME_FILTERS = "runtime filters";
    public static final String PUSHED_WORK = "pushed work";
    public static final String COLUMNS = "columns";
    public static final String READS_ALL_OF = "reads all of";
    public static final String READER = "reader";
    public static final String BUILD_SIDE = "build side";
    public static final String COPIES = "copies";
    public static final String DROPPED_ORDER = "dropped order";
    public static final String PARTITIONED_BY = "partitioned by";
    public static final String TOO_MANY_FOLDERS = "too many folders";
    public static final String WATERMARK = "watermark";
    public static final String CALLS = "calls";
    public static final String EXPLODED = "exploded expression";
    public static final String NO_CODEGEN = "no codegen";
    public static final String IGNORED_HINTS = "ignored hints";

    // Items of details.
    public static final String THE_TABLE = "the table";
    public static final String BUCKETED = "bucketed";
    public static final String ROW_BY_ROW = "row by row";
    public static final String UNSPLITTABLE = "unsplittable";
    public static final String ONE_CONNECTION = "one connection";
    public static final String EITHER = "either";
    public static final String ONE_ROW = "one row";
    public static final String LARGER = "the larger";
    public static final String TOO_LARGE = "too large";
    public static final String UNSUPPORTED_EXPRESSION = "unsupported expression";
    public static final String UDF = "udf";
    public static final String CAST = "cast";

    private Terms() {}
}
