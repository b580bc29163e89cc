package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.hooks.Patches;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogFunction;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A copy-on-write view of the session catalog. The real one gets only calls that return a value. Any other call first
 * copies the table, function or database that it names into a scratch catalog, which has no files, and goes there.
 */
final class CatalogOverlay {
    private final BooleanSupplier applies;
    private final BiConsumer<String, Object[]> beforeCall;
    private final InMemoryCatalog scratch = new InMemoryCatalog(new SparkConf(false), NoFiles.configuration());

    /** What the scratch catalog answers for: {@code [database]}, or {@code [database, kind, name]}. */
    private final Set<List<String>> taken = new HashSet<>();

    private final Undo undo = new Undo();
    private @Nullable ExternalCatalogWithListener real;
    private @Nullable ExternalCatalogWithListener facade;

    /**
     * @param applies false for calls that belong to another test, or that come after the dry run
     * @param beforeCall hears of each other call, by the method's name and its arguments
     */
    CatalogOverlay(BooleanSupplier applies, BiConsumer<String, Object[]> beforeCall) {
        this.applies = applies;
        this.beforeCall = beforeCall;
    }

    /** Puts the overlay before the catalog of this session and of later ones. The result removes it. */
    synchronized Runnable cover(SparkSession spark) {
        ExternalCatalogWithListener covered = spark.sharedState().externalCatalog();
        real = covered;
        InvocationHandler handler = (proxy, method, given) -> {
            Object[] arguments = given == null ? new Object[0] : given;
            if (!applies.getAsBoolean()) {
                return Reflect.invoke(method, covered, arguments);
            }
            beforeCall.accept(method.getName(), arguments);
            return route(method, arguments);
        };
        facade = new CatalogFacade(covered, handler);
        undo.add(Patches.externalCatalog(spark.sharedState(), facade));
        cover(spark.sessionState().catalog());
        return undo;
    }

    /** Covers a session that had opened its catalog before the dry run. */
    synchronized void cover(SessionCatalog catalog) {
        if (catalog.externalCatalog() != facade) {
            undo.add(catalog::invalidateAllCachedTables);
            undo.add(Patches.externalCatalog(catalog, Objects.requireNonNull(facade)));
        }
    }

    /** The table as it was before the dry run. */
    synchronized Optional<CatalogTable> original(String database, String table) {
        return real().databaseExists(database) && real().tableExists(database, table)
                ? Optional.of(real().getTable(database, table))
                : Optional.empty();
    }

    /** Shows the original table again. */
    synchronized void revert(String database, String table) {
        if (taken.remove(List.of(database, "table", table))) {
            scratch.dropTable(database, table, true, false);
        }
    }

    private synchronized @Nullable Object route(Method method, Object[] arguments) {
        String name = method.getName();
        if (name.equals("listDatabases")) {
            return merged(method, arguments, List.of());
        } else if (arguments.length == 0 || method.getDeclaringClass() == Object.class) {
            return Reflect.invoke(method, scratch, arguments);
        }
        List<String> subject = subject(name, arguments);
        String database = subject.get(0);
        if (method.getReturnType() == void.class && !name.startsWith("require")) {
            take(subject, name, arguments);
            return Reflect.invoke(method, scratch, arguments);
        } else if (taken.contains(List.of(database)) || taken.contains(subject)) {
            return Reflect.invoke(method, scratch, arguments);
        } else if (name.matches("list(Tables|Views|Functions)") && scratch.databaseExists(database)) {
            return merged(method, arguments, List.of(database, name.endsWith("Functions") ? "function" : "table"));
        } else if (name.equals("getTablesByName")) {
            return Scala.seq(Scala.list(arguments[1], String.class).stream()
                    .flatMap(table -> {
                        ExternalCatalog owner = taken.contains(List.of(database, "table", table)) ? scratch : real();
                        return owner.tableExists(database, table)
                                ? Stream.of(owner.getTable(database, table))
                                : Stream.empty();
                    })
                    .toList());
        }
        return Reflect.invoke(method, real(), arguments);
    }

    private static List<String> subject(String method, Object[] arguments) {
        if (arguments[0] instanceof CatalogTable table) {
            return List.of(table.database(), "table", table.identifier().table());
        } else if (arguments[0] instanceof CatalogDatabase database) {
            return List.of(database.name());
        }
        String database = (String) arguments[0];
        if (arguments.length > 1 && arguments[1] instanceof CatalogFunction function) {
            return List.of(database, "function", function.identifier().funcName());
        } else if (arguments.length > 1
                && arguments[1] instanceof String name
                && !method.matches("list(Tables|Views|Functions)")) {
            return List.of(database, method.matches("(?i).*function.*") ? "function" : "table", name);
        }
        return List.of(database);
    }

    private void take(List<String> subject, String method, Object[] arguments) {
        String database = subject.get(0);
        if (taken.contains(List.of(database))) {
            return;
        } else if (!real().databaseExists(database)) {
            taken.add(List.of(database));
            return;
        }
        scratch.createDatabase(real().getDatabase(database), true);
        if (method.equals("dropDatabase")) {
            taken.add(subject);
        } else if (subject.size() == 3) {
            copy(subject, !method.equals("dropTable"));
            if (method.matches("rename(Table|Function)")) {
                copy(List.of(database, subject.get(1), (String) arguments[2]), false);
            }
        }
    }

    private void copy(List<String> subject, boolean withPartitions) {
        String database = subject.get(0);
        String name = subject.get(2);
        if (!taken.add(subject)) {
            return;
        } else if (subject.get(1).equals("function")) {
            if (real().functionExists(database, name)) {
                scratch.createFunction(database, real().getFunction(database, name));
            }
            return;
        }
        original(database, name).ifPresent(table -> {
            scratch.createTable(table, false);
            if (withPartitions && !CatalogView.PARTITION_COLUMNS.of(table).isEmpty()) {
                Object partitions = CatalogView.STORED_PARTITIONS.of(real(), database, name, Option.empty());
                CatalogView.ADD_PARTITIONS.of(scratch, database, name, partitions, true);
            }
        });
    }

    /** The real catalog's names that are not taken, and the scratch catalog's. */
    private Object merged(Method listing, Object[] arguments, List<String> prefix) {
        Set<String> names = new TreeSet<>(
                Scala.list(Objects.requireNonNull(Reflect.invoke(listing, scratch, arguments)), String.class));
        for (String name :
                Scala.list(Objects.requireNonNull(Reflect.invoke(listing, real(), arguments)), String.class)) {
            List<String> subject = new ArrayList<>(prefix);
            subject.add(name);
            if (!taken.contains(subject)) {
                names.add(name);
            }
        }
        return Scala.seq(List.copyOf(names));
    }

    private ExternalCatalog real() {
        return Objects.requireNonNull(real);
    }
}
