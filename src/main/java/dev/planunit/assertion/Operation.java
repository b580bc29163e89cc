package dev.planunit.assertion;

/** A kind of work that a plan may do, for {@code hasOperation}, {@code hasNoOperation} and {@code hasOperationCount}. */
public enum Operation {
    /** A step of a hash aggregate. The partial and the final step count as one each. */
    HASH_AGGREGATE,
    /** A step of an aggregate whose state is a JVM object, as for {@code collect_list}. */
    OBJECT_HASH_AGGREGATE,
    /** A step of an aggregate that sorts its input, as for {@code max} of a string. */
    SORT_AGGREGATE,
    /** Copies each row, for grouping sets or several distinct aggregates. */
    EXPAND,
    /** {@code explode} and the like. */
    GENERATE,
    GLOBAL_SORT,
    /** A sort within partitions, also under a sort-merge join or a window. */
    LOCAL_SORT,
    WINDOW,
    /** A window without partition keys, or with only constants. */
    UNPARTITIONED_WINDOW,
    /** Keeps the first rows of each group ahead of a ranking window, from Spark 3.5. */
    WINDOW_GROUP_LIMIT,
    /** A sort with a limit that does not sort all rows. */
    TOP_N,
    /** A limit at the very end of the query. */
    COLLECT_LIMIT,
    /** A limit inside the query, which runs in one task. */
    GLOBAL_LIMIT,
    /** A limit on each partition. */
    LOCAL_LIMIT,
    /** {@code coalesce(n)}. */
    COALESCE,
    FILTER,
    PROJECT,
    UNION,
    SAMPLE,
    /** A subquery that runs on its own. Spark plans a correlated one as a join. */
    SUBQUERY,
    CACHE_READ,
    /** The join of a {@code NOT IN}, which is broadcast whatever its size. */
    NULL_AWARE_ANTI_JOIN,
    /** Python, row by row. */
    PYTHON_UDF,
    /** Python on Arrow batches or whole groups. */
    PANDAS_UDF,
    /** A Scala, Java or Hive function. */
    JVM_UDF,
    /** A typed {@code filter}, {@code map}, {@code flatMap} or {@code mapGroups}. */
    TYPED_LAMBDA,
    /** Rows that come from an RDD. */
    RDD_BOUNDARY
}
