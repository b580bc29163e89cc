package dev.planunit.internal.spark.dryrun;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Tells the name that a job asks for from those above it, which Delta and Iceberg try next when it is missing. */
final class UpwardSearch<T> {
    @SuppressWarnings("ThreadLocalUsage") // It ends with the dry run.
    private final ThreadLocal<@Nullable T> next = new ThreadLocal<>();

    /** @param note called only for a name that the job asks for, and says whether it is missing */
    void step(T name, @Nullable T parent, BooleanSupplier note) {
        boolean goesOn = name.equals(next.get()) || note.getAsBoolean();
        next.set(goesOn ? parent : null);
    }
}
