package dev.planunit.internal.rules.code;

import dev.planunit.internal.analysis.Duplicates;
import dev.planunit.internal.analysis.Explosions;
import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.message.CodegenReasons;
import dev.planunit.internal.model.CodegenStage;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Union;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Expressions and plans too large or too unusual for Spark's optimizer and generated code. */
public final class CodegenRules {
    public static final RuleDefinition EXPRESSION_EXPLOSION = new RuleDefinition(
            "expression-explosion",
            "the optimizer should not copy one expression over and over",
            "planning, compiling and each row's work double with every further step",
            "merge the steps that rewrite one column into one CASE or a lookup, or filter before them",
            CodegenRules::explodedExpressions);

    public static final RuleDefinition PLAN_EXPLOSION = new RuleDefinition(
            "plan-explosion",
            "a plan should not be built up in a long loop",
            "the driver analyzes the whole plan again at each step",
            "add the columns in one select or withColumns, or checkpoint inside the loop",
            CodegenRules::explodedPlans);

    public static final RuleDefinition LOST = new RuleDefinition(
            "codegen-lost",
            "wide rows or a setting should not turn off generated code and batched reading",
            "each operator handles one row at a time, often several times slower",
            "select fewer columns, or raise spark.sql.codegen.maxFields",
            inspection -> fallingOut(inspection, Set.of(Codegen.Status.TOO_MANY_FIELDS, Codegen.Status.SWITCHED_OFF)));

    public static final RuleDefinition INTERPRETED = new RuleDefinition(
            "interpreted-expression",
            "an expression without generated code should not break up a stage",
            "its whole operator leaves generated code",
            "use an expression that has generated code, or compute this one after the rows have been reduced",
            inspection -> fallingOut(inspection, Set.of(Codegen.Status.UNSUPPORTED_EXPRESSION)));

    public static final RuleDefinition HUGE_METHOD = new RuleDefinition(
            "huge-method",
            "generated methods should be small enough for the JVM to compile",
            "the JVM interprets a method of more than 8,000 bytes, and Spark gives up on one of more than 64 KB",
            "set spark.sql.codegen.hugeMethodLimit to 8000, so that Spark compiles such a stage in smaller pieces",
            CodegenRules::hugeMethods);

    private CodegenRules() {}

    private static void explodedExpressions(Inspection inspection) {
        for (Node node : inspection.nodes(Node.class)) {
            node.expressions().stream()
                    .filter(Explosions::isExploded)
                    .findFirst()
                    .ifPresent(expression -> inspection.report(
                            node,
                            node.name() + " holds an expression of " + Words.count(expression.calls(), "call")
                                    + ", most of them copies.",
                            () -> Explanation.because(
                                            "each step that uses a column twice doubles it when the steps are merged")
                                    .where(expression)));
        }
    }

    private static void explodedPlans(Inspection inspection) {
        Plan plan = inspection.plan();
        int physical = inspection.nodes(Node.class).size();
        int analyzed = inspection.known(QueryFacts.of(plan).analyzedOperators()).orElse(0);
        Optional<Union> union = plan.nodes(Union.class).stream()
                .filter(candidate -> candidate.children().size() >= Thresholds.MANY_UNION_BRANCHES)
                .findFirst();
        if (union.isPresent()) {
            inspection.report(
                    union.get(),
                    "A union has " + union.get().children().size() + " branches.",
                    () -> Explanation.NONE.advice("read or compute all branches in one query"));
        } else if (physical >= Thresholds.MANY_PHYSICAL_OPERATORS
                || analyzed
                        >= Thresholds.ANALYZED_PER_PHYSICAL_OPERATOR * physical
                                + Thresholds.SURPLUS_ANALYZED_OPERATORS) {
            inspection.report(
                    plan.root(),
                    "The query has " + Words.count(Math.max(analyzed, physical), "operator")
                            + (analyzed > physical ? " before Spark merges them." : "."),
                    () -> Explanation.NONE);
        }
    }

    private static void fallingOut(Inspection inspection, Set<Codegen.Status> wanted) {
        Predicate<Node> fallsOut = node -> inspection
                .known(node.codegen())
                .filter(codegen -> wanted.contains(codegen.status()))
                .isPresent();
        for (Node node : inspection.nodes(Node.class)) {
            // The operators above the first to fall out mostly do so for the same reason.
            if (fallsOut.test(node)
                    && !(node.children().size() == 1
                            && fallsOut.test(RowPaths.firstBelow(node, OperatorTraits::isTransport)))
                    && !inspection.sizes().inputFitsOneTask(node)) {
                inspection.report(
                        node, node.name() + " runs outside generated code.", () -> CodegenReasons.whyNotFused(node));
            } else if (wanted.contains(Codegen.Status.TOO_MANY_FIELDS)
                    && node instanceof Scan scan
                    && isColumnarButReadByRow(scan)
                    && inspection.plan().parent(scan).filter(fallsOut).isEmpty()
                    && !inspection.sizes().isSmall(scan.table())) {
                inspection.report(
                        scan, scan.table().name() + " is read row by row, not in batches.", () -> Explanation.NONE);
            }
        }
    }

    private static boolean isColumnarButReadByRow(Scan scan) {
        return TableFormat.of(scan.table()).isOneOf(TableFormat.PARQUET, TableFormat.ORC)
                && !scan.reader().vectorized().orElse(true);
    }

    private static void hugeMethods(Inspection inspection) {
        Plan plan = inspection.plan();
        Optional<Node> largest = inspection.nodes(Node.class).stream()
                .max(Comparator.comparingLong(CodegenRules::calls))
                .filter(node -> calls(node) >= Thresholds.CALLS_WORTH_COMPILING);
        long limit = QueryFacts.of(plan).number(QueryFacts.HUGE_METHOD_LIMIT).orElse(Long.MAX_VALUE);
        if (largest.isEmpty()
                || limit <= Thresholds.JIT_LIMIT_BYTES
                || inspection.sizes().inputFitsOneTask(largest.get())) {
            return;
        }
        for (CodegenStage stage :
                inspection.known(QueryFacts.of(plan).codegenStages()).orElse(List.of())) {
            Fact<Integer> bytes = stage.largestMethodBytes();
            if (bytes.orElse(Integer.MAX_VALUE) > Thresholds.JIT_LIMIT_BYTES) {
                inspection.report(
                        Duplicates.runsInsteadOf(plan, largest.get()).orElse(largest.get()),
                        "The generated code for " + Words.list(stage.operators())
                                + bytes.map(size -> " has a method of " + Words.count(size, "byte") + ".")
                                        .orElse(" does not compile."),
                        () -> Explanation.NONE);
            }
        }
    }

    /** Renaming a column is no call. Compiling takes seconds for a long chain of joins that only passes columns on. */
    private static long calls(Node node) {
        return node.expressions().stream()
                .filter(expression -> expression.unwrapped().kind() != Expression.Kind.COLUMN)
                .mapToLong(Expression::calls)
                .sum();
    }
}
