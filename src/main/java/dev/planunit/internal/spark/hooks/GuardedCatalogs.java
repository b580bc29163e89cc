package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SessionView;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogExtension;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Shows the guards each call to a catalog that a session gives out. Iceberg's are guarded from within, since Iceberg
 * hands them on. For any other plugin, a job that asks the session gets a proxy.
 */
public final class GuardedCatalogs {
    /** The call of which the guards hear when a session is asked for a catalog. */
    public static final String LOAD = "loadCatalog";

    /** Spark's catalog classes and other libraries may hand a plugin to the job. Spark's other methods only use it. */
    private static final Pattern HANDS_IT_OUT = Pattern.compile(
            "org\\.apache\\.spark\\.sql\\.connector\\..*|(?!org\\.apache\\.spark\\.|dev\\.planunit\\.).*");

    private record Checked(String name, Object catalog) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) {
            Object[] arguments = given == null ? new Object[0] : given;
            Guards.all().forEach(guard -> guard.beforeCatalogCall(name, method.getName(), arguments));
            return Reflect.invoke(method, catalog, arguments);
        }
    }

    private GuardedCatalogs() {}

    /** Covers the catalogs that the session has loaded and those that it will load. The result uncovers them. */
    public static Runnable install(SparkSession spark) {
        Object manager = SessionView.CATALOG_MANAGER.of(spark.sessionState());
        return Jvm.share(List.of(GuardedCatalogs.class, manager), undo -> {
            Object loaded = SessionView.CATALOGS.of(manager);
            Scala.map(loaded, String.class, Object.class).values().forEach(plugin -> guardFromWithin(plugin, undo));
            undo.add(Fields.replace(manager, "catalogs", Subclass.around(loaded, (self, method, arguments) -> {
                if (!method.equals("getOrElseUpdate")) {
                    return Reflect.run(loaded, method, arguments);
                }
                Guards.all().forEach(guard -> guard.beforeCatalogCall((String) arguments[0], LOAD, new Object[0]));
                return handOut(Reflect.call(loaded, method, arguments), undo);
            })));
        });
    }

    private static Object handOut(Object plugin, Undo undo) {
        if (guardFromWithin(plugin, undo)) {
            return plugin;
        }
        // Spark itself needs the plugin's class, and changes nothing outside a command.
        return JobCall.isTo(HANDS_IT_OUT) ? checked(((CatalogPlugin) plugin).name(), plugin) : plugin;
    }

    /** Whether the object is a catalog plugin, or a catalog of Iceberg's. */
    static boolean isCatalog(Object value) {
        return value instanceof CatalogPlugin
                || (Reflect.is(value, "Catalog") && value.getClass().getName().startsWith("org.apache.iceberg."));
    }

    /** False if the catalog has no inner part that a guard could take the place of. */
    static boolean guardFromWithin(Object catalog, Undo undo) {
        if (isChecked(catalog)) {
            return true;
        } else if (Reflect.is(catalog, "CachingCatalog")) {
            guardField(catalog, "catalog", (String) Reflect.call(catalog, "name"), undo);
            return true;
        } else if (!Reflect.is(catalog, "HasIcebergCatalog")) {
            // An extension, such as Delta's, changes the session catalog and Hadoop's files, which have their own
            // guards.
            return catalog instanceof CatalogExtension || Reflect.is(catalog, "V2SessionCatalog");
        }
        Object inner = Fields.get(catalog, "icebergCatalog");
        if (inner instanceof CatalogPlugin) {
            return guardFromWithin(inner, undo);
        }
        String name = ((CatalogPlugin) catalog).name();
        if (!guardFromWithin(inner, undo)) {
            guardField(catalog, "icebergCatalog", name, undo);
        }
        guardField(catalog, "asNamespaceCatalog", name, undo);
        guardField(catalog, "asViewCatalog", name, undo);
        return true;
    }

    private static void guardField(Object holder, String field, String name, Undo undo) {
        Object catalog = Reflect.field(holder, field);
        // A proxy is either this guard, or what a dry run has put in front of it to keep a table in memory.
        if (catalog != null && !Proxy.isProxyClass(catalog.getClass())) {
            undo.add(Fields.replace(holder, field, checked(name, catalog)));
        }
    }

    private static Object checked(String name, Object catalog) {
        Class<?>[] contracts = ClassUtils.getAllInterfaces(catalog.getClass()).toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(catalog.getClass().getClassLoader(), contracts, new Checked(name, catalog));
    }

    private static boolean isChecked(Object catalog) {
        return Proxy.isProxyClass(catalog.getClass()) && Proxy.getInvocationHandler(catalog) instanceof Checked;
    }
}
