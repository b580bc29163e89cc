package dev.planunit.internal.spark.table.delta;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.MadeUpFile;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Writes a made-up file's statistics as a Delta log has them. Delta skips no file at all if a filter names one column
 * without statistics, so a column of which nothing is declared gets the widest bounds.
 */
record DeltaStatistics(List<StructField> columns, TableStats figures, ZoneId zone) {
    String of(MadeUpFile file, boolean hasDeletedRows) {
        JsonObject min = new JsonObject();
        JsonObject max = new JsonObject();
        JsonObject nulls = new JsonObject();
        for (StructField column : columns) {
            add(column, file.bounds(), nulls(column, file.rows()), min, max, nulls);
        }
        JsonObject statistics = new JsonObject();
        statistics.addProperty("numRecords", file.rows());
        statistics.add("minValues", min);
        statistics.add("maxValues", max);
        statistics.add("nullCount", nulls);
        statistics.addProperty("tightBounds", !hasDeletedRows);
        return statistics.toString();
    }

    private void add(
            StructField field,
            Map<String, Bounds> known,
            long nullCount,
            JsonObject min,
            JsonObject max,
            JsonObject nulls) {
        String name = field.name();
        if (field.dataType() instanceof StructType struct) {
            List.of(min, max, nulls).forEach(parent -> parent.add(name, new JsonObject()));
            for (StructField inner : struct.fields()) {
                add(
                        inner,
                        Map.of(),
                        nullCount,
                        min.getAsJsonObject(name),
                        max.getAsJsonObject(name),
                        nulls.getAsJsonObject(name));
            }
            return;
        }
        nulls.addProperty(name, nullCount);
        SqlType type = SqlType.of(field.dataType().typeName());
        if (type.isDeclarable()) {
            Bounds bounds = known.containsKey(name) ? known.get(name) : Bounds.widest(type);
            min.add(name, json(bounds.min(), type));
            max.add(name, json(bounds.max(), type));
        }
    }

    /** Skipping asks only whether none, some or all of a file's values are null. */
    private long nulls(StructField column, long rows) {
        ColumnStats declared = figures.of(column.name());
        boolean hasNone = declared.get(Statistic.NULL_COUNT, declared.has(Statistic.DISTINCT_COUNT) ? 0 : 1) == 0;
        return !column.nullable() || hasNone ? 0 : Math.min(1, rows - 1);
    }

    private JsonPrimitive json(Value value, SqlType type) {
        if (value instanceof Value.Numeric number) {
            return new JsonPrimitive(number.amount());
        }
        return switch (type.kind()) {
            case BOOLEAN -> new JsonPrimitive(Boolean.valueOf(value.toString()));
            case TIMESTAMP -> new JsonPrimitive(Values.toJava(value, type, zone).toString());
            case TIMESTAMP_NTZ -> new JsonPrimitive(value.toString().replace(' ', 'T'));
            default -> new JsonPrimitive(value.toString());
        };
    }
}
