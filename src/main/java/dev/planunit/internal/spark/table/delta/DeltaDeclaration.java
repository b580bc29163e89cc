package dev.planunit.internal.spark.table.delta;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.MadeUpFiles;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.table.Declaration;
import dev.planunit.internal.spark.table.PendingTable;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.files.DeclaredFileContext;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.internal.text.Secrets;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** A Delta table on its way into a session: made-up Parquet files, and a log that lists them. */
public final class DeltaDeclaration implements PendingTable {
    private final SparkSession spark;
    private final Declaration files;

    public DeltaDeclaration(SparkSession spark, TableDefinition definition) {
        this.spark = spark;
        DeltaSetUp.require(spark);
        requireDeltaClauses(definition);
        List<String> name = definition.name;
        if (name.size() == 2
                && TableFormat.of(name.get(0)) == TableFormat.DELTA
                && name.get(1).contains("/")) {
            // delta.`s3a://lake/orders` is a location, and no name.
            definition.location = name.get(1);
            definition.name = List.of();
        }
        files = new Declaration(spark, definition, TableFormat.PARQUET, layout -> log(spark, definition, layout));
    }

    private static void requireDeltaClauses(TableDefinition table) {
        if (!table.bucketColumns.isEmpty()) {
            throw new BadDeclaration("BUCKETS", "Delta has no buckets: use CLUSTER BY, or leave them out");
        } else if (!table.clusterColumns.isEmpty() && !table.partitionColumns.isEmpty()) {
            throw new BadDeclaration("CLUSTER", "a Delta table has either PARTITIONED BY or CLUSTER BY");
        } else if (table.properties.keySet().stream().anyMatch(Sizing.CATALOG_SIZE::equalsIgnoreCase)) {
            throw new BadDeclaration(
                    Sizing.CATALOG_SIZE, "Delta takes the size from its log: remove '" + Sizing.CATALOG_SIZE + "'");
        }
        table.transforms.stream()
                .filter(transform -> !transform.name().equals("identity"))
                .findFirst()
                .ifPresent(transform -> {
                    throw new BadDeclaration(
                            "PARTITIONED",
                            "Delta partitions only by columns, not by " + transform.describe()
                                    + ": add a column that is GENERATED ALWAYS AS (...)");
                });
    }

    private static MadeUpLog log(SparkSession spark, TableDefinition table, Layout layout) {
        TableColumns columns = new TableColumns(
                table, TableFormat.PARQUET, spark.sessionState().conf());
        DeltaMetadata metadata = new DeltaMetadata(spark, table, columns);
        // Of a table that a dry run wrote, nobody can know the ranges.
        List<String> clustering = table.partitionValuesKnown ? table.clusterColumns : List.of();
        return new MadeUpLog(
                metadata,
                layout,
                new MadeUpFiles(
                        layout,
                        layout.profile().declared(),
                        columns.dataColumns(),
                        clustering,
                        layout.valuesKnown() ? metadata.periods : List.of()),
                new DeltaStatistics(
                        metadata.indexedColumns(), layout.profile().declared(), TableColumns.timeZone(spark)),
                Optional.ofNullable(table.location).map(Secrets::redact));
    }

    @Override
    public boolean replaces() {
        return files.replaces();
    }

    @Override
    public Runnable apply() {
        Interception.speedUpListing(spark.sessionState().conf());
        spark.conf().set(DeclaredFileContext.SETTING, DeclaredFileContext.class.getName());
        DeclaredSnapshot.install(spark, files.mount());
        return files.apply();
    }

    @Override
    public void remove() {
        files.remove();
    }
}
