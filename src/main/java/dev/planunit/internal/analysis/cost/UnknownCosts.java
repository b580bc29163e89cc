package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.model.LocationNames;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Input;
import dev.planunit.plan.Node;
import dev.planunit.plan.Scan;
import dev.planunit.plan.TableName;
import dev.planunit.plan.UnknownOperator;
import dev.planunit.plan.Write;
import java.util.Optional;

/** Says why no rule can estimate an operator. */
final class UnknownCosts {
    private UnknownCosts() {}

    /** Beside a declared table, a few rows in the code or in small files are a look-up list that production has too. */
    static Optional<String> reason(Node node, boolean besideDeclaredTable) {
        if (node instanceof ScanNode scan
                && !scan.selection().isKnown()
                && !(besideDeclaredTable && readsSmallFiles(scan))) {
            return Optional.of(scan.selection().whyUnknown());
        } else if (node instanceof Input input && Operator.of(input).filledBy().isEmpty()) {
            return ofInput(input, besideDeclaredTable);
        } else if (node instanceof UnknownOperator) {
            return Optional.of("PlanUnit does not know the operator " + node.name());
        } else if (node instanceof Write write && !write.complete()) {
            return Optional.of(node.name() + " plans its work only when it runs");
        } else if (node instanceof Cache && node.children().isEmpty()) {
            return Optional.of("the plan does not show how the cache is filled");
        }
        return Optional.empty();
    }

    private static boolean readsSmallFiles(Scan scan) {
        TableName name = scan.table().identity();
        boolean isLocalPath =
                name.identifier().isEmpty() && name.locations().stream().allMatch(LocationNames::isLocal);
        return isLocalPath
                && !scan.table().sizeDeclared()
                && scan.selected()
                        .map(files -> files.bytes() < Thresholds.NOTABLE_BYTES)
                        .orElse(false);
    }

    private static Optional<String> ofInput(Input input, boolean besideDeclaredTable) {
        if (input.rows().isEmpty()) {
            return Optional.of(
                    input.kind() == Input.Kind.PREVIOUS_ROUND
                            ? "only a run shows how many rounds a recursive query takes"
                            : "the size of an RDD is not known before it runs");
        }
        boolean isFixture =
                input.kind() != Input.Kind.METADATA && input.rows().getAsLong() < Thresholds.LARGEST_FIXTURE_ROWS;
        return isFixture && !besideDeclaredTable
                ? Optional.of("the plan reads no declared table, and a test's own rows say nothing about production")
                : Optional.empty();
    }
}
