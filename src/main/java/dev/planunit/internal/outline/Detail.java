package dev.planunit.internal.outline;

import dev.planunit.internal.outline.Shape.Call;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Write;
import java.util.List;

/**
 * A kind of line under an operator, or about the plan as a whole.
 *
 * @param <T> the type of its items
 */
public final class Detail<T> {
    public static final Detail<Shape> PARTITION_FILTERS = new Detail<>(Shape.class);
    public static final Detail<Shape> DYNAMIC_PRUNING = new Detail<>(Shape.class);
    public static final Detail<Shape> PUSHED_FILTERS = new Detail<>(Shape.class);
    public static final Detail<Shape> RESIDUAL_FILTERS = new Detail<>(Shape.class);
    public static final Detail<Shape> BLOCKED_FILTERS = new Detail<>(Shape.class);
    /** Those that Spark lists as pushed, and the reader makes no use of. */
    public static final Detail<Shape> IGNORED_FILTERS = new Detail<>(Shape.class);
    /** The columns with an {@code IS NOT NULL} that follows from nothing else in the query. */
    public static final Detail<Name> NOT_NULL = new Detail<>(Name.class);

    /** The columns in the metrics of {@code observe()}. */
    public static final Detail<Shape> OBSERVES = new Detail<>(Shape.class);
    /** {@code arrow} for a Python UDF whose rows travel in batches, although it is called for each. */
    public static final Detail<Name> SENT_AS = new Detail<>(Name.class);
    /** All that an ASOF join tests besides its keys. */
    public static final Detail<Shape> AS_OF = new Detail<>(Shape.class);

    public static final Detail<Name> RUNTIME_FILTERS = new Detail<>(Name.class);
    public static final Detail<Claim> PUSHED_WORK = new Detail<>(Claim.class);
    public static final Detail<Name> COLUMNS = new Detail<>(Name.class);
    public static final Detail<Shape> READS_ALL_OF = new Detail<>(Shape.class);
    public static final Detail<Claim> READER = new Detail<>(Claim.class);
    public static final Detail<Shape> CONDITION = new Detail<>(Shape.class);
    /** The columns of the join keys that Spark casts, where the keys do not show it. Not in format 1. */
    public static final Detail<Name> CASTS = new Detail<>(Name.class);

    public static final Detail<BuildSide> BUILD_SIDE = new Detail<>(BuildSide.class);
    public static final Detail<Name> FUNCTIONS = new Detail<>(Name.class);
    public static final Detail<Shape> ORDER = new Detail<>(Shape.class);
    public static final Detail<Integer> COPIES = new Detail<>(Integer.class);
    public static final Detail<CostlyCall> CALLS = new Detail<>(CostlyCall.class);
    public static final Detail<Shape> EXPLODED = new Detail<>(Shape.class);
    public static final Detail<Codegen.Status> NO_CODEGEN = new Detail<>(Codegen.Status.class);
    public static final Detail<Name> PARTITIONED_BY = new Detail<>(Name.class);
    public static final Detail<Write.Statement> STATEMENT = new Detail<>(Write.Statement.class);
    public static final Detail<Shape> REPLACES = new Detail<>(Shape.class);

    public static final Detail<Shape> DROPPED_ORDER = new Detail<>(Shape.class);
    public static final Detail<Void> FURTHER_WORK = new Detail<>(Void.class);
    public static final Detail<Void> WATERMARK = new Detail<>(Void.class);
    /** In a dry run of streaming queries, the operators that keep their state for good. */
    public static final Detail<String> UNBOUNDED_STATE = new Detail<>(String.class);

    public static final Detail<String> IGNORED_HINTS = new Detail<>(String.class);

    /** The columns by which a filter skips files. They follow from the declaration, and are no part of the shape. */
    public static final Detail<Name> ORDERED_BY = new Detail<>(Name.class);

    final Class<T> type;

    private Detail(Class<T> type) {
        this.type = type;
    }

    /** What one such line says. With no values and nothing unknown it says that there is none. */
    public record Items(List<?> values, boolean unknown) {
        public static final Items NONE = new Items(List.of(), false);
        public static final Items UNKNOWN = new Items(List.of(), true);
    }

    /** A trait that a scan has or, if it is not certain, may have. */
    public record Claim(ScanTrait trait, boolean certain) {}

    /** A UDF, parser or regular expression, and how often it runs on the same input. */
    public record CostlyCall(Call call, boolean isJvmUdf, int times) {}

    public enum ScanTrait {
        PUSHED_AGGREGATE,
        PUSHED_LIMIT,
        BUCKETED,
        ONE_CONNECTION,
        ROW_BY_ROW,
        UNSPLITTABLE
    }

    /** What the tree itself does not show of a join's build side. */
    public enum BuildSide {
        LEFT,
        RIGHT,
        EITHER,
        ONE_ROW,
        /** The figures tell this, and only format 1 has a word for it. */
        LARGER
    }
}
