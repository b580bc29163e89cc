package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.StructType;

/** What only the analyzed plan knows of the tables: their views, and how they were before pruning. */
final class QueryTables {
    private final Relations relations;
    private final Map<List<String>, TableName> names = new LinkedHashMap<>();
    private final Map<List<String>, Set<String>> views = new HashMap<>();
    private final Map<List<String>, LogicalPlan> leaves = new HashMap<>();

    QueryTables(Query query) {
        relations = new Relations(query);
        for (LogicalPlan plan : LogicalPlans.all(query.execution().analyzed())) {
            if (plan.nodeName().equals("View")) {
                String view =
                        ((CatalogTable) Reflect.call(plan, "desc")).identifier().unquotedString();
                LogicalPlans.onlyLeaf(plan)
                        .flatMap(relations::ofLeaf)
                        .ifPresent(table -> views.computeIfAbsent(table.key(), key -> new TreeSet<>())
                                .add(view));
            }
            relations.ofLeaf(plan).ifPresent(table -> {
                names.putIfAbsent(table.key(), table);
                leaves.putIfAbsent(table.key(), plan);
            });
        }
    }

    Relations relations() {
        return relations;
    }

    List<TableName> names() {
        return names.values().stream().map(this::complete).toList();
    }

    /** The name with the views on the table, and with its location if it is a catalog table. */
    TableName complete(TableName table) {
        List<String> locations = catalogTable(table)
                .map(found -> relations.ofCatalogTable(found).locations())
                .orElse(table.locations());
        return new TableName(
                table.identifier(),
                locations,
                List.copyOf(views.getOrDefault(table.key(), Set.of())),
                table.caseSensitive());
    }

    Optional<CatalogTable> catalogTable(TableName table) {
        return v1Leaf(table).flatMap(leaf -> Scala.optional(leaf, "catalogTable", CatalogTable.class));
    }

    /** The table's file listing before the optimizer narrowed it. */
    Optional<FileIndex> wholeIndex(TableName table) {
        return files(table).map(HadoopFsRelation::location);
    }

    Optional<StructType> wholeSchema(TableName table) {
        return files(table).map(HadoopFsRelation::dataSchema);
    }

    private Optional<HadoopFsRelation> files(TableName table) {
        return v1Leaf(table)
                .map(leaf -> Reflect.call(leaf, "relation") instanceof HadoopFsRelation files ? files : null);
    }

    private Optional<LogicalPlan> v1Leaf(TableName table) {
        return Optional.ofNullable(leaves.get(table.key()))
                .filter(leaf -> leaf.nodeName().equals("LogicalRelation"));
    }
}
