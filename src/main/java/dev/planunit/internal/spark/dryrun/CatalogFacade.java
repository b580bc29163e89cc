package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.hooks.JobCall;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogFunction;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import scala.collection.immutable.Map;

/**
 * What Spark holds in place of its catalog during a dry run. It has no listeners, and hands each call to a handler.
 *
 * <p>That takes a proxy, since the catalog's signatures differ between Scala versions. A proxy wraps checked exceptions,
 * and Spark acts on "not found" and "already exists", so the calls that report those are unwrapped here. Before the
 * others, Spark checks for itself.
 */
final class CatalogFacade extends ExternalCatalogWithListener {
    private static final Pattern UNWRAPPED = Pattern.compile(".*\\.unwrapped");

    private final ExternalCatalogWithListener real;

    CatalogFacade(ExternalCatalogWithListener real, InvocationHandler handler) {
        super((ExternalCatalog) Proxy.newProxyInstance(
                ExternalCatalog.class.getClassLoader(), new Class<?>[] {ExternalCatalog.class}, handler));
        this.real = real;
    }

    /** Planning a Hive write casts this to ask for Hive's version. The job itself does not get the real one. */
    @Override
    public ExternalCatalog unwrapped() {
        return JobCall.isTo(UNWRAPPED) ? super.unwrapped() : real.unwrapped();
    }

    @Override
    public CatalogDatabase getDatabase(String database) {
        return get(() -> super.getDatabase(database));
    }

    @Override
    public void createDatabase(CatalogDatabase database, boolean ignoreIfExists) {
        run(() -> super.createDatabase(database, ignoreIfExists));
    }

    @Override
    public void dropDatabase(String database, boolean ignoreIfMissing, boolean cascade) {
        run(() -> super.dropDatabase(database, ignoreIfMissing, cascade));
    }

    @Override
    public boolean tableExists(String database, String table) {
        return get(() -> super.tableExists(database, table));
    }

    @Override
    public CatalogTable getTable(String database, String table) {
        return get(() -> super.getTable(database, table));
    }

    @Override
    public void createTable(CatalogTable table, boolean ignoreIfExists) {
        run(() -> super.createTable(table, ignoreIfExists));
    }

    @Override
    public void dropTable(String database, String table, boolean ignoreIfMissing, boolean purge) {
        run(() -> super.dropTable(database, table, ignoreIfMissing, purge));
    }

    @Override
    public void renameTable(String database, String table, String newName) {
        run(() -> super.renameTable(database, table, newName));
    }

    @Override
    public CatalogTablePartition getPartition(String database, String table, Map<String, String> spec) {
        return get(() -> super.getPartition(database, table, spec));
    }

    @Override
    public boolean functionExists(String database, String function) {
        return get(() -> super.functionExists(database, function));
    }

    @Override
    public CatalogFunction getFunction(String database, String function) {
        return get(() -> super.getFunction(database, function));
    }

    private static void run(Runnable call) {
        get(() -> {
            call.run();
            return true;
        });
    }

    private static <T> T get(Supplier<T> call) {
        try {
            return call.get();
        } catch (UndeclaredThrowableException e) {
            throw Reflect.rethrow(e.getCause());
        }
    }
}
