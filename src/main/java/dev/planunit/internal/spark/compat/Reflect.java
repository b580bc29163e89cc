package dev.planunit.internal.spark.compat;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls Spark by name. A typed call fixes the return type in the class file, so it breaks wherever that differs: on
 * every {@code Seq} between Scala 2.12 and 2.13, and on the classes that Spark 4 moved. What the callee throws passes
 * through unchanged. Outside this package and the hooks, use a {@link Member} of a view instead.
 */
public final class Reflect {
    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            Map<String, List<Method>> byName = new HashMap<>();
            for (Method method : type.getDeclaredMethods()) {
                byName.computeIfAbsent(method.getName(), name -> new ArrayList<>(1))
                        .add(method);
            }
            return byName;
        }
    };

    private static final ClassValue<Map<String, Class<?>>> SUPERTYPES = new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> type) {
            Map<String, Class<?>> byName =
                    new HashMap<>(type.getSuperclass() == null ? Map.of() : get(type.getSuperclass()));
            for (Class<?> contract : type.getInterfaces()) {
                byName.putAll(get(contract));
            }
            byName.put(simpleName(type), type);
            return byName;
        }
    };

    // Reading a plan is mostly calls of accessors, and the search costs more than the call.
    private static final ClassValue<Map<String, Optional<Method>>> ACCESSORS = new ClassValue<>() {
        @Override
        protected Map<String, Optional<Method>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private static final ClassValue<String> SIMPLE_NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            String name = type.getName();
            int end = name.endsWith("$") ? name.length() - 1 : name.length();
            return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$', end - 1)) + 1, end);
        }
    };

    private Reflect() {}

    /** Calls the method that accepts these arguments, whatever its visibility. It must not return null. */
    public static Object call(Object target, String name, @Nullable Object... arguments) {
        return Objects.requireNonNull(run(target, name, arguments), name);
    }

    /** Like {@link #call}, for a method that is void or may return null. */
    public static @Nullable Object run(Object target, String name, @Nullable Object... arguments) {
        return invoke(required(target.getClass(), name, arguments), target, arguments);
    }

    private static Method required(Class<?> type, String name, @Nullable Object... arguments) {
        Method method = method(type, name, arguments);
        if (method == null) {
            throw new MissingMember(type.getName() + "." + name, null);
        }
        return method;
    }

    /** Calls the method with the exceptions of a direct call. */
    public static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw rethrow(e.getCause());
        } catch (IllegalAccessException e) {
            throw new MissingMember(method.toString(), e);
        }
    }

    /** Whether {@link #call} would find a method. */
    public static boolean has(Object target, String name, @Nullable Object... arguments) {
        return method(target.getClass(), name, arguments) != null;
    }

    /** Whether the value's class, or any class or trait above it, has this simple name. */
    public static boolean is(Object value, String simpleName) {
        return supertype(value, simpleName) != null;
    }

    static @Nullable Class<?> supertype(Object value, String simpleName) {
        return SUPERTYPES.get(value.getClass()).get(simpleName);
    }

    /** The class name without its package or the {@code $} of a Scala object. */
    public static String simpleName(Class<?> type) {
        return SIMPLE_NAMES.get(type);
    }

    /** The first of these classes that this Spark has. */
    public static Class<?> type(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> findType(name).stream())
                .findFirst()
                .orElseThrow(() -> new MissingMember(String.join(" or ", names), null));
    }

    public static Optional<Class<?>> findType(String name) {
        try {
            return Optional.of(Class.forName(name));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    /** The Scala {@code object} of this name. */
    public static Object scalaObject(String name) {
        try {
            return type(name + "$").getField("MODULE$").get(null);
        } catch (ReflectiveOperationException e) {
            throw new MissingMember(name, e);
        }
    }

    /** Calls the constructor that accepts these arguments, whatever its visibility. */
    public static Object create(Class<?> type, @Nullable Object... arguments) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (accepts(constructor, arguments)) {
                constructor.setAccessible(true);
                return construct(constructor, arguments);
            }
        }
        throw new MissingMember("a fitting constructor of " + type.getName(), null);
    }

    static Object construct(Constructor<?> constructor, @Nullable Object[] arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw rethrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new MissingMember(constructor.toString(), e);
        }
    }

    /** Reads a field that has no accessor. */
    public static @Nullable Object field(Object target, String name) {
        return read(findField(target, name), target);
    }

    /** Reads an accessible field, which is static if there is no target. */
    public static @Nullable Object read(Field field, @Nullable Object target) {
        try {
            return field.get(target);
        } catch (IllegalAccessException e) {
            throw new MissingMember(field.toString(), e);
        }
    }

    /** The field of this name, made accessible. */
    public static Field findField(Object target, String name) {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new MissingMember(target.getClass().getName() + "." + name, null);
    }

    /** Throws a checked exception as Scala does, undeclared. Write {@code throw Reflect.rethrow(e)}. */
    public static RuntimeException rethrow(@Nullable Throwable thrown) {
        return Reflect.<RuntimeException>throwAs(Objects.requireNonNull(thrown));
    }

    @SuppressWarnings("unchecked") // The cast is erased, which is the point.
    private static <T extends Throwable> RuntimeException throwAs(Throwable thrown) throws T {
        throw (T) thrown;
    }

    static @Nullable Method method(Class<?> type, String name, @Nullable Object[] arguments) {
        Optional<Method> found = arguments.length == 0 ? ACCESSORS.get(type).get(name) : null;
        if (found == null) {
            found = Optional.ofNullable(find(type, name, arguments));
            found.ifPresent(Method::trySetAccessible);
            if (arguments.length == 0) {
                ACCESSORS.get(type).put(name, found);
            }
        }
        return found.orElse(null);
    }

    private static @Nullable Method find(Class<?> start, String name, @Nullable Object[] arguments) {
        for (Class<?> type = start; type != null; type = type.getSuperclass()) {
            for (Method method : METHODS.get(type).getOrDefault(name, List.of())) {
                if (accepts(method, arguments)) {
                    return method;
                }
            }
        }
        // Scala copies a trait's methods into the class, so this is needed only for Java's default methods.
        for (Class<?> type = start; type != null; type = type.getSuperclass()) {
            for (Class<?> contract : type.getInterfaces()) {
                Method method = find(contract, name, arguments);
                if (method != null) {
                    return method;
                }
            }
        }
        return null;
    }

    private static boolean accepts(Executable executable, @Nullable Object[] arguments) {
        if (executable.getParameterCount() != arguments.length) {
            return false;
        }
        Class<?>[] parameters = executable.getParameterTypes();
        for (int i = 0; i < arguments.length; i++) {
            Class<?> boxed = parameters[i].isPrimitive()
                    ? MethodType.methodType(parameters[i]).wrap().returnType()
                    : parameters[i];
            if (arguments[i] == null ? parameters[i].isPrimitive() : !boxed.isInstance(arguments[i])) {
                return false;
            }
        }
        return true;
    }
}
