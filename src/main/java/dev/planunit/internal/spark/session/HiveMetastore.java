package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import scala.Function0;

/**
 * The embedded Hive metastore. Hive keeps its connection in static fields, so a JVM can have only one. Its contents
 * are saved and restored as Thrift objects, through calls that can be told to leave the data alone.
 */
final class HiveMetastore {
    private record Database(Object definition, Map<String, Table> tables, Map<String, Object> functions) {}

    private record Table(Object definition, List<?> partitions) {}

    private final Object client;

    private HiveMetastore(Object client) {
        this.client = client;
    }

    /** Overrides any hive-site.xml on the class path: undoing a test must never reach a real metastore. */
    static Map<String, String> settings(Path folder) {
        if (System.getProperty("derby.stream.error.file") == null) {
            System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
        }
        return Map.of(
                "hive.metastore.uris", "",
                "javax.jdo.option.ConnectionURL", "jdbc:derby:memory:planunit;create=true",
                "javax.jdo.option.ConnectionDriverName", "org.apache.derby.jdbc.EmbeddedDriver",
                "javax.jdo.option.ConnectionUserName", "APP",
                "hive.exec.scratchdir", Workspace.location(folder.resolve("scratch")),
                "hive.exec.local.scratchdir", folder.resolve("local").toString(),
                "hive.downloaded.resources.dir", folder.resolve("resources").toString());
    }

    static Saved save(Object externalCatalog) {
        Map<String, Database> saved = with(externalCatalog, HiveMetastore::read);
        return Saved.of(
                () -> with(externalCatalog, HiveMetastore::read).equals(saved),
                () -> with(externalCatalog, metastore -> {
                    Map<String, Database> now = metastore.read();
                    now.forEach((name, database) -> metastore.dropExtras(name, database, saved));
                    Map<String, Database> left = metastore.read();
                    saved.forEach((name, database) -> metastore.createMissing(name, database, left));
                    return saved;
                }));
    }

    @SuppressWarnings("unchecked") // withHiveState returns what the function returns.
    private static <T> T with(Object externalCatalog, Function<HiveMetastore, T> work) {
        Object hive = Reflect.call(externalCatalog, "client");
        Function0<T> body = () -> work.apply(new HiveMetastore(Reflect.call(hive, "msClient")));
        return (T) Reflect.call(hive, "withHiveState", body);
    }

    private Map<String, Database> read() {
        Map<String, Database> databases = new HashMap<>();
        for (Object db : list("getAllDatabases")) {
            Map<String, Table> tables = new HashMap<>();
            for (Object name : list("getAllTables", db)) {
                List<?> partitions = list("listPartitions", db, name, (short) -1);
                partitions.forEach(HiveMetastore::timeless);
                tables.put((String) name, new Table(timeless(Reflect.call(client, "getTable", db, name)), partitions));
            }
            Map<String, Object> functions = new HashMap<>();
            for (Object name : list("getFunctions", db, "*")) {
                functions.put((String) name, timeless(Reflect.call(client, "getFunction", db, name)));
            }
            databases.put((String) db, new Database(Reflect.call(client, "getDatabase", db), tables, functions));
        }
        return databases;
    }

    private void dropExtras(String db, Database now, Map<String, Database> saved) {
        Database wanted = saved.get(db);
        boolean keep = wanted != null && (db.equals("default") || wanted.definition.equals(now.definition));
        Database kept = wanted != null && keep ? wanted : new Database(now.definition, Map.of(), Map.of());
        now.tables.forEach((name, table) -> {
            if (!table.equals(kept.tables.get(name))) {
                Reflect.run(client, "dropTable", db, name, /* delete data */ false, /* may be missing */ true);
            }
        });
        now.functions.forEach((name, function) -> {
            if (!function.equals(kept.functions.get(name))) {
                Reflect.run(client, "dropFunction", db, name);
            }
        });
        if (!keep) {
            Reflect.run(client, "dropDatabase", db, /* delete data */ false, /* may be missing */ true);
        }
    }

    private void createMissing(String db, Database saved, Map<String, Database> left) {
        Database present = left.get(db);
        if (present == null) {
            Reflect.run(client, "createDatabase", copy(saved.definition));
        } else if (!present.definition.equals(saved.definition)) {
            Reflect.run(client, "alterDatabase", db, copy(saved.definition));
        }
        saved.tables.forEach((name, table) -> {
            if (present == null || !present.tables.containsKey(name)) {
                Reflect.run(client, "createTable", copy(table.definition));
                Reflect.run(
                        client,
                        "add_partitions",
                        table.partitions.stream().map(HiveMetastore::copy).toList());
            }
        });
        saved.functions.forEach((name, function) -> {
            if (present == null || !present.functions.containsKey(name)) {
                Reflect.run(client, "createFunction", copy(function));
            }
        });
    }

    private List<?> list(String method, Object... arguments) {
        return (List<?>) Reflect.call(client, method, arguments);
    }

    /** Hive stamps what it creates, so a restored object would never equal the saved one. */
    private static Object timeless(Object thrift) {
        Reflect.run(thrift, "setCreateTime", 0);
        return thrift;
    }

    private static Object copy(Object thrift) {
        return Reflect.call(thrift, "deepCopy");
    }
}
