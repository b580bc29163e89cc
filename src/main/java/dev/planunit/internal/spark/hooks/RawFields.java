package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.spark.compat.Reflect;
import java.lang.reflect.Field;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Reads fields through the {@code Unsafe} that Spark holds, where reflection is closed or would run code. */
final class RawFields {
    private static final Object UNSAFE = Fields.get(Reflect.create(Platform.class), "_UNSAFE");

    private RawFields() {}

    static long offset(Field field) {
        return (Long) Reflect.call(UNSAFE, "objectFieldOffset", field);
    }

    /** Reflection would initialize the field's class, and this gives null for a class that is not initialized yet. */
    static @Nullable Object staticObject(Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (owner.isRecord() || owner.isHidden()) {
            // Unsafe declines these.
            return Reflect.read(field, null);
        }
        return Platform.getObjectVolatile(Reflect.call(UNSAFE, "staticFieldBase", field), (Long)
                Reflect.call(UNSAFE, "staticFieldOffset", field));
    }
}
