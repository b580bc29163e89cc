package dev.planunit.internal.spark.table.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the estimate from 64 splits against the true count, where they are all, a tenth and a hundredth of the table. */
class DistinctCountsTest {
    private static final int ROWS_PER_SPLIT = 1000;

    private static LongUnaryOperator column(String kind, long parameter) {
        return switch (kind) {
            case "runs" -> row -> row / parameter;
            case "uniform" -> row -> (long) (random(row) * parameter);
            case "zipf" -> row -> (long) Math.pow((double) parameter, random(row));
            case "hot" -> row -> random(~row) < 0.4 ? 0 : (long) (random(row) * parameter);
            case "seconds" -> row -> (row + (long) (random(row) * 500)) / parameter;
            default -> throw new IllegalArgumentException(kind);
        };
    }

    private static double random(long row) {
        return Math.scalb((double) (XXH64.hashLong(row, 7) >>> 1), -63);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            runs,    1,         1.05
            runs,    4,         1.05
            runs,    300,       1.25
            uniform, 5,         1
            uniform, 20000,     1.05
            uniform, 500000,    1.15
            uniform, 50000000,  1.15
            zipf,    10000,     1.05
            zipf,    1000000,   1.5
            zipf,    100000000, 1.15
            hot,     300000,    1.05
            seconds, 10,        1.5
            """)
    void isNearTheTrueCount(String kind, long parameter, double factor) {
        LongUnaryOperator column = column(kind, parameter);
        for (int step : new int[] {1, 10, 100}) {
            BitSet all = new BitSet();
            LongStream.range(0, 64L * step * ROWS_PER_SPLIT).map(column).forEach(value -> all.set((int) value));
            List<long[]> read = IntStream.range(0, 64)
                    .mapToObj(i -> leastHashes(column, (long) i * step * ROWS_PER_SPLIT))
                    .toList();

            assertThat(DistinctCounts.estimate(read, 1.0 / step) / all.cardinality())
                    .isBetween(1 / factor, factor);
        }
    }

    private static long[] leastHashes(LongUnaryOperator column, long firstRow) {
        return LongStream.range(firstRow, firstRow + ROWS_PER_SPLIT)
                .map(row -> XXH64.hashLong(column.applyAsLong(row), 42))
                .distinct()
                .sorted()
                .limit(SplitColumn.MOST_HASHES)
                .toArray();
    }
}
