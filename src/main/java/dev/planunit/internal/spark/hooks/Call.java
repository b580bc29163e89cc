package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Reflect;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The calls within Spark SQL that only the call stack reveals. */
public enum Call {
    IS_EMPTY("Dataset", "isEmpty", "Dataset"),
    SHOW("Dataset", "showString", "Dataset"),
    COLLECT("Dataset", "(.*\\$)?(collect|tail)(AsList|ToPython|AsArrowToPython)?(\\$.*)?|head", "Dataset"),
    CHECKPOINT("Dataset", "checkpoint", "Dataset"),
    ROWS_TO_USER_CODE("Dataset", "withNewRDDExecutionId", "Dataset"),
    SAVE_AS_TABLE("DataFrameWriter", "saveAsTable", "DataFrameWriter"),
    STREAM_START("DataStreamWriter", "startInternal", "streaming.DataStreamWriter", "DataStreamWriter"),
    SOURCE_LOOKUP("DataSource", "lookupDataSourceV2", "execution.datasources.DataSource$"),
    DELTA_WRITE("TransactionalWrite", "writeFiles", "delta.files.TransactionalWrite"),
    SESSION_SET_BY_SPARK("", "withActive|.*withThreadLocalCaptured.*", "SparkSession"),
    UNION_ESTIMATE(3, "UnionEstimation", ".*", "catalyst.plans.logical.statsEstimation.UnionEstimation"),
    SESSION_BUILDER(12, "SparkSession$Builder", ".*", "SparkSession$Builder"),
    // These need no owner: a read of a declared file that is not recognized as one of them is refused.
    TEXT_INFERENCE("", ".*(inferSchema|\\$infer\\$).*"),
    AVRO_INFERENCE("Avro", ".*inferAvroSchemaFromFiles.*"),
    FOOTER_INFERENCE("", ".*(readSchema|readParquetFootersInParallel).*");

    private static final String SPARK_SQL = "org.apache.spark.sql.";

    private final int depth;
    private final String type;
    private final Pattern method;

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
    private final List<String> owners;

    Call(String type, String method, String... owners) {
        this(Integer.MAX_VALUE, type, method, owners);
    }

    /**
     * @param depth how many frames are searched
     * @param type a part of the name of the class on the stack
     * @param owners classes of which one must declare the method
     */
    Call(int depth, String type, String method, String... owners) {
        this.depth = depth;
        this.type = type;
        this.method = Pattern.compile(method);
        this.owners = List.of(owners);
    }

    /** Throws if this Spark has renamed the method, since the answer would then always be no. */
    public boolean isRunning() {
        boolean running = StackWalker.getInstance()
                .walk(frames -> frames.limit(depth)
                        .anyMatch(frame -> frame.getClassName().startsWith(SPARK_SQL)
                                && frame.getClassName().contains(type)
                                && method.matcher(frame.getMethodName()).matches()));
        if (!running && !owners.isEmpty()) {
            Jvm.prove("recognize a call of " + owners.get(0) + "." + method, this::canBeRecognized);
        }
        return running;
    }

    private boolean canBeRecognized() {
        if (this == DELTA_WRITE
                && Reflect.findType("io.delta.tables.DeltaTable").isEmpty()) {
            return true;
        }
        return owners.stream()
                .flatMap(owner -> Stream.of(SPARK_SQL + "classic." + owner, SPARK_SQL + owner))
                .flatMap(owner -> Reflect.findType(owner).stream())
                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                .anyMatch(declared -> method.matcher(declared.getName()).matches());
    }
}
