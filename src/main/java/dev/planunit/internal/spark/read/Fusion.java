package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Codegen.Status;
import dev.planunit.plan.Fact;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Whether an operator joins a whole-stage class. An initial adaptive plan has no stages yet, so this asks the operator
 * what Spark's CollapseCodegenStages will ask it.
 */
final class Fusion {
    private static final Pattern BOUNDARY = Pattern.compile(
            ".*(Scan|Exchange|Subquery|Command|Relation).*|AQEShuffleRead|Union|Coalesce|TakeOrderedAndProject|Collect(Limit|Tail)");
    private static final Map<String, Boolean> IS_BOUNDARY = new java.util.concurrent.ConcurrentHashMap<>();

    private Fusion() {}

    static Fact<Codegen> of(Query query, SparkPlan plan) {
        return query.lazily(() -> Fact.of(judge(query.conf(), plan)));
    }

    private static Codegen judge(SQLConf conf, SparkPlan plan) {
        String type = Step.typeOf(plan);
        if (IS_BOUNDARY.computeIfAbsent(type, name -> BOUNDARY.matcher(name).matches())
                || Reflect.is(plan, "V2CommandExec")) {
            boolean wideScan = type.equals("FileSourceScan") && !plan.supportsColumnar() && isTooWide(conf, plan);
            return wideScan ? tooWide(conf) : Codegen.BOUNDARY;
        } else if (!conf.wholeStageEnabled()) {
            return new Codegen(Status.SWITCHED_OFF, "spark.sql.codegen.wholeStage is false");
        } else if (!(plan instanceof CodegenSupport support) || !support.supportCodegen()) {
            return new Codegen(Status.UNSUPPORTED_OPERATOR, "Spark generates no code for this " + type);
        }
        for (Expression expression : Scala.list(plan, "expressions", Expression.class)) {
            scala.Option<Expression> interpreted =
                    expression.find(part -> part instanceof CodegenFallback && !(part instanceof LeafExpression));
            if (interpreted.isDefined()) {
                return new Codegen(
                        Status.UNSUPPORTED_EXPRESSION,
                        "Spark generates no code for " + interpreted.get().prettyName() + "()");
            }
        }
        boolean tooWide = isTooWide(conf, plan)
                || Scala.list(plan, "children", SparkPlan.class).stream().anyMatch(child -> isTooWide(conf, child));
        return tooWide ? tooWide(conf) : Codegen.FUSED;
    }

    private static boolean isTooWide(SQLConf conf, SparkPlan plan) {
        return WholeStageCodegenExec.isTooManyFields(conf, plan.schema());
    }

    private static Codegen tooWide(SQLConf conf) {
        return new Codegen(
                Status.TOO_MANY_FIELDS,
                "its rows have more than spark.sql.codegen.maxFields (" + conf.wholeStageMaxNumFields() + ") fields");
    }
}
