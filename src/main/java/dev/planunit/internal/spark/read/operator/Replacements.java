package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.model.PlanWalk;
import dev.planunit.internal.model.ReplacedRows;
import dev.planunit.internal.spark.read.expression.ExpressionReader;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write.Extent;
import dev.planunit.plan.Write.Replaced;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructType;
import scala.reflect.ClassTag$;

/**
 * Works out what an overwrite replaces. However its condition was given, it is planned as a filter on the target, so
 * that Spark simplifies it and the table's format selects the files. That happens only when a check asks.
 */
record Replacements(Query query) {
    Fact<Replaced> wholeTable(Optional<LogicalPlan> target) {
        return Fact.of(new ReplacedRows(Extent.WHOLE_TABLE, List.of(), scan(Literal.TrueLiteral(), target)));
    }

    /** An unpartitioned table is its only partition. */
    Fact<Replaced> writtenPartitions(Table table, Optional<LogicalPlan> target) {
        return table.partitionColumns().map(List::isEmpty).orElse(false)
                ? wholeTable(target)
                : ReplacedRows.of(Extent.WRITTEN_PARTITIONS);
    }

    /** By {@code PARTITION (day = ...)}. */
    Fact<Replaced> partition(Map<String, String> values, StructType columns, Optional<LogicalPlan> target) {
        Expression condition = Literal.TrueLiteral();
        for (Map.Entry<String, String> value : values.entrySet()) {
            Expression column = UnresolvedAttribute.quoted(value.getKey());
            condition = new And(
                    condition,
                    value.getValue() == null
                            ? new IsNull(column)
                            : new EqualTo(column, Literal$.MODULE$.apply(value.getValue())));
        }
        return where(condition, columns, target);
    }

    Fact<Replaced> where(Expression condition, LogicalPlan target) {
        return where(condition, target.schema(), Optional.of(target));
    }

    /** @param target empty if the write creates it */
    Fact<Replaced> where(Expression condition, StructType columns, Optional<LogicalPlan> target) {
        if (condition.equals(Literal.TrueLiteral())) {
            return wholeTable(target);
        }
        return query.lazily(() -> {
            // A real scan would split the condition into what it takes and what it leaves.
            var noRows = query.session().sparkContext().<Row>emptyRDD(ClassTag$.MODULE$.apply(Row.class));
            LogicalPlan anyTable = query.session()
                    .createDataFrame(noRows, columns)
                    .queryExecution()
                    .analyzed();
            LogicalPlan simplified = filtered(condition, anyTable).execution().optimizedPlan();
            if (simplified instanceof LocalRelation) {
                return ReplacedRows.of(Extent.NOTHING);
            }
            var parts = simplified instanceof Filter filter
                    ? new ExpressionReader()
                            .read(filter.condition()).conjuncts().stream()
                                    .filter(part -> !Predicates.isNullCheck(part))
                                    .toList()
                    : List.<dev.planunit.plan.Expression>of();
            return Predicates.restrict(parts, column -> true)
                    ? Fact.of(new ReplacedRows(Extent.MATCHING_ROWS, parts, scan(condition, target)))
                    : wholeTable(target);
        });
    }

    private Fact<Scan> scan(Expression condition, Optional<LogicalPlan> target) {
        return query.lazily(() -> target.stream()
                .map(table -> new TreeReader(filtered(condition, table), false).read(OptionalLong.empty()))
                .flatMap(root -> PlanWalk.down(root, node -> true).stream())
                .filter(node -> node instanceof Scan scan && scan.table().sizeDeclared())
                .map(scan -> Fact.of((Scan) scan))
                .findFirst()
                .orElse(Fact.unknown("the size of the target is not declared")));
    }

    private Query filtered(Expression condition, LogicalPlan table) {
        // The analyzer turns a write's own relation into one that can be read only if it has not seen it before.
        LogicalPlan readable = table instanceof DataSourceV2Relation relation ? relation.newInstance() : table;
        return query.plan(new Filter(byName(condition), readable));
    }

    private static Expression byName(Expression value) {
        return value instanceof AttributeReference column
                ? UnresolvedAttribute.quoted(column.name())
                : value.mapChildren(Replacements::byName);
    }
}
