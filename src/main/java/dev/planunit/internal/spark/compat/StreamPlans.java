package dev.planunit.internal.spark.compat;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnsupportedOperationChecker;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.streaming.OutputMode;
import scala.Option;

/** Plans a streaming query without starting it, as {@code explain} does, but in the query's own output mode. */
public final class StreamPlans {
    private static final String STREAMING = "org.apache.spark.sql.execution.streaming.";

    private StreamPlans() {}

    /** Throws what Spark would at the start of a query that it does not support. */
    public static QueryExecution firstBatch(SparkSession spark, LogicalPlan stream, OutputMode mode) {
        if (spark.sessionState().conf().isUnsupportedOperationCheckEnabled()) {
            UnsupportedOperationChecker.checkForStreaming(stream, mode);
        }
        Constructor<?> constructor =
                streamingType("runtime.", "IncrementalExecution").getConstructors()[0];
        // Each release of Spark adds parameters, and their types say what they need.
        Object[] arguments = Arrays.stream(constructor.getParameterTypes())
                .map(type -> switch (type.getSimpleName()) {
                    case "SparkSession" -> spark;
                    case "LogicalPlan" -> stream;
                    case "OutputMode" -> mode;
                    default -> blank(type);
                })
                .toArray();
        return (QueryExecution) Reflect.construct(constructor, arguments);
    }

    private static Object blank(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "String" -> "<unknown>";
            case "UUID" -> UUID.randomUUID();
            case "long" -> 0L;
            case "boolean" -> false;
            case "Option" -> Option.empty();
            case "Map" -> Reflect.create(Reflect.type("scala.collection.mutable.HashMap"));
            case "Value" -> CommandExecutionMode.SKIP();
            case "WatermarkPropagator" -> Reflect.call(Reflect.scalaObject(type.getName()), "noop");
            case "OffsetSeqMetadata", "OffsetSeqMetadataBase" ->
                Reflect.create(streamingType("checkpointing.", "OffsetSeqMetadata"), 0L, 0L, Scala.map(Map.of()));
            default -> throw new MissingMember("an IncrementalExecution without a " + type.getName(), null);
        };
    }

    /** Spark 4.1 moved these classes into subpackages. */
    private static Class<?> streamingType(String subpackage, String name) {
        return Reflect.type(STREAMING + subpackage + name, STREAMING + name);
    }
}
