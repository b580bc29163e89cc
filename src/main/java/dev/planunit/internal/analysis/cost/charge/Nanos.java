package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.Groups;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import java.util.List;

/** The task CPU time of Spark's basic steps, in nanoseconds. Only their proportions matter. */
public final class Nanos {
    /** The time that counts as one byte of {@link Measure#WORK}. */
    public static final double PER_UNIT_OF_WORK = 10;

    /** The factor by which these times may be off for one query. */
    public static final double SPREAD = 1.6;

    public static final double TASK = 3e6;
    public static final double EMPTY_TASK = 0.4e6;
    public static final double OPEN_FILE = 1e6;
    public static final double CREATE_FILE = 8e6;

    public static final double FETCH_BYTE = 0.7;
    public static final double DECODE_BYTE = 2;
    public static final double DECODE_VALUE = 7;
    /** Without the vectorized reader. */
    public static final double DECODE_VALUE_BY_ROW = 40;

    public static final double DECODE_NESTED_VALUE = 20;
    public static final double PARSE_CSV_BYTE = 12;
    public static final double PARSE_JSON_BYTE = 12;
    public static final double PARSE_VALUE = 100;
    public static final double SCAN_ROW = 3;
    public static final double RESULT_ROW = 20;
    public static final double WRITE_VALUE = 55;
    public static final double WRITE_BYTE = 3;

    /** Copying a row between operators, for each of its bytes. */
    public static final double COPY_BYTE = 0.2;

    public static final double CACHE_VALUE = 70;

    public static final double SHUFFLE_WRITE_ROW = 130;
    public static final double SHUFFLE_WRITE_BYTE = 2.6;
    public static final double SHUFFLE_READ_ROW = 60;
    public static final double SHUFFLE_READ_BYTE = 1;
    /** For each pair of a map task and a partition that it has rows for. */
    public static final double SHUFFLE_BLOCK = 40e3;

    static final double SORT_ROW = 90;
    static final double SORT_BYTE = 1;
    public static final double COMPARE = 10;

    static final double COMPARE_TIE = 25;
    static final double HASH_KEY = 8;
    /** A look-up in a hash table that is far larger than the processor's caches. */
    static final double CACHE_MISS = 120;

    public static final double HASH_INSERT = 170;
    public static final double MERGE_ROW = 35;
    public static final double PAIR = 2.5;
    public static final double INTERPRETED_PAIR = 25;

    public static final double AGGREGATE_VALUE = 7;
    public static final double AGGREGATE_OBJECT = 130;

    /** Finding a value in a set takes this much longer each time that the set doubles. */
    public static final double AGGREGATE_SET = 17;

    public static final double AGGREGATE_SKETCH = 400;

    /** An exact percentile counts each value in a map, and stores, merges and sorts each different one. */
    public static final double PERCENTILE_ROW = 700;

    public static final double PERCENTILE_VALUE = 1200;

    /** Adding to a decimal that no longer fits a long, and is read from its group's row and written back. */
    public static final double DECIMAL_SUM = 115;

    public static final double WINDOW_ROW = 120;
    public static final double WINDOW_VALUE = 40;
    public static final double SLIDING_ROW = 5;
    public static final double FOLLOWING_ROW = 25;
    public static final double GENERATE_ROW = 12;

    private Nanos() {}

    /** Finding a row's keys in a hash table with so many entries. */
    public static double lookUp(List<ColumnEstimate> keys, double entries) {
        double nanos = CACHE_MISS * entries / (entries + 500_000);
        for (ColumnEstimate key : keys) {
            nanos += HASH_KEY + (key.type().isVariable() ? key.width() : 0);
        }
        return nanos;
    }

    /** Sorting one of so many rows. Spark sorts by a radix where eight bytes hold the whole key. */
    public static double sort(List<ColumnEstimate> keys, double rows, double rowBytes) {
        boolean byRadix = keys.size() == 1 && !keys.get(0).type().isVariable();
        // Only the first key is at hand, so rows that have the same one are fetched to be compared.
        double ties = keys.size() < 2 ? 1 : rows * Groups.sameGroupChance(keys.subList(0, 1));
        return SORT_ROW
                + SORT_BYTE * rowBytes
                + (byRadix ? 0 : COMPARE * RowWidths.bits(rows) + COMPARE_TIE * RowWidths.bits(ties));
    }
}
