package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.expression.Schemas;
import dev.planunit.internal.spark.read.expression.SourceFilterReader;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.execution.datasources.v2.PushedDownOperators;
import org.apache.spark.sql.execution.datasources.v2.V1ScanWrapper;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCScan;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CatalystScan;
import org.apache.spark.sql.sources.PrunedFilteredScan;

/** Reads JDBC scans, V1 and V2, and those of other V1 relations. Their options hold passwords and are never copied. */
final class RowScanReader {
    private RowScanReader() {}

    static Node read(ScanStep step) {
        PushedDownOperators pushed = ScanView.PUSHED.of(step.plan());
        if (!ScanView.PUSHED_JOINS.find(pushed).orElse(List.of()).isEmpty()) {
            // The database joins several tables here, so this is the scan of no single one.
            return new UnknownNode(step.operator());
        }
        Optional<LogicalPlan> v2Leaf = step.logicalLeaf().filter(DataSourceV2ScanRelation.class::isInstance);
        BaseRelation scanned = ScanView.RELATION.of(step.plan());
        Object source = v2Leaf.isPresent()
                ? ((V1ScanWrapper) ((DataSourceV2ScanRelation) v2Leaf.get()).scan()).v1Scan()
                : scanned;
        BaseRelation relation = source instanceof JDBCScan v2 ? v2.relation() : scanned;
        boolean jdbc = relation instanceof JDBCRelation;
        TableName name = v2Leaf.flatMap(step.namer()::ofLeaf)
                .orElseGet(() -> step.namer().ofV1(relation, ScanView.TABLE_NAME.of(step.plan())));
        String untold =
                jdbc ? "Spark does not know the size of a JDBC table" : "the source does not tell how it is laid out";
        Table table = new TableFacts(
                step.query().tables().complete(name),
                jdbc ? "jdbc" : TreeView.nameOf(source).toLowerCase(Locale.ROOT),
                Fact.of(Schemas.leaves(relation.schema())),
                jdbc ? Fact.of(List.of()) : Fact.unknown(untold),
                Optional.empty(),
                Fact.unknown(untold),
                false);
        ScanFacts facts = new ScanFacts(table, untold);
        if (relation instanceof JDBCRelation database) {
            facts.partitionFilters = Fact.of(List.of());
            facts.connections = OptionalInt.of(database.parts().length);
        }
        List<Aggregation> aggregations = Scala.list(pushed.aggregation(), Aggregation.class);
        facts.readColumns = Fact.of(
                aggregations.isEmpty()
                        ? Schemas.leaves(ScanView.READ_SCHEMA.of(step.plan()))
                        : columnsOf(aggregations.get(0)));
        facts.dynamicPruning = Fact.of(List.of());
        List<Object> filters = v2Leaf.isPresent() ? ScanView.PUSHED_PREDICATES.of(pushed) : pushedToV1(step, relation);
        facts.pushedFilters = Fact.of(SourceFilterReader.readAll(filters));
        facts.vectorized = facts.bucketed = Fact.of(false);
        facts.pushedAggregates = Fact.of(SourceFilterReader.aggregates(aggregations));
        Optional<Integer> limit = Scala.optional(pushed.limit(), Integer.class);
        facts.pushedLimit = Fact.of(limit.map(OptionalInt::of).orElse(OptionalInt.empty()));
        return facts.toNode(step.operator());
    }

    /** Spark lists every filter that it could translate, whether or not the relation uses it. */
    private static List<Object> pushedToV1(ScanStep step, BaseRelation relation) {
        if (relation instanceof JDBCRelation) {
            return ScanView.HANDLED_FILTERS.of(step.plan());
        }
        boolean takesFilters = relation instanceof PrunedFilteredScan || relation instanceof CatalystScan;
        return takesFilters ? ScanView.OFFERED_FILTERS.of(step.plan()) : List.of();
    }

    private static List<String> columnsOf(Aggregation aggregation) {
        var keys = Arrays.stream(aggregation.groupByExpressions());
        return SourceFilterReader.columnsOf(Stream.concat(keys, Arrays.stream(aggregation.aggregateExpressions()))
                .toList());
    }
}
