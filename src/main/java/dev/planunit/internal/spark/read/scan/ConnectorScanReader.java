package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.expression.Schemas;
import dev.planunit.internal.spark.read.expression.SourceFilterReader;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Volume;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.FileScan;

/** Reads the scans of DataSource V2. Only some connectors tell which filters they took. */
public final class ConnectorScanReader {
    private ConnectorScanReader() {}

    static Node read(ScanStep step) {
        Scan scan = ScanView.V2_SCAN.of(step.plan());
        // MERGE, UPDATE and DELETE scan their target through a wrapper.
        var table = ScanView.V2_TABLE
                .find(step.plan())
                .map(held -> Reflect.is(held, "RowLevelOperationTable") ? ScanView.V2_TABLE.of(held) : held);
        TableName name = step.logicalLeaf()
                .flatMap(step.namer()::ofLeaf)
                .or(() -> table.map(step.namer()::ofV2))
                .orElseGet(() -> step.namer().name(List.of(TreeView.nameOf(scan)), List.of()));
        if (scan instanceof FileScan files) {
            return FileScanReader.v2(step, files, name);
        }
        Optional<IcebergScan> iceberg = table.filter(held -> IcebergScan.isIceberg(scan))
                .map(held -> new IcebergScan(step.query(), scan, held));
        TableFacts described = describe(step.query(), name, table.isPresent() ? table.get() : scan);
        ScanFacts facts = new ScanFacts(
                iceberg.map(known -> known.asScanned(described)).orElse(described),
                "the connector " + TreeView.nameOf(scan) + " does not tell which filters it takes or what it reads");
        PartitionFilters runtimeFilters = PartitionFilters.of(
                step, ScanView.RUNTIME_FILTERS.find(step.plan()).orElse(List.of()));
        facts.dynamicPruning = Fact.of(runtimeFilters.dynamicKeys());
        facts.readColumns = Fact.of(Schemas.leaves(scan.readSchema()));
        facts.vectorized = step.vectorized();
        facts.bucketed = step.query()
                .lazily(() -> Fact.of(
                        TreeView.nameOf(step.plan().outputPartitioning()).startsWith("Key")));
        iceberg.ifPresent(known -> known.fill(facts, described.name(), runtimeFilters.prunings()));
        return facts.toNode(step.operator());
    }

    /** Describes a V2 table, or as little as is known where only its scan is at hand. */
    public static TableFacts describe(Query query, TableName name, Object tableOrScan) {
        String type = TreeView.nameOf(tableOrScan);
        boolean iceberg = tableOrScan.getClass().getName().startsWith("org.apache.iceberg.");
        String format = iceberg
                ? TableFormat.ICEBERG.provider()
                : type.replaceFirst("(Table|Scan)(V2|Builder)?$", "").toLowerCase(Locale.ROOT);
        String untold = "the connector " + type + " does not tell";
        Fact<List<String>> columns = Fact.unknown(untold);
        Fact<List<String>> partitionColumns = columns;
        if (tableOrScan instanceof Table table) {
            columns = query.lazily(() -> Fact.of(Schemas.leaves(table.schema())));
            partitionColumns = Fact.of(SourceFilterReader.columnsOf(List.of(table.partitioning())));
        }
        TableFacts known = new TableFacts(
                query.tables().complete(name),
                format,
                columns,
                partitionColumns,
                Optional.empty(),
                Fact.unknown(untold + " its size"),
                false);
        return iceberg && IcebergView.TABLE.find(tableOrScan).isPresent()
                ? IcebergScan.describe(query, known, tableOrScan)
                : known;
    }

    /** What a finished scan read, after dynamic pruning. V2 scans have no metrics for that. */
    public static Optional<Volume> volumeRead(SparkPlan plan) {
        Scan scan = ScanView.V2_SCAN.of(plan);
        if (scan instanceof FileScan files) {
            return Optional.of(FileListings.volume(files.fileIndex(), ScanView.PARTITION_FILTERS.of(scan), List.of()));
        }
        return IcebergScan.isIceberg(scan) ? Optional.of(IcebergScan.selected(scan)) : Optional.empty();
    }
}
