package dev.planunit.internal.spark.table.delta;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.data.layout.TableFigures;
import dev.planunit.internal.spark.table.TableColumns;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Writes a made-up file's statistics as a Delta log has them. Delta skips no file at all if a filter names one column
 * without statistics, so a column of which nothing is declared gets the widest bounds.
 */
record DeltaStatistics(List<StructField> columns, TableFigures figures, ZoneId zone) {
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
        ValueType type = TableColumns.valueType(field.dataType());
        if (type != null) {
            Bounds bounds = known.containsKey(name) ? known.get(name) : widest(type, field.dataType());
            min.add(name, value(bounds.min(), type, field.dataType()));
            max.add(name, value(bounds.max(), type, field.dataType()));
        }
    }

    /** Skipping asks only whether none, some or all of a file's values are null. */
    private long nulls(StructField column, long rows) {
        Map<String, String> declared = figures.columns().getOrDefault(column.name(), Map.of());
        String count = declared.getOrDefault("nullCount", declared.containsKey("distinctCount") ? "0" : "some");
        return !column.nullable() || count.equals("0") ? 0 : Math.min(1, rows - 1);
    }

    private static Bounds widest(ValueType type, DataType exact) {
        return switch (type) {
            case TINYINT -> between(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SMALLINT -> between(Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> between(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case BIGINT -> between(Long.MIN_VALUE, Long.MAX_VALUE);
            case FRACTION -> {
                BigDecimal most = exact instanceof DecimalType decimal
                        ? BigDecimal.TEN
                                .pow(decimal.precision())
                                .subtract(BigDecimal.ONE)
                                .movePointLeft(decimal.scale())
                        : new BigDecimal("1e38");
                yield between(most.negate(), most);
            }
            case BOOLEAN -> new Bounds("false", "true");
            case DATE, TIMESTAMP -> new Bounds("1600-01-01", "9999-12-31");
            case STRING -> new Bounds("", "\uFFFD");
        };
    }

    private static Bounds between(Number min, Number max) {
        return new Bounds(min.toString(), max.toString());
    }

    private JsonPrimitive value(String text, ValueType type, DataType exact) {
        return switch (type) {
            case DATE, STRING -> new JsonPrimitive(text);
            case BOOLEAN -> new JsonPrimitive(Boolean.valueOf(text));
            case TIMESTAMP -> {
                LocalDateTime time = ValueType.timestamp(text);
                yield new JsonPrimitive(
                        exact.equals(DataTypes.TimestampType)
                                ? time.atZone(zone).toInstant().toString()
                                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
            }
            default -> new JsonPrimitive(new BigDecimal(text));
        };
    }
}
