package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.analysis.cost.RowEstimate;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.spark.job.Operators;
import dev.planunit.internal.spark.sample.CatalystValues;
import dev.planunit.internal.spark.sample.QuerySample;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** What the cost model and the declarations tell of a query's result. */
public final class QueryOutput {

    final Plan plan;
    final Optional<RowEstimate> estimate;
    private final Fact<LogicalPlan> optimized;
    private final Fact<QuerySample> sample;
    private final CatalystValues values;

    /**
     * @param plan that of the query, or of a write of it
     * @param query analyzed
     */
    public QueryOutput(SparkSession spark, Plan plan, LogicalPlan query) {
        this(spark, plan, plan.root(), query);
    }

    QueryOutput(SparkSession spark, Plan plan, Node write, @Nullable LogicalPlan query) {
        this.plan = plan;
        // A write that plans a shuffle only when it runs has no cost, but its rows are those of its query.
        Node rows = write instanceof Write && write.children().size() == 1
                ? write.children().get(0)
                : write;
        estimate = RowEstimate.of(plan, rows).optional();
        optimized = query == null
                ? Fact.unknown("the command does not show its query")
                : Fact.lazy(() -> Fact.of(QuerySample.optimize(spark, query)));
        sample = Fact.lazy(() -> Fact.of(new QuerySample(spark, plan, optimized.value())));
        values = new CatalystValues(spark);
    }

    /** Without statistics Spark takes a join to be the product of its sides, so the sum of the inputs is the limit. */
    double sparksEstimate() {
        if (!optimized.isKnown()) {
            return 0;
        }
        double inputs = Operators.leaves(optimized.value()).stream()
                .mapToDouble(leaf -> leaf.stats().sizeInBytes().doubleValue())
                .sum();
        return Math.min(inputs, optimized.value().stats().sizeInBytes().doubleValue());
    }

    /** Returns the names of the query's columns; none if the command does not show its query. */
    List<String> columnNames() {
        return optimized.map(query -> List.of(query.schema().fieldNames())).orElse(List.of());
    }

    /** Returns all values of the column at this position as the names of folders; none if they are not known. */
    List<String> partitionValues(int position) {
        DataType type = optimized.value().schema().fields()[position].dataType();
        return sample.value().allValues(position).orElse(Set.of()).stream()
                .map(value -> value == null ? "" : values.text(value, type))
                .map(text -> text.isEmpty() ? PartitionValues.NULL : text)
                .toList();
    }

    /** Returns the value of this type behind a figure of the estimate. */
    Optional<Value> valueAt(double figure, DataType type) {
        return values.ofFigure(figure, type)
                .flatMap(value -> Values.tryParse(values.text(value, type), SqlType.of(type.typeName())));
    }
}
