package dev.planunit.plan;

/**
 * Reads a cached Dataset. Its child, where the plan shows it, is the plan that fills the cache.
 *
 * @param operator its {@linkplain #expressions() expressions} name its columns after those of the cached plan
 */
public record Cache(Operator operator) implements Node {
    @Override
    public boolean mayHide(Class<? extends Node> kind) {
        return children().isEmpty();
    }
}
