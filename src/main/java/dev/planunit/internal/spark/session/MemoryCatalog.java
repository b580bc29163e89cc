package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;

/**
 * Saves and copies Spark's default catalog through its maps. Its own methods will not do: dropping a table or a
 * database deletes what is at its location.
 */
final class MemoryCatalog {
    private MemoryCatalog() {}

    static Saved save(InMemoryCatalog catalog) {
        List<Saved> parts = new ArrayList<>(List.of(Saved.entries(catalog, "catalog")));
        for (Object database : members(catalog, "catalog").values()) {
            parts.add(Saved.variable(database, "db"));
            parts.add(Saved.entries(database, "functions"));
            parts.add(Saved.entries(database, "tables"));
            for (Object table : members(database, "tables").values()) {
                parts.add(Saved.variable(table, "table"));
                parts.add(Saved.variable(table, "partitions"));
                parts.add(Saved.entries(table, "partitions"));
            }
        }
        return Saved.all(parts);
    }

    /** Gives {@code to} the databases of {@code from}, at new locations, with the same tables at the same ones. */
    static void copy(InMemoryCatalog from, InMemoryCatalog to, UnaryOperator<URI> relocate) {
        members(from, "catalog").forEach((name, database) -> {
            CatalogDatabase db = (CatalogDatabase) Reflect.call(database, "db");
            Object copy = Reflect.create(
                    database.getClass(),
                    to,
                    db.copy(db.name(), db.description(), relocate.apply(db.locationUri()), db.properties()));
            Reflect.run(Reflect.call(to, "catalog"), "put", name, copy);
            copyEntries(database, copy, "functions");
            members(database, "tables").forEach((tableName, table) -> {
                Object tableCopy = Reflect.create(table.getClass(), to, Reflect.call(table, "table"));
                copyEntries(table, tableCopy, "partitions");
                Reflect.run(Reflect.call(copy, "tables"), "put", tableName, tableCopy);
            });
        });
    }

    static List<CatalogTable> tables(InMemoryCatalog catalog) {
        return members(catalog, "catalog").values().stream()
                .flatMap(database -> members(database, "tables").values().stream())
                .map(table -> (CatalogTable) Reflect.call(table, "table"))
                .toList();
    }

    static int partitionCount(InMemoryCatalog catalog) {
        return members(catalog, "catalog").values().stream()
                .flatMap(database -> members(database, "tables").values().stream())
                .mapToInt(table -> (Integer) Reflect.call(Reflect.call(table, "partitions"), "size"))
                .sum();
    }

    /** Adds the entries of one object's mutable Scala map to the same map of another. */
    static void copyEntries(Object from, Object to, String accessor) {
        Reflect.run(Reflect.call(to, accessor), "$plus$plus$eq", Reflect.call(from, accessor));
    }

    private static Map<String, Object> members(Object owner, String accessor) {
        return Scala.map(Reflect.call(owner, accessor), String.class, Object.class);
    }
}
