package dev.planunit.internal.spark.read;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.text.FunctionNames;
import dev.planunit.plan.Expression.Kind;
import java.util.Locale;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.WindowFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;

/** Names a function call the same on every Spark line, however that line implements it. */
final class Functions {
    private static final int FIRST_PANDAS_EVAL_TYPE = 200;

    private Functions() {}

    /**
     * A function.
     *
     * @param receivers how many of its expression's first children are no arguments
     * @param identity tells apart users' functions, which often have no name
     */
    record Call(Kind kind, String name, int receivers, long identity) {
        Call(Kind kind, String name, int receivers) {
            this(kind, name, receivers, 0);
        }
    }

    static Call identify(Expression call, String type) {
        return switch (type) {
            case "ScalaUDF" ->
                new Call(
                        Kind.JVM_UDF,
                        Scala.optional(call, "udfName", String.class).orElse("udf"),
                        0,
                        System.identityHashCode(Reflect.call(call, "function")));
            case "HiveSimpleUDF", "HiveGenericUDF", "HiveGenericUDTF" -> new Call(Kind.JVM_UDF, call.prettyName(), 0);
            case "PythonUDF", "PythonUDAF", "PythonUDTF" -> python(call);
            case "StaticInvoke" -> builtIn(FunctionNames.ofJavaName((String) Reflect.call(call, "functionName")), 0);
            case "Invoke" -> invoke(call);
            default -> catalyst(call);
        };
    }

    private static Call catalyst(Expression call) {
        if (call instanceof BinaryOperator operator) {
            Kind kind = call instanceof BinaryComparison ? Kind.COMPARISON : Kind.OPERATOR;
            return new Call(kind, operator.symbol(), 0);
        }
        String name = call.prettyName().toLowerCase(Locale.ROOT);
        if (call instanceof AggregateFunction || call instanceof WindowFunction) {
            // A user's aggregator is named after its class, which may be anonymous.
            return new Call(Kind.AGGREGATE, name.isEmpty() || name.contains("$") ? "aggregator" : name, 0);
        }
        return builtIn(name, 0);
    }

    private static Call python(Expression call) {
        int evalType = (Integer) Reflect.call(call, "evalType");
        boolean batches = evalType >= FIRST_PANDAS_EVAL_TYPE && !Reflect.is(call, "PythonUDTF");
        return new Call(
                batches ? Kind.PANDAS_UDF : Kind.PYTHON_UDF,
                (String) Reflect.call(call, "name"),
                0,
                Reflect.call(Reflect.call(call, "func"), "command").hashCode());
    }

    /** A method call on an object: a typed filter's lambda, or the evaluator behind a Spark 4 function. */
    private static Call invoke(Expression call) {
        if (!(Reflect.call(call, "targetObject") instanceof Literal target) || target.value() == null) {
            return builtIn(FunctionNames.ofJavaName((String) Reflect.call(call, "functionName")), 0);
        }
        Object receiver = target.value();
        if (receiver instanceof scala.Function1 || Reflect.is(receiver, "FilterFunction")) {
            return new Call(Kind.LAMBDA, "lambda", 1, System.identityHashCode(receiver));
        }
        return builtIn(FunctionNames.ofJavaName(Reflect.simpleName(receiver.getClass())), 1);
    }

    private static Call builtIn(String name, int receivers) {
        return new Call(Kind.FUNCTION, FunctionNames.canonical(name), receivers);
    }
}
