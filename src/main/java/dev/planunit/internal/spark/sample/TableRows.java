package dev.planunit.internal.spark.sample;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.cost.RowEstimate;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.table.iceberg.DeclaredIcebergTable;
import dev.planunit.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.execution.datasources.v2.FileScan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The values at the leaves of a query: partitions, declared bounds, and the rows that the job holds in memory. */
final class TableRows {
    /** A column with more values than this is nothing that a job loops over. */
    private static final int MOST_LISTED = 2000;

    private final SparkSession spark;
    private final Plan plan;
    private final CatalystValues values;

    TableRows(SparkSession spark, Plan plan, CatalystValues values) {
        this.spark = spark;
        this.plan = plan;
        this.values = values;
    }

    /** Only the columns of which something is known. */
    MadeUpRows of(LogicalPlan leaf) {
        MadeUpRows rows = new MadeUpRows();
        List<Attribute> columns = TreeView.OUTPUT.of(leaf);
        if (leaf instanceof LocalRelation) {
            list(rows, columns, group(columns, leaf.schema(), QueryView.LOCAL_DATA.of(leaf)));
        } else if (leaf instanceof Range range && range.numElements().longValue() <= MOST_LISTED) {
            List<Long> numbers = LongStream.range(0, range.numElements().longValue())
                    .mapToObj(i -> range.start() + i * range.step())
                    .toList();
            list(rows, columns, ValueGroup.of(columns.get(0).exprId().id(), numbers));
        } else if (Reflect.is(leaf, "OneRowRelation")) {
            rows.list(ValueGroup.NO_COLUMNS);
        } else {
            scanOf(columns).ifPresent(scan -> addDeclared(rows, leaf, scan));
        }
        return rows;
    }

    private static void list(MadeUpRows rows, List<Attribute> columns, ValueGroup all) {
        rows.limit = all.rows().size();
        if (rows.limit > 0) {
            rows.list(all);
            rows.complete.addAll(MadeUpRows.columnsIn(columns));
        }
    }

    /** A scan has the ids of its relation's columns, unless a cache lies between them or it needs no column. */
    private Optional<ScanNode> scanOf(List<Attribute> columns) {
        Set<Long> ids = MadeUpRows.columnsIn(columns);
        Set<String> names = columns.stream().map(Attribute::name).collect(Collectors.toSet());
        List<ScanNode> scans = plan.nodes(ScanNode.class);
        return scans.stream()
                .filter(scan -> scan.expressions().stream().anyMatch(column -> ids.contains(column.id())))
                .findFirst()
                .or(() -> scans.stream()
                        .filter(scan -> scan.expressions().stream().allMatch(column -> names.contains(column.name())))
                        .findFirst());
    }

    private void addDeclared(MadeUpRows rows, LogicalPlan leaf, ScanNode scan) {
        if (!scan.selection().isKnown()) {
            if (scan.table().sizeDeclared() && EmptySelections.isEmpty(scan.selected())) {
                rows.limit = 0;
            }
            return;
        }
        List<Attribute> columns = TreeView.OUTPUT.of(leaf);
        if (leaf instanceof DataSourceV2ScanRelation v2
                && IcebergView.TASKS.find(v2.scan()).isPresent()) {
            DeclaredIcebergTable.behind(IcebergView.TABLE.of(v2.relation().table()))
                    .filter(table -> table.layout().layout().valuesKnown())
                    .ifPresent(table -> addPartitions(rows, columns, table, v2.scan()));
        } else if (!scan.selection().value().table().columns().stream().allMatch(TableRows::hasNoKnownFolders)) {
            index(leaf).ifPresent(index -> addPartitions(rows, columns, index));
        }
        for (RowEstimate.Output output :
                RowEstimate.of(plan, scan).map(RowEstimate::columns).orElse(List.of())) {
            columns.stream()
                    .filter(column -> column.name().equals(output.name()) && !rows.has(column))
                    .forEach(column -> addBounds(rows, column, output.statistics()));
        }
    }

    private static boolean hasNoKnownFolders(TableProfile.Column column) {
        return column.stored() || !column.statistics().has(Statistic.DISTINCT_COUNT);
    }

    private static Optional<FileIndex> index(LogicalPlan leaf) {
        if (leaf instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation files) {
            return Optional.of(files.location());
        }
        return leaf instanceof DataSourceV2ScanRelation v2 && v2.scan() instanceof FileScan files
                ? Optional.of(files.fileIndex())
                : Optional.empty();
    }

