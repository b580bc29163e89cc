package dev.planunit.internal.analysis.cost.flow;

import java.util.List;

/** The bytes of a row in memory, in a shuffle and in a file. */
public final class RowWidths {
    /** The factor by which a guess at how well rows compress may be off. */
    public static final double COMPRESSION_SPREAD = 1.5;

    private static final double SLOT = 8;
    /** How far back LZ4 looks for a repetition, which is Spark's block size. */
    private static final double LZ4_WINDOW = 32 << 10;
    /** Parquet gives up on a dictionary that grows beyond this. */
    private static final double LARGEST_DICTIONARY = 1 << 20;

    private RowWidths() {}

    /** Spark's UnsafeRow: null bits, a slot for each column, then the longer values padded to whole slots. */
    public static double inMemory(List<ColumnEstimate> columns) {
        double bytes = SLOT * (1 + columns.size());
        for (int i = 0; i < columns.size(); i++) {
            ColumnEstimate column = columns.get(i);
            if (column.type().isVariable()) {
                bytes += (column.width() + SLOT / 2) * (1 - column.nulls().share());
            }
        }
        return bytes;
    }

    /** LZ4 replaces what it saw shortly before, such as a slot's zeros, by a three-byte reference and keeps the rest. */
    public static double shuffled(List<ColumnEstimate> columns) {
        return shuffled(columns, Double.POSITIVE_INFINITY);
    }

    /** Each block of a shuffle is compressed on its own, so one of few rows has little to refer to. */
    public static double shuffled(List<ColumnEstimate> columns, double rowsPerBlock) {
        double rowsInWindow = Math.min(rowsPerBlock, LZ4_WINDOW / inMemory(columns));
        double bytes = 0.5;
        for (int i = 0; i < columns.size(); i++) {
            ColumnEstimate column = columns.get(i);
            double novel = column.distinct() / (column.distinct() + rowsInWindow);
            double reference = Math.min(3, 0.6 * bits(column.distinct()));
            bytes += (reference + novel * fresh(column)) * (1 - column.nulls().share()) / column.run();
        }
        return bytes;
    }

    /** The bytes of a value that LZ4 has not seen shortly before. */
    private static double fresh(ColumnEstimate column) {
        return switch (column.type()) {
            case TEXT, COMPLEX ->
                1 + (1 + 0.65 * column.width()) * column.size().entropy();
            case FLOAT -> 6 * Math.min(1, column.size().entropy());
            case LARGE_DECIMAL -> 4;
            default -> Math.min(column.width(), 1 + bits(column.values().domain()) / 12);
        };
    }

    /** A value in a Parquet or ORC file: a position in a dictionary if that pays, or else compressed as it is. */
    public static double stored(ColumnEstimate column, double rowsPerFile) {
        double usual = column.type().stored * (column.type().isVariable() ? column.width() / column.type().width : 1);
        if (!column.isKnown()) {
            return usual * (1 - column.nulls().share());
        }
        double plain = column.type().isVariable()
                ? 1 + 0.5 * column.width()
                : Math.min(column.width(), Math.max(usual, 1.5 + bits(column.distinct()) / 8));
        double values = Math.min(column.distinct(), rowsPerFile);
        double encoded = bits(values) / 8 + plain * values / rowsPerFile;
        boolean fits = values * column.width() < LARGEST_DICTIONARY;
        return 0.01
                + (fits ? Math.min(plain, encoded) : plain)
                        * (1 - column.nulls().share());
    }

    public static double bits(double values) {
        return values <= 1 ? 0 : Math.log(values) / Math.log(2);
    }
}
