package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.FunctionNames;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads function calls. A UDF prints like any function, so a name that is not Spark's own counts as one. */
public final class CallParser {
    private static final String BUILT_IN_FILE = "built-in-functions.txt";
    private static final Set<String> BUILT_IN = readBuiltIn();
    private static final Pattern GPU_FUNCTION = Pattern.compile(
            "gpu(?!.*udf|.*udaf)(?:(?:basic|float|decimal(?:128)?)(?=(?:sum|average|min|max)$))?([a-z0-9]++)\\$?");
    private static final Map<String, String> BY_CLASS_NAME = BUILT_IN.stream()
            .sorted()
            .collect(
                    Collectors.toUnmodifiableMap(name -> name.replace("_", ""), name -> name, (first, other) -> first));
    private static final Pattern NAME = Pattern.compile("[\\p{L}_<][\\p{L}\\p{N}_$.#<>]*+");
    private static final Pattern LAMBDA =
            Pattern.compile("(@\\p{XDigit}++|<function1>)\\.(apply(\\$mc\\w\\w\\$sp)?|call)$");
    // A user's aggregator is printed among the arguments.
    private static final Pattern USER_OBJECT = Pattern.compile("\\w@\\p{XDigit}{4,8}, ");
    private static final Pattern STEP_PREFIX = Pattern.compile("^(partial_merge|partial|finalmerge|merge)_");
    private static final Pattern SETTING =
            Pattern.compile("(Some|StructField|\\w++Type|Map|List)\\(|None$|class |[A-Z][a-z]++Type$");
    private static final Set<String> RANDOM = Set.of(
            "rand",
            "randn",
            "random",
            "randstr",
            "uuid",
            "shuffle",
            "monotonically_increasing_id",
            "spark_partition_id",
            "input_file_name",
            "input_file_block_start",
            "input_file_block_length",
            "reflect",
            "java_method");

    private CallParser() {}

    public static boolean isBuiltIn(String name) {
        return BUILT_IN.contains(name);
    }

    private static boolean isSparks(String name) {
        return isBuiltIn(name) || GPU_FUNCTION.matcher(name).matches();
    }

    /** RAPIDS prints the class of a function, such as {@code gpurownumber$} for {@code row_number}. Some aggregates have a class for each type. */
    private static String sparkName(String name) {
        Matcher gpu = GPU_FUNCTION.matcher(name);
        return gpu.matches() ? BY_CLASS_NAME.getOrDefault(gpu.group(1).replace("average", "avg"), name) : name;
    }

    /** Null if the text is no call. */
    static @Nullable Expression parse(Span text, ExpressionParser parser) {
        int open = text.lastPair(')');
        Span head = open < 0 ? text : text.before(open);
        if (LAMBDA.matcher(head)
                .region(Math.max(0, head.length() - 30), head.length())
                .find()) {
            return Expr.of(
                    Kind.LAMBDA,
                    "lambda",
                    open < 0 ? List.of() : arguments(text.from(open).inside(), parser));
        } else if (open > 0 && head.endsWith(" windowspecdefinition")) {
            Span function = head.before(head.findLast(" "));
            Expression call = parser.parse(function);
            boolean users =
                    call.kind() == Kind.JVM_UDF || USER_OBJECT.matcher(function).find();
            return users ? Expr.userAggregate(as(Kind.AGGREGATE, call)) : as(Kind.AGGREGATE, call);
        } else if (open <= 0 || !NAME.matcher(head).matches()) {
            return null;
        }
        String name = sparkName(head.toString().toLowerCase(Locale.ROOT));
        Span inside = text.from(open).inside();
        if (name.startsWith("hive") && name.contains("#")) {
            return Expr.of(Kind.JVM_UDF, name.substring(name.lastIndexOf('.') + 1), arguments(inside, parser));
        } else if (name.contains("#")) {
            return null;
        }
        return call(name, inside, parser);
    }

    private static @Nullable Expression call(String name, Span inside, ExpressionParser parser) {
        if (name.equals("cast") || name.equals("try_cast") || name.equals("ansi_cast")) {
            int as = inside.findLast(" as ");
            return as < 0
                    ? null
                    : cast(parser.parse(inside.before(as)), inside.from(as + " as ".length()), name.equals("try_cast"));
        } else if (name.equals("staticinvoke") || name.equals("static_invoke") || name.equals("invoke")) {
            return invocation(inside, parser);
        } else if (name.equals("makedecimal") && inside.find(",") > 0) {
            return parser.parse(inside.before(inside.find(",")));
        }
        List<Expression> arguments = arguments(inside, parser);
        Kind kind = isSparks(name) ? Expressions.kindOf(name) : Kind.JVM_UDF;
        if (kind == Kind.JVM_UDF && !inside.contains('#') && !inside.toString().contains("lambda ")) {
            // Without a column it may as well be a string, as Spark prints no quotes.
            return ExpressionParser.unknown(Secrets.redact(name + "(" + inside + ")"));
        }
        if (arguments.isEmpty()) {
            return function(kind == Kind.JVM_UDF ? kind : Kind.FUNCTION, name, arguments);
        }
        Expression first = arguments.get(0);
        if (name.equals("dynamicpruningexpression")) {
            return first.kind() == Kind.SUBQUERY ? Expr.of(Kind.DYNAMIC_PRUNING, "", first.children()) : first;
        } else if (name.equals("might_contain") || name.equals("hashedrelationcontains")) {
            return Expr.of(
                    Kind.RUNTIME_FILTER, "", arguments.get(arguments.size() - 1).references());
        }
        return FunctionNames.isTransparent(name) ? first : function(kind, name, arguments);
    }