    private void addPartitions(MadeUpRows rows, List<Attribute> columns, FileIndex index) {
        StructType schema = index.partitionSchema();
        // The catalog knows the partitions without listing their files.
        List<InternalRow> partitions = index instanceof CatalogFileIndex catalog
                ? CatalogView.PARTITIONS
                        .of(spark.sessionState().catalog(), catalog.table().identifier(), Option.empty())
                        .stream()
                        .map(partition -> partition.toRow(
                                schema, spark.sessionState().conf().sessionLocalTimeZone()))
                        .toList()
                : ScanView.LIST_FILES.of(index, Scala.seq(List.of()), Scala.seq(List.of())).stream()
                        .map(PartitionDirectory::values)
                        .toList();
        addPartitions(rows, columns, schema, partitions);
    }

    /** Iceberg has applied the filters on these already, so they may be missing from the plan. */
    private void addPartitions(MadeUpRows rows, List<Attribute> columns, DeclaredIcebergTable table, Object scan) {
        List<PartitionTransform> transforms = table.layout().transforms();
        StructType schema = new StructType();
        for (PartitionTransform transform : transforms) {
            Optional<Attribute> own = columns.stream()
                    .filter(column -> transform.isIdentity() && column.name().equals(transform.column()))
                    .findFirst();
            schema = schema.add(
                    own.map(Attribute::name).orElse(""),
                    own.map(Attribute::dataType).orElse(DataTypes.StringType));
        }
        StructField[] fields = schema.fields();
        List<InternalRow> partitions = table.filesOf(scan).stream()
                .map(MadeUpFile::partitionValues)
                .distinct()
                .<InternalRow>map(texts -> new GenericInternalRow(IntStream.range(0, fields.length)
                        .mapToObj(i -> texts.get(i).equals(PartitionValues.NULL)
                                ? null
                                : values.convert(texts.get(i), fields[i].dataType())
                                        .orElse(null))
                        .toArray()))
                .toList();
        addPartitions(rows, columns, schema, partitions);
    }

    private static void addPartitions(
            MadeUpRows rows, List<Attribute> columns, StructType schema, List<InternalRow> partitions) {
        List<InternalRow> sorted = new ArrayList<>(partitions);
        for (int i = schema.size() - 1; i >= 0; i--) {
            int column = i;
            DataType type = schema.fields()[i].dataType();
            sorted.sort(Comparator.comparing(
                    row -> row.get(column, type), Comparator.nullsLast(TypeUtils.getInterpretedOrdering(type))));
        }
        ValueGroup group = group(columns, schema, sorted);
        if (!partitions.isEmpty()) {
            rows.put(group);
            rows.complete.addAll(group.columns());
        }
    }

    private void addBounds(MadeUpRows rows, Attribute column, ColumnStats statistics) {
        double min = statistics.min();
        double max = statistics.max();
        if (statistics.bounds().isEmpty()) {
            return;
        }
        double steps = Math.floor(max) - Math.floor(min) + 1;
        SqlType type = SqlType.of(column.dataType().typeName());
        boolean listed = (type.isDate() || type.isInteger())
                && steps <= MOST_LISTED
                && statistics.get(Statistic.DISTINCT_COUNT, steps) > 0.9 * steps;
        DoubleStream figures = listed
                ? IntStream.range(0, (int) steps).mapToDouble(step -> min + step)
                : DoubleStream.of(min, (min + max) / 2, max);
        List<Object> all = figures.mapToObj(figure -> values.ofFigure(figure, column.dataType()))
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        if (!all.isEmpty()) {
            rows.put(ValueGroup.of(column.exprId().id(), all));
            if (listed) {
                rows.complete.add(column.exprId().id());
            }
        }
    }

    /** The rows' values for those of the columns that their schema has. */
    private static ValueGroup group(List<Attribute> columns, StructType schema, List<InternalRow> rows) {
        List<String> names = List.of(schema.fieldNames());
        List<Attribute> present =
                columns.stream().filter(column -> names.contains(column.name())).toList();
        int[] positions = present.stream()
                .mapToInt(column -> names.indexOf(column.name()))
                .toArray();
        return new ValueGroup(
                present.stream().map(column -> column.exprId().id()).toList(),
                rows.stream()
                        .map(row -> Arrays.stream(positions)
                                .mapToObj(i -> row.get(i, schema.fields()[i].dataType()))
                                .toArray())
                        .toList());
    }
}
