package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorType;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.expression.Schemas;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Codegen.Status;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Input;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.datasources.v2.V2CommandExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.UserDefinedType;

/**
 * Whether an operator joins a whole-stage class. An initial adaptive plan has no stages yet, so this asks the operator
 * what Spark's CollapseCodegenStages will ask it.
 */
final class CodegenPredictor {

    private final SQLConf conf;
    private final boolean switchedOn;
    private final int maxFields;
    private final Map<SparkPlan, Boolean> tooWide = new IdentityHashMap<>();

    CodegenPredictor(SQLConf conf) {
        this.conf = conf;
        switchedOn = conf.wholeStageEnabled();
        maxFields = conf.wholeStageMaxNumFields();
    }

    /** The expressions are all those of the operator. */
    Fact<Codegen> predict(SparkPlan plan, OperatorType type, List<Expression> expressions) {
        return type.nativeCodegen().orElseGet(() -> Query.attempt(() -> Fact.of(judge(plan, type, expressions))));
    }

    private Codegen judge(SparkPlan plan, OperatorType type, List<Expression> expressions) {
        // A range is the one leaf whose rows come from generated code.
        boolean boundary = type.isCodegenBoundary() && !type.is(Input.Kind.RANGE);
        if (boundary || plan instanceof Exchange || plan instanceof V2CommandExec) {
            boolean wideScan = type.is(OperatorCatalog.Source.FILES) && isTooWide(plan) && !plan.supportsColumnar();
            return wideScan ? tooWide() : Codegen.BOUNDARY;
        } else if (!switchedOn) {
            return new Codegen(Status.SWITCHED_OFF, "spark.sql.codegen.wholeStage is false");
        } else if (!(plan instanceof CodegenSupport support) || !support.supportCodegen()) {
            return new Codegen(Status.UNSUPPORTED_OPERATOR, "Spark generates no code for this " + type.name());
        }
        Deque<Expression> open = new ArrayDeque<>(expressions);
        while (!open.isEmpty()) {
            Expression part = open.pop();
            if (!(part instanceof LeafExpression)) {
                if (part instanceof CodegenFallback) {
                    return new Codegen(
                            Status.UNSUPPORTED_EXPRESSION, "Spark generates no code for " + part.prettyName() + "()");
                }
                List<Expression> children = TreeView.children(part, Expression.class);
                for (int i = children.size() - 1; i >= 0; i--) {
                    open.push(children.get(i));
                }
            }
        }
        boolean wide = isTooWide(plan);
        for (SparkPlan child : TreeView.children(plan, SparkPlan.class)) {
            wide = wide || isTooWide(child);
        }
        return wide ? tooWide() : Codegen.FUSED;
    }

    private boolean isTooWide(SparkPlan plan) {
        // Spark does not cache an operator's columns, so ask the first one below that defines them.
        SparkPlan source = plan;
        while (source instanceof FilterExec || source instanceof SortExec || source instanceof Exchange) {
            source = TreeView.children(source, SparkPlan.class).get(0);
        }
        return tooWide.computeIfAbsent(source, this::hasTooManyFields);
    }

    private boolean hasTooManyFields(SparkPlan plan) {
        // Building a schema is costly, and flat columns count as one field each.
        List<Attribute> columns = TreeView.OUTPUT.of(plan);
        for (Attribute column : columns) {
            if (Schemas.isNested(column.dataType()) || column.dataType() instanceof UserDefinedType) {
                return WholeStageCodegenExec.isTooManyFields(conf, plan.schema());
            }
        }
        return columns.size() > maxFields;
    }

    private Codegen tooWide() {
        return new Codegen(
                Status.TOO_MANY_FIELDS,
                "its rows have more than spark.sql.codegen.maxFields (" + maxFields + ") fields");
    }
}
