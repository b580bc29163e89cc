package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets the fields of Spark's and Hadoop's objects, which offer no other way to intercept them. */
final class Fields {
    private Fields() {}

    /** Sets a field, final or not, and gives what sets it back. */
    static Runnable replace(Object target, String name, Object value) {
        Runnable restore = save(target, name);
        set(target, name, value);
        return restore;
    }

    /** Replaces the field of a Scala {@code val}, and proves that its accessor gives the new value. */
    static Runnable replaceVal(Object target, String name, Object value) {
        return Undo.of(undo -> {
            undo.add(replace(target, name, value));
            Jvm.prove(
                    "replace " + target.getClass().getSimpleName() + "." + name,
                    () -> Reflect.run(target, name) == value);
        });
    }

    /** Returns an undo that sets the field back to its present value. */
    static Runnable save(Object target, String name) {
        Object original = Reflect.field(target, name);
        return () -> set(target, name, original);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller states the declared type.
    static <T> T get(Object target, String name) {
        return (T) Objects.requireNonNull(Reflect.field(target, name), name);
    }

    static void set(Object target, String name, @Nullable Object value) {
        Field field = Reflect.findField(target, name);
        try {
            field.set(target, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("PlanUnit cannot protect the data, since it cannot set " + field, e);
        }
    }
}
