package dev.planunit.internal.outline;

import static java.util.Map.entry;

import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.Detail.ScanTrait;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.Reused;
import dev.planunit.internal.outline.Headline.Spread;
import dev.planunit.internal.outline.Headline.Tasks;
import dev.planunit.internal.outline.Shape.Relation;
import dev.planunit.internal.outline.Shape.Suffix;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Input;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Limit;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Stateful;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The format's word for each constant and detail. Snapshots hold these, so none of them may change. */
public final class Vocabulary {
    static final String NONE = "none";
    static final String UNKNOWN = "unknown";

    /** An empty word is left out of the line. A quantity has its number at the {@code #}. */
    private static final Map<Object, String> WORDS = Map.ofEntries(
            entry(Engine.SPARK, ""),
            entry(Engine.PHOTON, "photon"),
            entry(Engine.COMET, "comet"),
            entry(Engine.GLUTEN, "gluten"),
            entry(Engine.RAPIDS, "rapids"),
            entry(JoinType.INNER, "inner"),
            entry(JoinType.CROSS, "cross"),
            entry(JoinType.LEFT_OUTER, "left-outer"),
            entry(JoinType.RIGHT_OUTER, "right-outer"),
            entry(JoinType.FULL_OUTER, "full-outer"),
            entry(JoinType.LEFT_SEMI, "left-semi"),
            entry(JoinType.LEFT_ANTI, "left-anti"),
            entry(JoinType.LEFT_SINGLE, "left-single"),
            entry(JoinType.EXISTENCE, "existence"),
            entry(JoinStrategy.BROADCAST_HASH, "broadcast"),
            entry(JoinStrategy.SHUFFLED_HASH, "shuffled-hash"),
            entry(JoinStrategy.SORT_MERGE, "sort-merge"),
            entry(JoinStrategy.BROADCAST_NESTED_LOOP, "nested-loop"),
            entry(JoinStrategy.CARTESIAN_PRODUCT, "cartesian"),
            entry(Aggregate.Strategy.HASH, "hash"),
            entry(Aggregate.Strategy.OBJECT_HASH, "object-hash"),
            entry(Aggregate.Strategy.SORT, "sort"),
            entry(Write.Mode.APPEND, "append"),
            entry(Write.Mode.OVERWRITE, "overwrite"),
            entry(Write.Mode.CREATE, "create"),
            entry(Write.Mode.MODIFY, "modify"),
            entry(Write.Statement.MERGE, "merge"),
            entry(Write.Statement.UPDATE, "update"),
            entry(Write.Statement.DELETE, "delete"),
            entry(Input.Kind.LOCAL_ROWS, "local-rows"),
            entry(Input.Kind.METADATA, "metadata"),
            entry(Input.Kind.EMPTY, "empty"),
            entry(Input.Kind.ONE_ROW, "one-row"),
            entry(Input.Kind.RANGE, "range"),
            entry(Input.Kind.RDD, "rdd"),
            entry(Input.Kind.PREVIOUS_ROUND, "previous-round"),
            entry(Limit.Kind.TOP_N, "top-n"),
            entry(Limit.Kind.COLLECT, "collect"),
            entry(Limit.Kind.GLOBAL, "global"),
            entry(Limit.Kind.LOCAL, "local"),
            entry(Expand.Purpose.GROUPING_SETS, "grouping-sets"),
            entry(Expand.Purpose.DISTINCT_AGGREGATES, "distinct-aggregates"),
            entry(Expand.Purpose.OTHER, ""),
            entry(OpaqueCode.Kind.PYTHON_UDF, "python-udf"),
            entry(OpaqueCode.Kind.PANDAS_UDF, "pandas-udf"),
            entry(OpaqueCode.Kind.PANDAS_MAP, "pandas-map"),
            entry(OpaqueCode.Kind.PANDAS_GROUPS, "pandas-groups"),
            entry(OpaqueCode.Kind.LAMBDA, "lambda"),
            entry(OpaqueCode.Kind.LAMBDA_GROUPS, "lambda-groups"),
            entry(OpaqueCode.Kind.SERIALIZATION, "serialization"),
            entry(OpaqueCode.Kind.SCRIPT, "script"),
            entry(Stateful.Kind.AGGREGATE, "aggregate"),
            entry(Stateful.Kind.DEDUPLICATE, "deduplicate"),
            entry(Stateful.Kind.JOIN, "join"),
            entry(Stateful.Kind.LIMIT, "limit"),
            entry(Stateful.Kind.USER_STATE, "user-state"),
            entry(Subquery.Kind.SCALAR, ""),
            entry(Subquery.Kind.DYNAMIC_PRUNING, "dynamic-pruning"),
            entry(Subquery.Kind.BROADCAST_PRUNING, "broadcast-pruning"),
            entry(Subquery.Kind.RUNTIME_FILTER, "runtime-filter"),
            entry(Codegen.Status.SWITCHED_OFF, "switched off"),
            entry(Codegen.Status.TOO_MANY_FIELDS, "too many fields"),
            entry(Codegen.Status.UNSUPPORTED_EXPRESSION, "unsupported expression"),
            entry(PlainLine.PROJECT, "Project"),
            entry(PlainLine.BROADCAST, "Broadcast"),
            entry(PlainLine.CACHE, "Cache"),
            entry(PlainLine.SAMPLE, "Sample"),
            entry(PlainLine.JOB, "Command Job"),
            entry(Reused.SHUFFLE, "shuffle"),
            entry(Reused.BROADCAST, "broadcast"),
            entry(Reused.CACHE, "cache"),
            entry(Reused.RESULT, "result"),
            entry(Spread.HASH, "hash"),
            entry(Spread.RANGE, "range"),
            entry(Spread.ROUND_ROBIN, "round-robin"),
            entry(Spread.NONE, ""),
            entry(Tasks.MANY, ""),
            entry(Tasks.FEW, "few"),
            entry(Tasks.ONE, "single"),
            entry(Symbol.CONSTANT, "?"),
            entry(Symbol.MORE, "..."),
            entry(Symbol.WHOLE_TABLE, "the table"),
            entry(Symbol.WRITTEN_PARTITIONS, "the written partitions"),
            entry(Relation.EQUAL, "="),
            entry(Relation.NULL_SAFE_EQUAL, "<=>"),
            entry(Relation.NOT_EQUAL, "!="),
            entry(Relation.LESS, "<"),
            entry(Relation.AT_MOST, "<="),
            entry(Relation.GREATER, ">"),
            entry(Relation.AT_LEAST, ">="),
            entry(Relation.IN, "IN"),
            entry(Suffix.IS_NULL, "IS NULL"),
            entry(Suffix.IS_NOT_NULL, "IS NOT NULL"),
            entry(Suffix.DESCENDING, "DESC"),
            entry(ScanTrait.PUSHED_AGGREGATE, "aggregate"),
            entry(ScanTrait.PUSHED_LIMIT, "limit"),
            entry(ScanTrait.BUCKETED, "bucketed"),
            entry(ScanTrait.ONE_CONNECTION, "one connection"),
            entry(ScanTrait.ROW_BY_ROW, "row by row"),
            entry(ScanTrait.UNSPLITTABLE, "unsplittable"),
            entry(BuildSide.LEFT, "left"),
            entry(BuildSide.RIGHT, "right"),
            entry(BuildSide.EITHER, "either"),
            entry(BuildSide.ONE_ROW, "one row"),
            entry(BuildSide.LARGER, "the larger"),
            entry(Quantity.WORK, "work #"),
            entry(Quantity.LEAST_WORK, "at least #"),
            entry(Quantity.MOST_WORK, "at most #"),
            entry(Quantity.ROWS, "rows #"),
            entry(Quantity.READ, "read #"),
            entry(Quantity.SHUFFLED, "shuffled #"),
            entry(Quantity.BROADCAST, "broadcast #"),
            entry(Quantity.FILES, "files #"),
            entry(Quantity.LARGEST_TASK, "largest task #"),
            entry(Quantity.TASK_LOAD, "# of the task limit"),
            entry(Quantity.BROADCAST_LOAD, "# of the broadcast limit"),
            entry(Quantity.PAIR_LOAD, "# of the pair limit"),
            entry(Quantity.FILE_LOAD, "# of the file limit"),
            entry(Quantity.TASKS, "tasks #"),
            entry(Quantity.BUILT_SIDE, "built side #"),
            entry(Quantity.STREAMED_SIDE, "streamed side #"),
            entry(Quantity.DAYS, "days #"),
            entry(Quantity.PARTITIONS, "partitions #"),
            entry(Quantity.SELECTED, "selected #"),
            entry(Quantity.TABLE, "table #"),
            entry(Quantity.REPLACED, "replaced #"),
            entry(Detail.ORDERED_BY, "files ordered by"),
            entry(Detail.PARTITION_FILTERS, "partition filters"),
            entry(Detail.DYNAMIC_PRUNING, "dynamic pruning"),
            entry(Detail.PUSHED_FILTERS, "pushed filters"),
            entry(Detail.RESIDUAL_FILTERS, "residual filters"),
            entry(Detail.BLOCKED_FILTERS, "blocked filters"),
            entry(Detail.IGNORED_FILTERS, "ignored filters"),
            entry(Detail.NOT_NULL, "not null"),
            entry(Detail.OBSERVES, "observes"),
            entry(Detail.SENT_AS, "sent as"),
            entry(Detail.AS_OF, "as of"),
            entry(Detail.RUNTIME_FILTERS, "runtime filters"),
            entry(Detail.PUSHED_WORK, "pushed work"),
            entry(Detail.COLUMNS, "columns"),
            entry(Detail.READS_ALL_OF, "reads all of"),
            entry(Detail.READER, "reader"),
            entry(Detail.CASTS, "casts"),
            entry(Detail.CONDITION, "condition"),
            entry(Detail.BUILD_SIDE, "build side"),
            entry(Detail.FUNCTIONS, "functions"),
            entry(Detail.ORDER, "order"),
            entry(Detail.COPIES, "copies"),
            entry(Detail.CALLS, "calls"),
            entry(Detail.EXPLODED, "exploded expression"),
            entry(Detail.NO_CODEGEN, "no codegen"),
            entry(Detail.PARTITIONED_BY, "partitioned by"),
            entry(Detail.STATEMENT, "statement"),
            entry(Detail.REPLACES, "replaces"),
            entry(Detail.DROPPED_ORDER, "dropped order"),
            entry(Detail.FURTHER_WORK, "further work"),
            entry(Detail.WATERMARK, "watermark"),
            entry(Detail.UNBOUNDED_STATE, "no watermark"),
            entry(Detail.IGNORED_HINTS, "ignored hints"));

    private static final Map<List<Object>, Object> MEANINGS = WORDS.entrySet().stream()
            .collect(Collectors.toMap(word -> List.of(word.getKey().getClass(), word.getValue()), Map.Entry::getKey));

    private Vocabulary() {}

    /** The word for an enum constant or a {@link Detail}. */
    public static String word(Object constant) {
        return Objects.requireNonNull(WORDS.get(constant), () -> "An outline has no word for " + constant);
    }

    public static <T> Optional<T> meaning(Class<T> type, String word) {
        return Optional.ofNullable(type.cast(MEANINGS.get(List.of(type, word))));
    }
}
