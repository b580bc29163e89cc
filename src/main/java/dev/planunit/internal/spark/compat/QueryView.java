package dev.planunit.internal.spark.compat;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;

/** A query's execution, its logical operators and their expressions. */
public interface QueryView {
    Member<SparkSession> SESSION = Member.value("QueryExecution.sparkSession", SparkSession.class);
    Member<LogicalPlan> PARSE = Member.value("ParserInterface.parsePlan(sql)", LogicalPlan.class);
    Member<Optional<Object>> COMMAND_RESULT =
            Member.field("QueryExecution.commandExecuted").until("3.5");
    Member<Optional<Object>> LAZY_COMMAND_RESULT =
            Member.field("QueryExecution.lazyCommandExecuted").since("4.0");
    Member<Optional<Object>> LAZY_OUTCOME = Member.field("LazyTry.tryT").since("4.0");

    Member<List<Object>> SORT_KEYS = Member.list("logical.Sort.order", Object.class);
    Member<List<Object>> GROUPING_KEYS = Member.list("logical.Aggregate.groupingExpressions", Object.class);
    Member<List<Expression>> AGGREGATED = Member.list("logical.Aggregate.aggregateExpressions", Expression.class);
    Member<List<InternalRow>> LOCAL_DATA = Member.list("logical.LocalRelation.data", InternalRow.class);
    Member<LogicalPlan> CACHE_WITH_OUTPUT = Member.value("InMemoryRelation.withOutput(columns)", LogicalPlan.class);
    Member<List<Object>> REPARTITION_KEYS = Member.list("RepartitionByExpression.partitionExpressions", Object.class);
    Member<List<Object>> HINT_PARAMETERS = Member.list("UnresolvedHint.parameters", Object.class);
    Member<LogicalPlan> STREAM_RELATION = Member.value("StreamingDataSourceV2ScanRelation.relation", LogicalPlan.class)
            .since("4.0");
    Member<Optional<CatalogPlugin>> V2_CATALOG =
            Member.option("DataSourceV2Relation|StreamingDataSourceV2Relation.catalog", CatalogPlugin.class);
    Member<Optional<Identifier>> V2_NAME =
            Member.option("DataSourceV2Relation|StreamingDataSourceV2Relation.identifier", Identifier.class);

    Member<Optional<StackTraceElement[]>> CALL_STACK =
            Member.option("trees.Origin.stackTrace", StackTraceElement[].class).since("4.0");
    Member<Literal> DEFAULT_LITERAL = Member.value("expressions.Literal$.default(type)", Literal.class);
    Member<String> PYTHON_NAME = Member.value("PythonUDF|PythonUDAF|PythonUDTF.name", String.class);
    Member<Integer> PYTHON_EVAL_TYPE = Member.value("PythonUDF|PythonUDAF|PythonUDTF.evalType", Integer.class);
    Member<Object> PYTHON_FUNCTION = Member.value("PythonUDF|PythonUDAF|PythonUDTF.func", Object.class);
    Member<Object> PYTHON_CODE = Member.value("PythonFunction.command", Object.class);
}