    private static Expression function(Kind kind, String name, List<Expression> arguments) {
        return Expr.call(kind, FunctionNames.canonical(name), 0, arguments, !RANDOM.contains(name), Optional::empty);
    }

    private static Expression cast(Expression value, Span type, boolean written) {
        int nested = type.find("<");
        String name = Secrets.redact((nested < 0 ? type : type.before(nested)).toString());
        return Casts.of(value, name, written);
    }

    /** Spark 3 prints {@code class C, Type, method, arguments, flags}, and Spark 4 {@code C.method(arguments)}. */
    private static @Nullable Expression invocation(Span inside, ExpressionParser parser) {
        List<Span> items = Lists.items(inside);
        if (inside.startsWith("class ") && items.size() > 2) {
            List<Expression> arguments = new ArrayList<>();
            items.subList(3, items.size()).stream()
                    .filter(item -> item.contains('#'))
                    .forEach(item -> arguments.add(parser.parse(item)));
            return function(Kind.FUNCTION, snakeCase(items.get(2)), arguments);
        }
        int open = inside.lastPair(')');
        int dot = open < 0 ? -1 : inside.before(open).findLast(".");
        if (dot < 0) {
            return null;
        } else if (LAMBDA.matcher(inside.before(open)).find()
                && inside.before(dot).find("Evaluator") < 0) {
            return Expr.of(
                    Kind.LAMBDA,
                    "lambda",
                    Expr.of(Kind.LAMBDA, "", arguments(inside.from(open).inside(), parser))
                            .references());
        }
        Span receiver = inside.before(dot);
        List<Expression> arguments = arguments(inside.from(open).inside(), parser);
        int evaluator = receiver.find("Evaluator");
        if (evaluator >= 0) {
            Span type = receiver.before(evaluator);
            return function(Kind.FUNCTION, snakeCase(type.from(type.lastIndexOf('.') + 1)), arguments);
        } else if (receiver.contains('#')) {
            arguments.add(0, parser.parse(receiver));
        }
        return function(Kind.FUNCTION, snakeCase(inside.subSequence(dot + 1, open)), arguments);
    }

    /** An aggregate function in any step: {@code partial_sum(a#1) FILTER (WHERE ...)}, {@code count(distinct a#1)}. */
    public static Expression aggregate(Span printed, ExpressionParser parser) {
        // Photon names each function's result.
        int as = printed.find(" AS ");
        Span text = as < 0 ? printed : printed.before(as);
        int filter = text.find(" FILTER (WHERE ");
        Span call = filter < 0 ? text : text.before(filter);
        int open = call.lastPair(')');
        if (open < 0) {
            return as(Kind.AGGREGATE, parser.parse(text));
        }
        Span inside = call.from(open).inside();
        boolean distinct = inside.startsWith("distinct ");
        int skipped = distinct ? "distinct ".length() : inside.startsWith("merge ") ? "merge ".length() : 0;
        List<Expression> arguments = arguments(inside.from(skipped), parser);
        if (filter >= 0) {
            arguments.add(parser.parse(text.subSequence(filter + " FILTER (WHERE ".length(), text.length() - 1)));
        }
        String name = sparkName(
                STEP_PREFIX.matcher(call.before(open)).replaceFirst("").toLowerCase(Locale.ROOT));
        boolean anonymous = name.contains("$") || !NAME.matcher(name).matches();
        Expression function = parser.masked(
                Expr.of(Kind.AGGREGATE, (anonymous ? "aggregator" : name) + (distinct ? "_distinct" : ""), arguments));
        return isSparks(name) && !USER_OBJECT.matcher(inside).find() ? function : Expr.userAggregate(function);
    }

    /** The call with another kind, for where the operator tells more than the name, as with a Python UDF. */
    public static Expression as(Kind kind, Expression call) {
        return call.kind() == Kind.FUNCTION || call.kind() == Kind.JVM_UDF
                ? Expr.of(kind, call.name(), call.children())
                : call;
    }

    /** Spark prints a function's settings, such as the time zone, among its arguments. */
    private static List<Expression> arguments(Span inside, ExpressionParser parser) {
        List<Expression> arguments = new ArrayList<>();
        for (Span item : Lists.items(inside)) {
            Matcher setting = SETTING.matcher(item);
            if (!setting.lookingAt() || item.contains('#')) {
                arguments.add(arguments.isEmpty() && item.contains('#') ? parser.parse(item) : parser.value(item));
            }
        }
        return arguments;
    }

    private static String snakeCase(Span name) {
        return FunctionNames.ofJavaName(name.toString().replaceAll("\\W", ""));
    }

    private static Set<String> readBuiltIn() {
        try (InputStream in = Objects.requireNonNull(CallParser.class.getResourceAsStream(BUILT_IN_FILE))) {
            return Set.copyOf(TextFiles.read(in, BUILT_IN_FILE)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(Pattern.compile(" ")::splitAsStream)
                    .toList());
        } catch (IOException e) {
            throw TextFiles.failure("read", BUILT_IN_FILE, e);
        }
    }
}
