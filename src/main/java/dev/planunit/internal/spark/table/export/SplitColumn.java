package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.SqlType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What one task finds in one column of one split. Its size does not grow with the split's rows. */
final class SplitColumn implements Serializable {
    /** The least hashes are a random sample of the distinct values. So many count them to within about 2%. */
    static final int MOST_HASHES = 4096;

    private static final int LONGEST_TEXT = 32;
    private static final long serialVersionUID = 1;

    long rows;

    /** The rows that are not null, to which the next two sums belong. */
    long values;

    long bytes;
    long elements;

    /** In ascending order. */
    long[] leastHashes = {};

    /** The hashes of a random sample of the rows that are not null. */
    final long[] hashes;

    /** The values of that sample, as Spark's rows hold them. Null stands for one that no export shows. */
    final @Nullable String[] texts;

    private final transient TreeSet<Long> least = new TreeSet<>();
    private transient long greatestKept = Long.MAX_VALUE;

    private SplitColumn(int sampleSize) {
        hashes = new long[sampleSize];
        texts = new String[sampleSize];
    }

    /** Reads rows that hold the columns, and after them the hash of each. */
    static SplitColumn[] read(Iterator<InternalRow> rows, StructField[] fields, int sampleSize, long seed) {
        SplitColumn[] columns = new SplitColumn[fields.length];
        Arrays.setAll(columns, i -> new SplitColumn(sampleSize));
        SplittableRandom random = new SplittableRandom(seed);
        rows.forEachRemaining(row -> {
            for (int i = 0; i < fields.length; i++) {
                columns[i].add(row, i, fields[i].dataType(), row.getLong(fields.length + i), random);
            }
        });
        for (SplitColumn column : columns) {
            column.leastHashes = column.least.stream().mapToLong(hash -> hash).toArray();
        }
        return columns;
    }

    int sampled() {
        return (int) Math.min(values, hashes.length);
    }

    private void add(InternalRow row, int at, DataType type, long hash, SplittableRandom random) {
        rows++;
        if (row.isNullAt(at)) {
            return;
        }
        long size = bytes(row, at, type);
        bytes += size;
        if (type instanceof ArrayType) {
            elements += row.getArray(at).numElements();
        } else if (type instanceof MapType) {
            elements += row.getMap(at).numElements();
        }
        if (hash < greatestKept && least.add(hash) && least.size() > MOST_HASHES) {
            greatestKept = least.last();
            least.remove(greatestKept);
        }
        // Each row has the same chance to be in the sample at the end.
        long slot = values < hashes.length ? values : random.nextLong(values + 1);
        values++;
        if (slot < hashes.length) {
            boolean isShort =
                    size <= LONGEST_TEXT && SqlType.of(type.typeName()).isDeclarable();
            hashes[(int) slot] = hash;
            texts[(int) slot] = isShort ? row.get(at, type).toString() : null;
        }
    }

    /** Returns the bytes of the plain values in it, without the offsets that a row adds. */
    private static long bytes(SpecializedGetters holder, int at, DataType type) {
        if (holder.isNullAt(at)) {
            return 0;
        } else if (type instanceof StringType) {
            return holder.getUTF8String(at).numBytes();
        } else if (type instanceof BinaryType) {
            return holder.getBinary(at).length;
        } else if (type instanceof ArrayType array) {
            return bytes(holder.getArray(at), array.elementType());
        } else if (type instanceof MapType map) {
            MapData entries = holder.getMap(at);
            return bytes(entries.keyArray(), map.keyType()) + bytes(entries.valueArray(), map.valueType());
        } else if (type instanceof StructType struct) {
            StructField[] fields = struct.fields();
            InternalRow inner = holder.getStruct(at, fields.length);
            return IntStream.range(0, fields.length)
                    .mapToLong(i -> bytes(inner, i, fields[i].dataType()))
                    .sum();
        }
        return type.defaultSize();
    }

    private static long bytes(ArrayData array, DataType type) {
        return IntStream.range(0, array.numElements())
                .mapToLong(i -> bytes(array, i, type))
                .sum();
    }
}
