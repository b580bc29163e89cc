package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;

/** A subclass, written at run time, of a class that PlanUnit is not compiled against. It hands some methods on. */
public final class Subclass {
    /** A session calls its inherited method for each fact that is read, and the search costs more than the call. */
    private static final ClassValue<Map<String, MethodHandle>> INHERITED = new ClassValue<>() {
        @Override
        protected Map<String, MethodHandle> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    /** Answers in place of the overridden methods. */
    public interface Overrides {
        @Nullable
        Object call(Object self, String method, Object[] arguments);
    }

    private static final Type OVERRIDES = Type.getType(Overrides.class);
    private static final Method CALL = Method.getMethod("Object call(Object, String, Object[])");
    private static final String FIELD = "overrides";

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final Type self;
    private final Class<?> type;

    /** A JVM can define only one subclass of each class. */
    private record Defined(Map<Class<?>, Subclass> byBase) {}

    /** The subclass that overrides the public methods of these names. */
    public static Subclass of(Class<?> base, Set<String> methods) {
        return of(base, methods::contains);
    }

    private static Subclass of(Class<?> base, Predicate<String> overridden) {
        return Jvm.part(Defined.class, () -> new Defined(new ConcurrentHashMap<>()))
                .byBase
                .computeIfAbsent(base, key -> new Subclass(base, overridden));
    }

    /** An object that can take the place of the original, has no state, and hands every call to the overrides. */
    static Object around(Object original, Overrides overrides) {
        Class<?> base = original.getClass();
        while (Modifier.isFinal(base.getModifiers())) {
            base = base.getSuperclass();
        }
        return of(base, name -> true).allocate(overrides);
    }

    private Subclass(Class<?> base, Predicate<String> overridden) {
        // IcebergCatalogs knows PlanUnit's sessions by this name.
        self = Type.getObjectType("dev/planunit/internal/spark/hooks/PlanUnit" + Reflect.simpleName(base));
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, self.getInternalName(), null, Type.getInternalName(base), null);
        writer.visitField(Opcodes.ACC_FINAL | Opcodes.ACC_TRANSIENT, FIELD, OVERRIDES.getDescriptor(), null, null);
        Arrays.stream(base.getConstructors()).forEach(this::addConstructor);
        Arrays.stream(base.getMethods())
                .filter(method -> overridden.test(method.getName()))
                .filter(method -> !Modifier.isFinal(method.getModifiers()) && !Modifier.isStatic(method.getModifiers()))
                .map(Method::getMethod)
                .distinct()
                .forEach(this::override);
        try {
            type = MethodHandles.lookup().defineClass(writer.toByteArray());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes the arguments of a constructor of the base class. */
    public Object create(Overrides overrides, Object... arguments) {
        return Reflect.create(
                type,
                Stream.concat(Stream.of(overrides), Arrays.stream(arguments)).toArray());
    }

    /** One with the fields of an instance of the base class, for which no constructor runs. */
    Object copyOf(Object original, Overrides overrides) {
        Object copy = allocate(overrides);
        for (Class<?> owner = original.getClass(); owner != null; owner = owner.getSuperclass()) {
            Arrays.stream(owner.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .forEach(field -> Fields.set(copy, field.getName(), Reflect.field(original, field.getName())));
        }
        return copy;
    }

    private Object allocate(Overrides overrides) {
        Object instance = new ObjenesisStd(false).newInstance(type);
        Fields.set(instance, FIELD, overrides);
        return instance;
    }

    /** Calls the base class's own version of an overridden method that takes one argument. */
    public static @Nullable Object callInherited(Object self, String method, Class<?> parameter, Object argument) {
        Class<?> type = self.getClass();
        try {
            MethodHandle inherited = INHERITED.get(type).get(method);
            if (inherited == null) {
                inherited = MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                        .findSpecial(
                                type.getSuperclass(), method, MethodType.methodType(Object.class, parameter), type);
                INHERITED.get(type).put(method, inherited);
            }
            return inherited.invoke(self, argument);
        } catch (Throwable e) {
            throw Reflect.rethrow(e);
        }
    }

    public boolean isInstance(Object value) {
        return type.isInstance(value);
    }

    private void addConstructor(Constructor<?> constructor) {
        Method inherited = Method.getMethod(constructor);
        Type[] parameters = Stream.concat(Stream.of(OVERRIDES), Arrays.stream(inherited.getArgumentTypes()))
                .toArray(Type[]::new);
        GeneratorAdapter code = start(new Method("<init>", Type.VOID_TYPE, parameters));
        // First, since the inherited constructor may call an overridden method.
        code.loadArg(0);
        code.putField(self, FIELD, OVERRIDES);
        code.loadThis();
        code.loadArgs(1, parameters.length - 1);
        code.invokeConstructor(Type.getType(constructor.getDeclaringClass()), inherited);
        code.returnValue();
        code.endMethod();
    }

    private void override(Method method) {
        GeneratorAdapter code = start(method);
        code.getField(self, FIELD, OVERRIDES);
        code.loadThis();
        code.push(method.getName());
        code.loadArgArray();
        code.invokeInterface(OVERRIDES, CALL);
        code.unbox(method.getReturnType());
        code.returnValue();
        code.endMethod();
    }

    private GeneratorAdapter start(Method method) {
        GeneratorAdapter code = new GeneratorAdapter(Opcodes.ACC_PUBLIC, method, null, null, writer);
        code.loadThis();
        return code;
    }
}
