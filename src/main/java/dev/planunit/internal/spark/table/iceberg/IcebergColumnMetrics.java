package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.layout.IcebergLayout;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.spark.compat.IcebergObjects.FileMetrics;
import dev.planunit.internal.spark.compat.IcebergTableView;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * The counts and bounds that Iceberg would have kept of one column for each file. Where the declaration is silent they rule
 * out no file, but still let Iceberg answer {@code count}, {@code min} and {@code max} from metadata, as in production.
 */
final class IcebergColumnMetrics {
    private final String name;
    private final Integer id;
    private final Object icebergType;
    private final Optional<IcebergValues> values;
    private final boolean bounded;
    private final boolean floating;
    private final boolean neverNull;
    private final int partition;
    private final @Nullable Bounds widest;
    private final Map<Value, ByteBuffer> encoded = new HashMap<>();

    IcebergColumnMetrics(IcebergLayout layout, IcebergSchema schema, StructField column, boolean bounded, ZoneId zone) {
        this.bounded = bounded;
        name = column.name();
        id = schema.id(name);
        icebergType = schema.icebergType(name);
        partition = layout.positionOf(name);
        boolean hidden = partition >= 0 && !layout.transforms().get(partition).isIdentity();
        values = schema.values(name, hidden ? ZoneOffset.UTC : zone);
        SqlType type = SqlType.of(column.dataType().typeName());
        floating = type.is(SqlType.Kind.FLOAT, SqlType.Kind.DOUBLE);
        ColumnStats declared = layout.layout().profile().declared().of(name);
        neverNull = !column.nullable() || partition >= 0 || declared.get(Statistic.NULL_COUNT, 1) == 0;
        // The bounds of strings are cut short, so Iceberg answers nothing from them.
        widest = type.hasBounds() ? Bounds.widest(type) : null;
    }

    void add(MadeUpFile file, FileMetrics metrics) {
        boolean allNull =
                partition >= 0 && file.partitionValues().get(partition).equals(PartitionValues.NULL);
        metrics.values().put(id, file.rows());
        metrics.nulls().put(id, allNull ? file.rows() : neverNull ? 0 : Math.min(1, file.rows() - 1));
        if (floating) {
            metrics.nans().put(id, 0L);
        }
        Bounds declared = file.bounds().get(name);
        Bounds bounds = declared == null ? widest : declared;
        if (bounded && !allNull && bounds != null) {
            metrics.lower().put(id, encode(bounds.min()));
            metrics.upper().put(id, encode(bounds.max()));
        }
    }

    private ByteBuffer encode(Value value) {
        return encoded.computeIfAbsent(
                value,
                key -> IcebergTableView.TO_BYTES.of(
                        IcebergTableView.type("types.Conversions"),
                        icebergType,
                        values.orElseThrow().toIceberg(value)));
    }
}
