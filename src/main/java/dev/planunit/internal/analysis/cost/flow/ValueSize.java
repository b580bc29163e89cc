package dev.planunit.internal.analysis.cost.flow;

import java.util.OptionalDouble;

/**
 * How large a column's values are.
 *
 * @param width the bytes of a value that is not null
 * @param elements the elements in each array or map, if known
 * @param entropy the compressed size of a value, as a multiple of what is usual for its type and width
 */
public record ValueSize(ColumnType type, double width, OptionalDouble elements, double entropy) {
    public ValueSize {
        Plausibility.require(width >= 0, "width", width);
        Plausibility.require(elements.orElse(0) >= 0, "number of elements", elements.orElse(0));
        Plausibility.require(entropy > 0, "entropy", entropy);
    }

    static ValueSize usual(ColumnType type) {
        return new ValueSize(type, type.width, OptionalDouble.empty(), 1);
    }

    public ValueSize withWidth(double bytes) {
        return as(type, bytes);
    }

    ValueSize as(ColumnType newType, double bytes) {
        return new ValueSize(newType, bytes, elements, entropy);
    }

    /** A count that is not finite stands for an unknown one. */
    ValueSize withElements(double count) {
        return new ValueSize(
                type, width, Double.isFinite(count) ? OptionalDouble.of(count) : OptionalDouble.empty(), entropy);
    }

    ValueSize withEntropy(double factor) {
        return new ValueSize(type, width, elements, factor);
    }
}
