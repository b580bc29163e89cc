package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.CaseClass;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.MemoryCatalogView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.files.DeclaredPath;
import dev.planunit.internal.spark.table.files.Mount;
import dev.planunit.internal.spark.table.files.SerdeFormat;
import dev.planunit.internal.text.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The catalog's records of a declared table and its partitions. */
public final class CatalogEntries {
    /** The table property that keeps the location as the user wrote it. */
    private static final String LOCATION = Sizing.PREFIX + "location";

    private static final CaseClass<CatalogStorageFormat> STORAGE =
            new CaseClass<>(CatalogStorageFormat.class, "locationUri", "compressed", "properties");
    private static final CaseClass<CatalogTable> TABLE = new CaseClass<>(
            CatalogTable.class,
            "identifier",
            "tableType",
            "storage",
            "schema",
            "provider",
            "partitionColumnNames",
            "bucketSpec",
            "properties",
            "comment",
            "tracksPartitionsInCatalog");
    private static final Object EMPTY_MAP = Scala.map(Map.of());

    private CatalogEntries() {}

    /** It is external, so that dropping or renaming it involves no files. */
    static CatalogTable table(
            TableIdentifier name, TableDefinition definition, TableColumns columns, Layout layout, String address) {
        boolean isSerde = layout.format() == TableFormat.HIVE;
        return TABLE.create(
                name,
                CatalogTableType.EXTERNAL(),
                STORAGE.create(Option.apply(uri("/" + address)), false, Scala.map(definition.options)),
                columns.schema(),
                Option.apply(
                        isSerde ? SerdeFormat.class.getName() : layout.format().provider()),
                columns.partitionNames(),
                columns.bucketing(),
                Scala.map(properties(definition)),
                Option.apply(definition.comment),
                layout.listsPartitions());
    }

    /** Delta keeps the columns in its log. */
    static CatalogTable deltaTable(TableIdentifier name, TableDefinition definition, String address) {
        return TABLE.create(
                name,
                CatalogTableType.EXTERNAL(),
                STORAGE.create(Option.apply(uri("/" + address)), false, EMPTY_MAP),
                new StructType(),
                Option.apply(TableFormat.DELTA.provider()),
                Scala.seq(List.of()),
                Option.empty(),
                Scala.map(properties(definition)),
                Option.apply(definition.comment),
                false);
    }

    private static Map<String, String> properties(TableDefinition definition) {
        Map<String, String> properties = new HashMap<>(definition.properties);
        // Hive's metastore refuses long values, and the keys under which Spark itself describes a table.
        properties
                .keySet()
                .removeIf(key ->
                        Sizing.isOurs(key) || key.toLowerCase(Locale.ROOT).startsWith("spark.sql."));
        if (definition.location != null) {
            properties.put(LOCATION, Secrets.redact(definition.location));
        }
        return properties;
    }

    public static Optional<String> declaredLocation(CatalogTable table) {
        return Scala.optional(table.properties().get(LOCATION), String.class);
    }

    static void createPartitions(ExternalCatalog catalog, CatalogTable table, Layout layout) {
        List<CatalogTablePartition> partitions = new ArrayList<>(layout.partitions());
        DeclaredPartition.Shared shared = new DeclaredPartition.Shared();
        addPartitions(
                layout,
                layout.root(),
                EMPTY_MAP,
                table.location().getPath(),
                (spec, storage) -> partitions.add(new DeclaredPartition(spec, storage, EMPTY_MAP, shared)));
        String name = table.identifier().table();
        if (!(catalog instanceof InMemoryCatalog)) {
            CatalogView.ADD_PARTITIONS.of(catalog, table.database(), name, Scala.seq(partitions), true);
            return;
        }
        // Its createPartitions would double the time of declaring, by looking for each directory and copying each
        // entry.
        synchronized (catalog) {
            Object database = MemoryCatalogView.DATABASES.of(catalog).apply(table.database());
            var bySpec = MemoryCatalogView.PARTITIONS.of(
                    MemoryCatalogView.TABLES.of(database).apply(name));
            partitions.forEach(partition -> bySpec.update(partition.spec(), partition));
        }
    }

    private static void addPartitions(
            Layout layout,
            Layout.Directory parent,
            Object spec,
            String directory,
            BiConsumer<Object, CatalogStorageFormat> partitions) {
        if (layout.holdsFiles(parent)) {
            partitions.accept(spec, STORAGE.create(Option.apply(uri(directory)), false, EMPTY_MAP));
            return;
        }
        PartitionColumn column = layout.partitionColumns().get(parent.depth());
        for (int i : layout.positions(parent)) {
            addPartitions(
                    layout,
                    layout.child(parent, i),
                    Scala.updated(spec, column.name(), column.values().get(i)),
                    directory + "/" + DeclaredPath.directoryName(column, i),
                    partitions);
        }
    }

    private static URI uri(String path) {
        try {
            return new URI(Mount.SCHEME, null, path, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
