package dev.planunit.plan;

/**
 * Appends its children's rows.
 *
 * @param operator the shared parts
 */
public record Union(Operator operator) implements Node {
    /** Whether it is a recursive CTE. Its first child then runs once, and its second once for each further round. */
    public boolean isRecursive() {
        return name().equals("UnionLoop");
    }
}
