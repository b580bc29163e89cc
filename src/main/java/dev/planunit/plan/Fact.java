package dev.planunit.plan;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something about a plan that may be unknown, with the reason. A plan text lacks sizes, a connector may hide its
 * filters, and a query that has not run has no metrics; a check on such a fact fails instead of passing.
 *
 * @param <T> the type of the value
 */
public final class Fact<T> {
    private @Nullable Supplier<Fact<T>> pending;
    private @Nullable T value;
    private String whyUnknown;

    private Fact(@Nullable Supplier<Fact<T>> pending, @Nullable T value, String whyUnknown) {
        this.pending = pending;
        this.value = value;
        this.whyUnknown = whyUnknown;
    }

    public static <T> Fact<T> of(T value) {
        return new Fact<>(null, Objects.requireNonNull(value), "");
    }

    /** The reason is a clause that completes "..., because", such as {@code the query has not run}. */
    public static <T> Fact<T> unknown(String reason) {
        return new Fact<>(null, null, reason);
    }

    /** A fact that is costly to find out. It is worked out once, when first asked for. */
    public static <T> Fact<T> lazy(Supplier<Fact<T>> source) {
        return new Fact<>(source, null, "");
    }

    public boolean isKnown() {
        return resolved() != null;
    }

    /** The value. An unknown fact throws an {@link IllegalStateException} that gives the reason. */
    public T value() {
        T known = resolved();
        if (known == null) {
            throw new IllegalStateException("Unknown, because " + whyUnknown());
        }
        return known;
    }

    public T orElse(T fallback) {
        T known = resolved();
        return known == null ? fallback : known;
    }

    public Optional<T> optional() {
        return Optional.ofNullable(resolved());
    }

    private synchronized @Nullable T resolved() {
        if (pending != null) {
            Fact<T> found = pending.get();
            value = found.resolved();
            whyUnknown = found.whyUnknown;
            pending = null;
        }
        return value;
    }

    /** Why the value is unknown; empty if it is known. */
    public synchronized String whyUnknown() {
        return isKnown() ? "" : whyUnknown;
    }

    public <R> Fact<R> map(Function<? super T, R> mapper) {
        return lazy(() -> isKnown() ? of(mapper.apply(value())) : unknown(whyUnknown()));
    }

    @Override
    public synchronized String toString() {
        return pending != null ? "(not worked out yet)" : value != null ? value.toString() : "unknown: " + whyUnknown;
    }
}
