package dev.planunit.internal.spark.compat;

import java.io.Closeable;
import java.util.Optional;

/** Iceberg's scans and filters. PlanUnit is not compiled against Iceberg. */
public interface IcebergView {
    Member<Object> FILTERS = Member.value("iceberg.SparkScan.filters|filterExpressions", Object.class);
    Member<Object> PLANNED_SCAN = Member.value("DataSourceV2ScanRelation.scan", Object.class);
    Member<Object> TASKS = Member.value("iceberg.SparkPartitioningAwareScan.tasks", Object.class);
    Member<Object> TASK_GROUPS = Member.value("iceberg.SparkPartitioningAwareScan.taskGroups", Object.class);
    Member<Object> GROUPED_TASKS = Member.value("iceberg.ScanTaskGroup.tasks", Object.class);
    Member<Object> TABLE = Member.value("iceberg.SparkTable.table", Object.class);
    Member<Object> NEW_SCAN = Member.value("iceberg.Table.newScan", Object.class);
    Member<Closeable> PLAN_FILES = Member.value("iceberg.Scan.planFiles", Closeable.class);
    Member<Object> PARTITION = Member.value("iceberg.ContentScanTask.partition", Object.class);
    Member<Long> LENGTH = Member.value("iceberg.ContentScanTask.length", Long.class);
    Member<Object> FILE = Member.value("iceberg.ContentScanTask.file", Object.class);
    Member<Object> SPEC = Member.value("iceberg.PartitionScanTask.spec", Object.class);
    Member<Object> DELETES = Member.value("iceberg.FileScanTask.deletes", Object.class);

    Member<Object> FILE_IO = Member.value("iceberg.Table.io", Object.class);
    Member<Object> MANIFESTS = Member.value("iceberg.Snapshot.dataManifests(io)", Object.class);
    Member<Integer> SPEC_ID = Member.value("iceberg.ManifestFile.partitionSpecId", Integer.class);
    Member<Optional<Object>> ADDED_ROWS = Member.nullable("iceberg.ManifestFile.addedRowsCount");
    Member<Optional<Object>> EXISTING_ROWS = Member.nullable("iceberg.ManifestFile.existingRowsCount");

    Member<Object> OPERATION = Member.value("iceberg.Expression.op", Object.class);
    Member<Object> NEGATED = Member.value("iceberg.Expression.negate", Object.class);
    Member<Object> LEFT = Member.value("iceberg.And|iceberg.Or.left", Object.class);
    Member<Object> RIGHT = Member.value("iceberg.And|iceberg.Or.right", Object.class);
    Member<Object> CHILD = Member.value("iceberg.Not.child", Object.class);
    Member<Object> REFERENCE = Member.value("iceberg.UnboundPredicate.ref", Object.class);
    Member<Object> TERM = Member.value("iceberg.Predicate.term", Object.class);
    Member<Object> TERM_TRANSFORM = Member.value("iceberg.UnboundTransform.transform", Object.class);
    Member<String> NAME = Member.value("iceberg.NamedReference.name", String.class);
    Member<Optional<Object>> LITERALS = Member.nullable("iceberg.UnboundPredicate.literals");
}
