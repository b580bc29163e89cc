package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Caller;
import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.text.Words;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.AbstractFileSystem;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.FilterFs;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.jspecify.annotations.Nullable;

/**
 * The Hadoop handles and catalogs that a job holds from before the guards were installed. Nobody keeps a list of them,
 * so they are looked for in what the job refers to: its variables, their fields, and the static fields of their classes
 * and of the project's classes that their code uses.
 */
public final class HeldHandles {
    private static final int MOST_OBJECTS = 1_000_000;
    private static final Pattern LIBRARY = Pattern.compile(
            "(java|javax|jdk|sun|com\\.sun|py4j|org\\.(apache\\.(spark|hadoop|iceberg|logging)|slf4j|junit|scalatest|assertj|mockito))\\.");

    /** The fields that hold objects, static ones included. A library's classes have none that matter. */
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Arrays.stream(isLibrary(type) ? new Field[0] : type.getDeclaredFields())
                    .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
                    .toList();
        }
    };

    private final ProjectClasses project = new ProjectClasses(
            Thread.currentThread().getContextClassLoader(), Caller.find().className());
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> open = new ArrayDeque<>();

    private HeldHandles() {}

    /** Guards each until the result is run. Throws if there is one that no guard can stand in, or may be one. */
    public static Runnable guard(Object job) {
        return Undo.of(undo -> {
            HeldHandles search = new HeldHandles();
            search.add(job);
            while (!search.open.isEmpty()) {
                search.visit(search.open.remove(), undo);
            }
        });
    }

    private void visit(Object value, Undo undo) {
        if (value instanceof FileContext context) {
            add(context.getDefaultFileSystem());
        } else if (value instanceof FilterFs) {
            add(Fields.get(value, "myFs"));
        } else if (value instanceof DelegateToFileSystem) {
            undo.add(Jvm.share(
                    List.of(HeldHandles.class, System.identityHashCode(value)),
                    shared -> GuardedCache.guardDisk(value, "fsImpl", Fields.get(value, "fsImpl"), shared)));
            add(Fields.get(value, "fsImpl"));
        } else if (value instanceof FilterFileSystem layer) {
            undo.add(Jvm.share(layer, shared -> GuardedCache.guardDisk(layer, shared)));
            add(layer.getRawFileSystem());
        } else if (value instanceof FileSystem || value instanceof AbstractFileSystem) {
            boolean isGuarded = value instanceof GuardedDisk || Reflect.is(value, "DeclaredFileSystem");
            require(
                    isGuarded,
                    value,
                    "files",
                    "Hadoop for its file system while it runs, with path.getFileSystem(conf)");
        } else if (value instanceof ExternalCatalog || GuardedCatalogs.isCatalog(value)) {
            visitCatalog(value, undo);
        } else if (value instanceof SparkSession session) {
            if (Patches.sharedStateIfBuilt(session) != null
                    && !session.sparkContext().isStopped()) {
                undo.add(GuardedCatalogs.install(session));
            }
        } else if (value instanceof Object[] array) {
            Arrays.stream(array).forEach(this::add);
        } else if (value instanceof Class<?> type) {
            visitClass(type);
        } else if (value.getClass().getName().startsWith("java.util.")) {
            visitContainer(value);
        } else {
            add(value.getClass());
            for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
                fieldsOf(type, false).forEach(field -> add(Reflect.read(field, value)));
            }
        }
    }

    private void visitCatalog(Object catalog, Undo undo) {
        if (Reflect.is(catalog, "HadoopCatalog")) {
            add(Fields.get(catalog, "fs"));
        } else {
            boolean isGuarded = Reflect.is(catalog, "CatalogFacade") || GuardedCatalogs.guardFromWithin(catalog, undo);
            require(isGuarded, catalog, "tables", "the session for its catalog while it runs");
        }
    }

    private static void require(boolean isGuarded, Object handle, String changed, String askWhom) {
        if (!isGuarded) {
            throw new IllegalStateException(
                    "The job refers to a " + handle.getClass().getName()
                            + " from before the dry run, through which it could really change " + changed
                            + ". Let the job ask " + askWhom + ".");
        }
    }

    private void visitClass(Class<?> type) {
        if (isLibrary(type)) {
            return;
        }
        add(type.getSuperclass());
        add(type.getNestHost());
        fieldsOf(type, true).forEach(field -> add(RawFields.staticObject(field)));
        if (project.contains(type.getName())) {
            ProjectClasses.usedBy(type).forEach(this::add);
        }
    }

    private void visitContainer(Object container) {
        try {
            if (container instanceof Map<?, ?> map) {
                add(map.values().toArray());
            } else if (container instanceof Collection<?> all) {
                add(all.toArray());
            } else if (container instanceof AtomicReference<?> reference) {
                add(reference.get());
            } else if (container instanceof Optional<?> optional) {
                add(optional.orElse(null));
            }
        } catch (ConcurrentModificationException e) {
            // Another thread was changing it, so it is looked into later.
            open.add(container);
        }
    }

    private Stream<Field> fieldsOf(Class<?> type, boolean statics) {
        try {
            return FIELDS.get(type).stream().filter(field -> Modifier.isStatic(field.getModifiers()) == statics);
        } catch (LinkageError e) {
            if (!statics && project.contains(type.getName())) {
                throw new IllegalStateException(
                        "A dry run cannot check what the job's " + type.getName()
                                + " holds, since the type of one of its fields is not on the class path.",
                        e);
            }
            // Libraries have fields for optional dependencies, and a class without an instance may never be used.
            return Stream.empty();
        }
    }

    private static boolean isLibrary(Class<?> type) {
        return LIBRARY.matcher(type.getName()).lookingAt() || type.getName().startsWith("dev.planunit.internal.");
    }

    private void add(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Number || !seen.add(value)) {
            return;
        } else if (seen.size() > MOST_OBJECTS) {
            throw new IllegalStateException("The job refers to over " + Words.count(MOST_OBJECTS, "object")
                    + ", which are too many to check for file systems and catalogs through which it could really"
                    + " change data. Let it build or load large data while it runs.");
        }
        open.add(value);
    }
}
