package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.PartitionColumn;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.table.TableDefinition.IfExists;
import dev.planunit.internal.spark.table.files.AvroSchemas;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.internal.spark.table.files.Locations;
import dev.planunit.internal.spark.table.files.Mount;
import dev.planunit.internal.spark.table.files.TableLog;
import dev.planunit.internal.text.Secrets;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * One table of files on its way into a session. Constructing it makes every check and changes nothing. It goes to the catalog
 * directly: a {@code CREATE TABLE} command would cost a query execution and look at the location.
 */
public final class Declaration implements PendingTable {
    private final SparkSession spark;
    private final SessionCatalog catalog;
    private final SQLConf conf;
    private final Layout layout;
    private final Optional<CatalogStatistics> statistics;
    private final String address;
    private final @Nullable CatalogTable table;
    private final @Nullable Path location;
    private final boolean replaces;

    public Declaration(SparkSession spark, TableDefinition definition) {
        this(spark, definition, plainFormat(definition), layout -> null);
    }

    /** @param logOf gives null unless the files are those of a Delta table */
    public Declaration(
            SparkSession spark,
            TableDefinition definition,
            TableFormat format,
            Function<Layout, @Nullable TableLog> logOf) {
        this.spark = spark;
        catalog = spark.sessionState().catalog();
        conf = spark.sessionState().conf();
        TableColumns columns = new TableColumns(definition, format, conf);
        Sizing sizing = columns.sizing(definition);
        ZoneId zone = TableColumns.timeZone(spark);
        long bytes = sizing.bytes();
        boolean valuesKnown = definition.partitionValuesKnown && !sizing.isEmptyWithoutValues();
        List<PartitionColumn> partitioning =
                sizing.partitionColumns(CurrentTest.today().date(zone), valuesKnown);
        long files = sizing.files(Layout.partitions(partitioning), definition.buckets);
        layout = new Layout(
                format,
                format.suffix(
                        definition.options.getOrDefault("compression", definition.options.getOrDefault("codec", ""))),
                bytes,
                files,
                definition.buckets,
                partitioning,
                valuesKnown,
                definition.sizeDeclared,
                definition.location == null ? "" : columns.dataSchema().json(),
                TableProfiles.of(definition, sizing, files, columns.schema(), partitioning, valuesKnown));
        WriteTarget.remember(layout, definition);
        TableLog log = logOf.apply(layout);
        statistics = log == null
                ? TableStatistics.toCatalog(sizing, layout, columns.schema(), zone)
                        .or(() -> HiveFormats.assumedStatistics(layout, conf))
                : Optional.empty();
        location = definition.location == null ? null : Interception.qualify(spark, definition.location);
        if (definition.name.isEmpty()) {
            address = Mount.address(Secrets.redact(Objects.requireNonNull(definition.location)), layout, log);
            table = null;
            replaces = false;
        } else {
            TableIdentifier name = TableNames.resolve(spark, definition.name);
            address = Mount.address(TableNames.display(name), layout, log);
            table = log == null
                    ? CatalogEntries.table(name, definition, columns, layout, address)
                    : CatalogEntries.deltaTable(name, definition, address);
            replaces = catalog.tableExists(name);
            requireFreeName(table, definition);
        }
        if (location != null && definition.ifExists != IfExists.REPLACE) {
            requireFreeLocation(location);
        }
    }

    private static TableFormat plainFormat(TableDefinition definition) {
        TableFormat format = TableFormat.declarable(definition.provider);
        if (!definition.clusterColumns.isEmpty()) {
            throw new BadDeclaration(
                    "CLUSTER", "only a Delta table can have CLUSTER BY, and this one is " + format.provider());
        } else if (!definition.generated.isEmpty()) {
            throw new BadDeclaration(
                    "GENERATED", "only a Delta table can have generated columns, and this one is " + format.provider());
        } else if (format == TableFormat.AVRO) {
            AvroSchemas.requireLibrary();
        }
        return format;
    }

    public Mount mount() {
        return Mount.parse(address, 2).orElseThrow();
    }

    @Override
    public boolean replaces() {
        return replaces;
    }

    @Override
    public Runnable apply() {
        Interception.speedUpListing(conf);
        if (table != null) {
            remove();
            TableNames.ensureDatabase(catalog, table.database());
            catalog.createTable(table, false, false);
            try {
                fill(table);
            } catch (Throwable e) {
                remove();
                throw e;
            }
        }
        return location == null ? () -> {} : Interception.mount(spark, location, address);
    }

    @Override
    public void remove() {
        if (table != null && catalog.tableExists(table.identifier())) {
            catalog.dropTable(table.identifier(), true, false);
            catalog.refreshTable(table.identifier());
        }
    }

    private void fill(CatalogTable created) {
        if (created.tracksPartitionsInCatalog()) {
            // A subclass is a dry run's overlay, below which the real catalog lies.
            ExternalCatalogWithListener external = spark.sharedState().externalCatalog();
            CatalogEntries.createPartitions(
                    external.getClass() == ExternalCatalogWithListener.class ? external.unwrapped() : external,
                    created,
                    layout);
        }
        catalog.alterTableStats(created.identifier(), Option.apply(statistics.orElse(null)));
    }

    private void requireFreeName(CatalogTable wanted, TableDefinition definition) {
        if (TableNames.isTempView(catalog, definition.name)) {
            throw new BadDeclaration("a temporary view of this name exists, which queries would read instead");
        } else if (!replaces) {
            return;
        }
        CatalogTable existing = TableNames.lookUp(catalog, wanted.identifier());
        if (!DeclaredTables.isDeclared(existing)) {
            throw new BadDeclaration("a real table or view of this name exists: drop it first");
        }
        boolean same = existing.location().getPath().equals(wanted.location().getPath())
                && existing.schema().equals(wanted.schema());
        if (definition.ifExists == IfExists.FAIL || (definition.ifExists == IfExists.KEEP_IF_SAME && !same)) {
            throw new BadDeclaration("a table of this name is already declared. To change it, use CREATE OR REPLACE"
                    + " TABLE or the builder's replace()");
        }
    }

    private void requireFreeLocation(Path wanted) {
        Locations.of(spark)
                .holding(wanted)
                .filter(mount ->
                        mount.depth() == wanted.depth() && !mount.layout().hasFilesOf(layout))
                .map(Mount::name)
                .filter(name -> catalog.tableExists(TableNames.ofDisplay(name)))
                .ifPresent(name -> {
                    throw new BadDeclaration(
                            "LOCATION", name + " is already declared at this location, with other files");
                });
    }
}
