package dev.planunit.internal.jvm;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The one owner of what PlanUnit keeps for the whole JVM: the installed hooks, and the state of other classes. */
public final class Jvm {
    private static final Jvm INSTANCE = new Jvm();

    private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
    private final Map<Object, Hook> hooks = new HashMap<>();
    private final Set<String> proven = ConcurrentHashMap.newKeySet();

    private record Hook(Undo removal, Set<Undo> users) {}

    private Jvm() {}

    /** This JVM's one object of a type. Its constructor must not ask for another. */
    public static <T> T part(Class<T> type, Supplier<T> constructor) {
        return type.cast(INSTANCE.parts.computeIfAbsent(type, key -> constructor.get()));
    }

    /**
     * Installs a hook unless one with an equal key is in place. The result ends this use, and the last to end removes the hook.
     */
    public static synchronized Runnable share(Object key, Consumer<Undo> install) {
        if (!INSTANCE.hooks.containsKey(key)) {
            INSTANCE.hooks.put(key, new Hook(Undo.of(install), new HashSet<>()));
        }
        Undo use = new Undo();
        Objects.requireNonNull(INSTANCE.hooks.get(key)).users.add(use);
        use.add(() -> release(key, use));
        return use;
    }

    private static synchronized void release(Object key, Undo use) {
        Hook hook = Objects.requireNonNull(INSTANCE.hooks.get(key));
        if (hook.users.remove(use) && hook.users.isEmpty()) {
            INSTANCE.hooks.remove(key);
            hook.removal.run();
        }
    }

    /** Tries a hook out, once in this JVM. On a vendor's build or a later version it might silently do nothing. */
    public static void prove(String ability, BooleanSupplier works) {
        if (!INSTANCE.proven.contains(ability) && !works.getAsBoolean()) {
            throw new IllegalStateException(
                    "PlanUnit cannot " + ability + " on this version of Spark, Hadoop and Java, so it does not go on");
        }
        INSTANCE.proven.add(ability);
    }
}
