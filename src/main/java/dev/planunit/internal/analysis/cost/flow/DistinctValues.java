package dev.planunit.internal.analysis.cost.flow;

/**
 * How many different values a column has.
 *
 * @param distinct the values that occur, without null
 * @param domain the values among which a join looks for partners, which a filter on another column leaves as they are
 * @param fullDomain the domain before any filter
 * @param listed the most values that a filter such as {@code IN} lets through
 */
public record DistinctValues(Basis basis, double distinct, double domain, double fullDomain, double listed) {
    /** Where the number of a column's values comes from. */
    public enum Basis {
        KNOWN,
        /** The column was joined to the key of a smaller table, and so has as many values as that has rows. */
        LOOKED_UP,
        GUESSED
    }

    public DistinctValues {
        Plausibility.require(distinct >= 0, "number of values", distinct);
        Plausibility.require(domain > 0, "domain", domain);
        Plausibility.require(fullDomain > 0, "full domain", fullDomain);
        Plausibility.require(listed >= 0, "number of listed values", listed);
    }

    static DistinctValues guessed(double distinct, double rows) {
        return new DistinctValues(Basis.GUESSED, distinct, rows, rows, Double.POSITIVE_INFINITY);
    }

    boolean isKnown() {
        return basis == Basis.KNOWN;
    }

    DistinctValues known(double count) {
        double values = Math.max(1, count);
        return new DistinctValues(Basis.KNOWN, values, values, values, listed);
    }

    /** Applies an upper limit. It counts as known if it is below the guess, and changes nothing if it is not a number. */
    public DistinctValues atMost(double limit) {
        if (!(limit >= 0 && limit <= domain)) {
            return this;
        } else if (isKnown() || limit <= distinct) {
            return known(Math.min(limit, distinct));
        }
        return new DistinctValues(basis, distinct, limit, limit, Math.min(listed, limit));
    }

    /** Keeps a share of the values, with all their rows. */
    DistinctValues narrowed(double share) {
        return withCounts(Math.max(1, distinct * share), Math.max(1, domain * share));
    }

    /** Keeps no more than so many values of the domain. */
    DistinctValues within(double limit) {
        double left = Math.max(1, Math.min(domain, limit));
        return withCounts(Math.min(distinct, left), left);
    }

    DistinctValues withDistinct(double count) {
        return withCounts(count, domain);
    }

    DistinctValues withCounts(double newDistinct, double newDomain) {
        return new DistinctValues(basis, newDistinct, newDomain, fullDomain, listed);
    }

    DistinctValues withDomains(double newDomain, double newFullDomain) {
        return new DistinctValues(basis, distinct, newDomain, newFullDomain, listed);
    }

    DistinctValues withListed(double count) {
        return new DistinctValues(basis, distinct, domain, fullDomain, count);
    }

    DistinctValues withBasis(Basis newBasis) {
        return new DistinctValues(newBasis, distinct, domain, fullDomain, listed);
    }

    /** The share of the full domain that filters have left. */
    double keptShare() {
        return domain / fullDomain;
    }

    /** How many values still occur when each of their rows is kept with the same chance. */
    static double surviving(double values, double rows, double share) {
        double rowsEach = Math.max(1, rows / values);
        if (share >= 1 || rowsEach * share > 10) {
            return values;
        }
        return Math.max(
                1, Math.min(values, rows) * (rowsEach == 1 ? share : -Math.expm1(rowsEach * Math.log1p(-share))));
    }
}
