package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.IcebergLayout;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.spark.compat.IcebergObjects.FileMetrics;
import dev.planunit.internal.spark.compat.IcebergTableView;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * The counts and bounds that Iceberg would have kept of one column for each file. Where the declaration is silent they rule
 * out no file, but still let Iceberg answer {@code count}, {@code min} and {@code max} from metadata, as in production.
 */
final class IcebergColumnMetrics {
    private final IcebergLayout layout;
    private final String name;
    private final Integer id;
    private final Object icebergType;
    private final Optional<IcebergValues> values;
    private final boolean bounded;
    private final boolean floating;
    private final boolean neverNull;
    private final int partition;
    private final @Nullable Bounds widest;
    private final Map<String, ByteBuffer> encoded = new HashMap<>();

    IcebergColumnMetrics(IcebergLayout layout, IcebergSchema schema, StructField column, boolean bounded, ZoneId zone) {
        this.layout = layout;
        this.bounded = bounded;
        name = column.name();
        id = schema.id(name);
        icebergType = schema.icebergType(name);
        partition = layout.positionOf(name);
        boolean hidden = partition >= 0 && !layout.transforms().get(partition).isIdentity();
        values = schema.values(name, hidden ? ZoneOffset.UTC : zone);
        floating = values.filter(known -> known.type() == ValueType.FRACTION).isPresent()
                && !(column.dataType() instanceof DecimalType);
        neverNull = !column.nullable()
                || partition >= 0
                || "0"
                        .equals(layout.figures()
                                .columns()
                                .getOrDefault(name, Map.of())
                                .get("nullCount"));
        // The bounds of strings are cut short, so Iceberg answers nothing from them.
        widest = values.filter(known -> known.type() != ValueType.STRING)
                .map(IcebergValues::widest)
                .orElse(null);
    }

    void add(MadeUpFile file, FileMetrics metrics) {
        boolean allNull =
                partition >= 0 && file.partitionValues().get(partition).equals(PartitionValues.NULL);
        metrics.values().put(id, file.rows());
        metrics.nulls().put(id, allNull ? file.rows() : neverNull ? 0 : Math.min(1, file.rows() - 1));
        if (floating) {
            metrics.nans().put(id, 0L);
        }
        Bounds declared = layout.bounds(file, name);
        Bounds bounds = declared == null ? widest : declared;
        if (bounded && !allNull && bounds != null) {
            metrics.lower().put(id, encode(bounds.min()));
            metrics.upper().put(id, encode(bounds.max()));
        }
    }

    private ByteBuffer encode(String value) {
        return encoded.computeIfAbsent(
                value,
                text -> IcebergTableView.TO_BYTES.of(
                        IcebergTableView.type("types.Conversions"),
                        icebergType,
                        values.orElseThrow().parse(text)));
    }
}
