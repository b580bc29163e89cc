package dev.planunit.internal.rules.code;

import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.defect.EngineFallbacks;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.rules.Inspection;
import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Set;

/** Code that the optimizer cannot see into, and engines that the query leaves. */
public final class OpaqueCodeRules {
    public static final RuleDefinition LAMBDA_HIDES_QUERY = new RuleDefinition(
            "lambda-hides-query",
            "a typed lambda should not be the first step after a scan",
            "Spark cannot see what a lambda needs, so it reads every column and pushes no filter",
            "select and filter with columns before the lambda, or write it as a Column",
            inspection -> lambdas(inspection, true));

    public static final RuleDefinition LAMBDA = new RuleDefinition(
            "typed-lambda",
            "a query should use columns instead of typed lambdas",
            "each row is turned into an object and back, and nothing is optimized across the lambda",
            "write it with Column expressions",
            inspection -> lambdas(inspection, false));

    public static final RuleDefinition RDD_ROUND_TRIP = new RuleDefinition(
            "rdd-round-trip",
            "a query should not pass through the RDD API and back",
            "later filters and selections prune nothing, and the plan before the RDD is invisible",
            "stay in the Dataset API, or filter and select before calling rdd()",
            OpaqueCodeRules::rddRoundTrips);

    public static final RuleDefinition PYTHON_UDF = new RuleDefinition(
            "python-udf",
            "a query should not call Python row by row",
            "each row is sent to a Python process, handled on its own and sent back",
            "use built-in functions or a pandas UDF",
            OpaqueCodeRules::pythonUdfs);

    public static final RuleDefinition PHOTON_FALLBACK = new RuleDefinition(
            "photon-fallback",
            "a Photon plan should stay in Photon",
            "the data is converted to rows, and the steps above run in the slower engine at Photon's price",
            "replace the unsupported operator or expression",
            inspection -> fallbacks(inspection, Set.of(Engine.PHOTON)));

    public static final RuleDefinition ENGINE_FALLBACK = new RuleDefinition(
            "engine-fallback",
            "a plan should stay in Comet, Gluten or RAPIDS",
            "the data is converted to rows, and the steps above run in the slower engine",
            "replace the unsupported operator or expression",
            inspection -> fallbacks(inspection, Set.of(Engine.COMET, Engine.GLUTEN, Engine.RAPIDS)));

    private OpaqueCodeRules() {}

    private static void lambdas(Inspection inspection, boolean hiding) {
        for (Node node : inspection.nodes(Node.class)) {
            boolean filter = node instanceof Filter rows && rows.condition().contains(Kind.LAMBDA);
            if (!filter && !(node instanceof OpaqueCode code && code.kind() == OpaqueCode.Kind.LAMBDA)) {
                continue;
            }
            Node input = RowPaths.firstBelow(node, step -> OperatorTraits.isRowWise(step) || isSerialization(step));
            if (input instanceof Scan scan) {
                inspection.known(scan.table().columns());
            }
            boolean hides = input instanceof Scan scan && isUnpruned(scan) && (filter || isReadWhole(scan));
            if (hides == hiding && !inspection.sizes().fitsOneTask(input)) {
                String where =
                        input instanceof Scan scan ? " on " + scan.table().name() : "";
                inspection.report(
                        node,
                        (filter ? "A typed filter" : node.name()) + where
                                + " runs a lambda that Spark cannot see into.",
                        () -> Explanation.NONE.marking(input));
            }
        }
    }

    private static boolean isSerialization(Node node) {
        return node instanceof OpaqueCode code && code.kind() == OpaqueCode.Kind.SERIALIZATION;
    }

    /** An author who filtered with columns first has given Spark what there was to give. */
    private static boolean isUnpruned(Scan scan) {
        return !scan.prunes().orElse(false)
                && ScanNode.of(scan).handedFilters().stream().allMatch(filter -> filter.kind() == Kind.IS_NOT_NULL);
    }

    private static boolean isReadWhole(Scan scan) {
        List<String> stored = scan.table().columns().orElse(List.of()).stream()
                .filter(column -> !PartitionColumns.contain(scan, column))
                .toList();
        return stored.size() >= Thresholds.SEVERAL_COLUMNS
                && scan.readColumns().orElse(List.of()).size() >= stored.size();
    }

    private static void rddRoundTrips(Inspection inspection) {
        List<Input> roundTrips = inspection.plan().nodes(Input.class).stream()
                .filter(input -> input.kind() == Input.Kind.RDD_OF_QUERY)
                .toList();
        if (roundTrips.isEmpty()) {
            inspection
                    .nodes(Input.class)
                    .forEach(input -> Operator.of(input).truncation().ifPresent(inspection::cannotApply));
        }
        for (Input input : roundTrips) {
            inspection.report(input, "The plan starts from an RDD that another query made.", () -> Explanation.NONE);
        }
    }

    private static void pythonUdfs(Inspection inspection) {
        for (OpaqueCode code : inspection.nodes(OpaqueCode.class)) {
            if (code.kind() == OpaqueCode.Kind.PYTHON_UDF && !inspection.sizes().inputFitsOneTask(code)) {
                List<Expression> calls = code.costlyCalls().stream()
                        .filter(Expression::isUserCode)
                        .toList();
                inspection.report(
                        code,
                        (calls.isEmpty() ? code.name() : Names.joined(calls)) + " runs in Python, row by row.",
                        () -> Explanation.NONE);
            }
        }
    }

    private static void fallbacks(Inspection inspection, Set<Engine> engines) {
        EngineFallbacks.engineOf(inspection.plan())
                .filter(engines::contains)
                .ifPresentOrElse(
                        engine ->
                                EngineFallbacks.find(inspection.plan(), engine).forEach(inspection::report),
                        () -> inspection.cannotApply("the plan does not run in the engine that the rule is about"));
    }
}
