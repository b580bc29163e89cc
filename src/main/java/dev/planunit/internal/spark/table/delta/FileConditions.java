package dev.planunit.internal.spark.table.delta;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;

import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.EvaluationView;
import dev.planunit.internal.spark.table.delta.MadeUpLog.Entry;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Evaluates the conditions that Delta puts on the files of one made-up log, once for all files that are alike. */
final class FileConditions {
    private static final StructType PARTITION = new StructType()
            .add("partitionValues", DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType));

    /** By the text of the statistics, which the log's entries hold on to. */
    private final Map<String, InternalRow> parsed = new WeakHashMap<>();

    List<Entry> byPartition(List<Entry> entries, Column condition, Object snapshot) {
        if (condition.toString().equals("true")) {
            return entries;
        }
        return byPartitionHere(entries, noRows(PARTITION).where(condition))
                .orElseGet(() ->
                        askSpark(entries, DeltaView.WITH_STATS.of(snapshot).where(condition)));
    }

    /** The same for a condition that Delta has already put on all files. */
    static List<Entry> byPartition(List<Entry> entries, Dataset<?> filtered) {
        return byPartitionHere(entries, filtered).orElseGet(() -> askSpark(entries, filtered));
    }

    private static Optional<List<Entry>> byPartitionHere(List<Entry> entries, Dataset<?> filtered) {
        return test(filtered)
                .map(test -> filter(entries, Entry::partition, values -> test.test(row(values, filtered.schema()))));
    }

    List<Entry> byStatistics(List<Entry> entries, Column condition, Object snapshot) {
        StructType schema = DeltaView.STATS_SCHEMA.of(snapshot);
        Map<String, InternalRow> rows = parse(entries, schema);
        return test(noRows(new StructType().add("stats", schema)).where(condition))
                .map(test -> filter(entries, Entry::statistics, text -> test.test(rows.get(text))))
                .orElseGet(() ->
                        askSpark(entries, DeltaView.WITH_STATS.of(snapshot).where(condition)));
    }

    private static <T> List<Entry> filter(List<Entry> entries, Function<Entry, T> part, Predicate<T> test) {
        Map<T, Boolean> answers = new IdentityHashMap<>();
        return entries.stream()
                .filter(entry -> answers.computeIfAbsent(part.apply(entry), test::test))
                .toList();
    }

    private static Dataset<Row> noRows(StructType schema) {
        return SparkSession.active().createDataFrame(List.<Row>of(), schema);
    }

    private static Optional<Predicate<InternalRow>> test(Dataset<?> filtered) {
        return EvaluationView.predicate(filtered.queryExecution().analyzed());
    }

    /** For a condition that only the optimizer makes ready, such as one with {@code current_date()} in a DELETE. */
    private static List<Entry> askSpark(List<Entry> entries, Dataset<?> filtered) {
        Set<String> paths = filtered.select(col("path")).collectAsList().stream()
                .map(row -> row.getString(0))
                .collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> paths.contains(DeltaView.FILE_PATH.of(entry.action())))
                .toList();
    }

    private synchronized Map<String, InternalRow> parse(List<Entry> entries, StructType schema) {
        List<String> texts = entries.stream().map(Entry::statistics).distinct().toList();
        List<String> unknown =
                texts.stream().filter(text -> !parsed.containsKey(text)).toList();
        if (!unknown.isEmpty()) {
            // The optimizer computes this, and leaves no job to run.
            InternalRow[] rows = SparkSession.active()
                    .createDataset(unknown, Encoders.STRING())
                    .select(from_json(col("value"), schema))
                    .queryExecution()
                    .executedPlan()
                    .executeCollect();
            for (int i = 0; i < rows.length; i++) {
                parsed.put(unknown.get(i), rows[i]);
            }
        }
        Map<String, InternalRow> rows = new HashMap<>();
        texts.forEach(text -> rows.put(text, parsed.get(text)));
        return rows;
    }

    private static InternalRow row(Map<String, String> values, StructType schema) {
        InternalRow row = new GenericInternalRow(schema.fields().length);
        row.update(
                schema.fieldIndex(PARTITION.fields()[0].name()),
                new ArrayBasedMapData(array(values.keySet()), array(values.values())));
        return row;
    }

    private static GenericArrayData array(Collection<String> texts) {
        return new GenericArrayData(texts.stream().map(UTF8String::fromString).toArray());
    }
}
