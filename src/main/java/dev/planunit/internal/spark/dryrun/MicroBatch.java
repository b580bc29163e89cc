package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.ConstructorView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.StreamPlans;
import dev.planunit.internal.spark.compat.StreamView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.hooks.Subclass;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.spark.read.scan.FileScanReader;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Stateful;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.Option;
import scala.Tuple2;

/**
 * Takes the place of the session's streaming queries. Each that the job starts handles one batch at once, on the job's
 * thread, and has then terminated. Its sources are declared files, so the batch is planned as any other query is.
 */
final class MicroBatch implements Subclass.Overrides {
    private final SparkSession spark;
    private final long bytes;
    private final Outputs outputs;
    private final PlanningErrors errors;
    private final List<String> unboundedState = new CopyOnWriteArrayList<>();

    MicroBatch(SparkSession spark, long bytes, Outputs outputs, PlanningErrors errors) {
        this.errors = errors;
        this.spark = spark;
        this.bytes = bytes;
        this.outputs = outputs;
    }

    @Override
    public Object call(Object manager, String method, Object[] arguments) {
        if (!method.equals("startQuery")) {
            return true;
        }
        try {
            return start(arguments);
        } catch (Exception e) {
            errors.noteThrown(e);
            throw e;
        }
    }

    private Object start(Object[] arguments) {
        Dataset<?> stream = find(arguments, Dataset.class).orElseThrow();
        noteState(
                stream.queryExecution().analyzed(),
                find(arguments, OutputMode.class).orElseThrow());
        Dataset<?> batch =
                StreamView.withPlan(stream, asBatch(stream.queryExecution().analyzed()));
        write(batch, arguments);
        return terminatedQuery(arguments[0] instanceof Option<?> name && name.isDefined() ? name.get() : null);
    }

    /** A batch query has neither state nor watermark, so Spark plans the stream too, to tell which state it drops. */
    private void noteState(LogicalPlan stream, OutputMode mode) {
        Plan plan = PlanReader.read(StreamPlans.firstBatch(spark, stream, mode), Run.NEVER);
        plan.nodes(Stateful.class).stream()
                .filter(state -> !state.watermarked().orElse(true))
                .forEach(state -> unboundedState.add(plan.describe(state)));
    }

    /** The operators of the job's streams that keep their state for good. */
    List<String> unboundedState() {
        return List.copyOf(unboundedState);
    }

    private LogicalPlan asBatch(LogicalPlan operator) {
        if (!operator.isStreaming()) {
            return operator;
        } else if (operator instanceof LeafNode) {
            return source(operator);
        }
        LogicalPlan batch = operator.mapChildren(this::asBatch);
        return StreamView.DEDUPLICATION_KEYS
                .find(batch)
                .<LogicalPlan>map(keys -> ConstructorView.DEDUPLICATE.create(
                        keys, TreeView.children(batch, LogicalPlan.class).get(0)))
                .orElse(batch);
    }

    private LogicalPlan source(LogicalPlan stream) {
        Optional<DataSource> files = StreamView.V1_SOURCE.find(stream);
        String name = files.flatMap(source -> Scala.optional(source.catalogTable(), CatalogTable.class)
                        .map(table -> table.identifier().table())
                        .or(() -> Scala.optional(source.options().get("path"), String.class)
                                .map(path -> new org.apache.hadoop.fs.Path(path).getName())))
                .or(() -> StreamView.V2_NAME.find(stream).flatMap(table -> table.map(Identifier::name)))
                .or(() -> StreamView.SOURCE_NAME.find(stream))
                .orElse("stream");
        TableDefinition batch = new TableDefinition();
        batch.schema = stream.schema();
        batch.provider = files.map(source -> source.className().toLowerCase(Locale.ROOT))
                .filter(format -> format.matches("json|csv|orc"))
                .orElse("parquet");
        batch.location = "stream://micro-batch/" + name.replaceAll("\\W+", "_");
        batch.ifExists = TableDefinition.IfExists.REPLACE;
        batch.properties.put(Sizing.SIZE, Long.toString(bytes));
        outputs.declare(spark, batch);
        LogicalRelation read = (LogicalRelation) spark.read()
                .schema(batch.schema)
                .format(batch.provider)
                .load(batch.location)
                .queryExecution()
                .analyzed();
        return ConstructorView.RELATION.create(read.relation(), Scala.seq(TreeView.OUTPUT.of(stream)), false);
    }

    @SuppressWarnings("unchecked") // The sink holds a function and an encoder for one type.
    private void write(Dataset<?> batch, Object[] arguments) {
        Table sink = find(arguments, Table.class).orElseThrow();
        if (Reflect.is(sink, "ForeachBatchSink")) {
            var function = (Function2<Object, Object, Object>)
                    StreamView.BATCH_WRITER.of(sink).orElseThrow();
            function.apply(
                    batch.as((Encoder<?>) StreamView.BATCH_ENCODER.of(sink).orElseThrow()), 0L);
            return;
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(
                Scala.map(find(arguments, scala.collection.Map.class).orElseThrow(), String.class, String.class));
        Optional<String> table = find(arguments, CatalogTable.class)
                .map(entry -> entry.identifier().quotedString())
                .or(() -> find(arguments, Tuple2.class)
                        .map(named -> ((CatalogPlugin) named._1()).name() + "." + named._2()));
        if (table.isPresent()) {
            batch.to(spark.table(table.get()).schema()).write().insertInto(table.get());
        } else if (Reflect.is(sink, "FileStreamSink") || Reflect.is(sink, "DeltaSink")) {
            boolean files = Reflect.is(sink, "FileStreamSink");
            String format = files
                    ? FileScanReader.formatName(StreamView.FILE_FORMAT.of(sink).orElseThrow())
                    : TableFormat.DELTA.provider();
            String[] partitioning = files
                    ? Scala.list(StreamView.FILE_PARTITIONS.of(sink).orElseThrow(), String.class)
                            .toArray(String[]::new)
                    : new String[0];
            var writer = batch.write().format(format).mode(SaveMode.Append);
            (partitioning.length == 0 ? writer : writer.partitionBy(partitioning)).save(options.get("path"));
        } else {
            batch.write().format("noop").mode(SaveMode.Append).save();
        }
    }

    /** The argument of this type, which may be in an {@code Option}. */
    private static <T> Optional<T> find(Object[] arguments, Class<T> type) {
        return Arrays.stream(arguments)
                .map(argument -> argument instanceof Option<?> option && option.isDefined() ? option.get() : argument)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    private Object terminatedQuery(@Nullable Object name) {
        Class<?> type = Reflect.type(
                "org.apache.spark.sql.classic.StreamingQuery", "org.apache.spark.sql.streaming.StreamingQuery");
        UUID id = UUID.randomUUID();
        return Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> switch (method.getName()) {
                    case "name" -> name;
                    case "id", "runId" -> id;
                    case "sparkSession" -> spark;
                    case "isActive" -> false;
                    case "awaitTermination" -> true;
                    case "exception" -> Option.empty();
                    case "recentProgress" ->
                        java.lang.reflect.Array.newInstance(
                                method.getReturnType().getComponentType(), 0);
                    case "hashCode" -> id.hashCode();
                    case "equals" -> proxy == arguments[0];
                    case "toString" -> "A streaming query of a dry run";
                    default -> null;
                });
    }
}
