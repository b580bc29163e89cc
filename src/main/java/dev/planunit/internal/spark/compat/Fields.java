package dev.planunit.internal.spark.compat;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Puts stand-ins into Spark's and Hadoop's objects, which offer no other way to intercept them. */
public final class Fields {
    private Fields() {}

    /** Sets an instance field, final or not, and gives what sets it back. */
    public static Runnable replace(Object target, String name, Object value) {
        Object original = Reflect.field(target, name);
        set(target, name, value);
        return () -> set(target, name, original);
    }

    private static void set(Object target, String name, @Nullable Object value) {
        Field field = Reflect.findField(target, name);
        try {
            field.set(target, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("PlanUnit cannot protect the data, since it cannot set " + field, e);
        }
    }

    /** Passes a proxy's call on, with the exceptions of a direct one. */
    public static Object forward(Object target, Method method, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw Reflect.rethrow(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
