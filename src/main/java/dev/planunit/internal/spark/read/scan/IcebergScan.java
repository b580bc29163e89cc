package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.FileSelection;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.ScanSelection;
import dev.planunit.internal.model.StoragePartitions;
import dev.planunit.internal.model.StoragePartitions.Setting;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.read.expression.Schemas;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.table.iceberg.DeclaredIcebergTable;
import dev.planunit.internal.spark.table.iceberg.IcebergFiles;
import dev.planunit.internal.spark.table.iceberg.IcebergPartitioning;
import dev.planunit.internal.spark.table.iceberg.IcebergTransforms;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Volume;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;

/** Reads a scan of an Iceberg table, real or declared. */
final class IcebergScan {
    private final Query query;
    private final Scan scan;
    private final Object table;
    private final IcebergPartitioning partitioning;

    IcebergScan(Query query, Scan scan, Object sparkTable) {
        this.query = query;
        this.scan = scan;
        table = IcebergView.TABLE.of(sparkTable);
        partitioning = new IcebergPartitioning(table);
    }

    static boolean isIceberg(Object scan) {
        return Reflect.is(scan, "SparkPartitioningAwareScan");
    }

    static Volume selected(Object scan) {
        return IcebergFiles.measure((List<?>) IcebergView.TASKS.of(scan));
    }

    /** Completes what any connector tells of its table. */
    static TableFacts describe(Query query, TableFacts known, Object sparkTable) {
        Object table = IcebergView.TABLE.of(sparkTable);
        Optional<DeclaredIcebergTable> declared = DeclaredIcebergTable.behind(table);
        TableName name = known.identity();
        return new TableFacts(
                declared.flatMap(DeclaredIcebergTable::location)
                        .<TableName>map(location -> new TableIdentity(
                                name.identifier(), List.of(location), name.views(), name.caseSensitive()))
                        .orElse(name),
                TableFormat.ICEBERG.provider(),
                known.columns(),
                known.partitionColumns(),
                known.buckets(),
                declared.map(found -> Fact.of(found.volume()))
                        .orElseGet(() -> query.lazily(() -> Fact.of(IcebergFiles.total(table)))),
                declared.filter(found -> found.layout().layout().sizeDeclared()).isPresent(),
                IcebergTransforms.ofSpec(IcebergTableView.SPEC.of(table)),
                Schemas.types(((Table) sparkTable).schema()));
    }

    /** A write goes by the table's current partitions, a scan by those of its files. */
    TableFacts asScanned(TableFacts known) {
        return new TableFacts(
                known.identity(),
                known.format(),
                known.columns(),
                Fact.of(partitioning.columns()),
                known.buckets(),
                known.volume(),
                known.sizeDeclared(),
                List.of(),
                known.types());
    }

    void fill(ScanFacts facts, String name, List<ScanSelection.DynamicPruning> prunings) {
        IcebergFilters filters = new IcebergFilters(scan, partitioning);
        List<PartitionTransform> transforms = partitioning.common();
        // Iceberg takes their values from the partition instead of the file.
        List<String> identityColumns = IcebergTransforms.ofSpec(IcebergTableView.SPEC.of(table)).stream()
                .filter(PartitionTransform::isIdentity)
                .map(PartitionTransform::column)
                .toList();
        Fact<Volume> selected = query.lazily(() -> Fact.of(selected(scan)));
        facts.readColumns = Fact.of(Schemas.dataLeaves(scan.readSchema(), identityColumns));
        facts.partitionFilters = Fact.of(filters.partitionFilters());
        facts.pushedFilters = Fact.of(filters.pushedFilters());
        facts.selected = selected;
        facts.takesNoAggregateOrLimit();
        if (!transforms.isEmpty()) {
            Fact<Integer> tasks = query.lazily(() -> Fact.of(((List<?>) IcebergView.TASK_GROUPS.of(scan)).size()));
            facts.storagePartitions = Optional.of(new StoragePartitions(transforms, tasks, settings(query.conf())));
        }
        DeclaredIcebergTable.behind(table).ifPresent(declared -> {
            Fact<FileSelection> files =
                    query.lazily(() -> Fact.of(FileSelection.ofIceberg(declared.layout(), declared.filesOf(scan))));
            Layout layout = declared.layout().layout();
            if (layout.valuesKnown()) {
                facts.keptShares = files.map(FileSelection::touchedShares);
            }
            facts.selection = query.lazily(() -> {
                boolean filtersPartitions = !filters.partitionFilters().stream().allMatch(Predicates::isNullCheck);
                Optional<String> obstacle = FileSelection.whyUnknown(layout, name, filtersPartitions);
                if (obstacle.isPresent()) {
                    return Fact.unknown(obstacle.get());
                } else if (selected.value().bytes() == 0) {
                    return Fact.unknown(files.value().whyEmpty(name, filters.pushedFilters(), List.of(), "files"));
                }
                List<ScanSelection.DynamicPruning> effective = prunings.stream()
                        .filter(pruning -> isPartitionValue(pruning.key()))
                        .toList();
                return Fact.of(new ScanSelection(
                        layout.profile(),
                        layout.format(),
                        selected.value(),
                        files.value().narrowed(),
                        1,
                        effective,
                        declared.layout().orderedBy()));
            });
        });
    }

    /** A join's keys soon hit every bucket, every day of a timestamp and every file, however few rows they match. */
    private boolean isPartitionValue(Expression key) {
        return key.references().stream()
                .anyMatch(column ->
                        partitioning.mostlyHas(transform -> transform.column().equals(column.name())
                                && (transform.isIdentity()
                                        || (transform.isTime()
                                                && Expr.sqlType(column).isDate()))));
    }

    private static Map<Setting, Boolean> settings(SQLConf conf) {
        Map<Setting, Boolean> values = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            if (SQLConf$.MODULE$.containsConfigKey(setting.key)) {
                values.put(setting, Boolean.valueOf(conf.getConfString(setting.key)));
            }
        }
        values.put(Setting.KEEP_GROUPS, Boolean.valueOf(conf.getConfString(Setting.KEEP_GROUPS.key, "false")));
        return values;
    }
}
