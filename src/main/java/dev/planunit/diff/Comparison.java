package dev.planunit.diff;

import dev.planunit.internal.outline.Outline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Matches the operators of two outlines and runs the checks, causes before their consequences. */
final class Comparison {
    private static final List<BiConsumer<Direction, Findings>> CHECKS = List.of(
            OperatorChanges::checkMethods,
            OperatorChanges::checkDetails,
            ScanChanges::check,
            Additions::checkOperators,
            Additions::checkHiddenWork,
            Additions::checkSteps,
            ExpressionChanges::check,
            Placements::check);

    private Comparison() {}

    static List<Change> of(Outline first, Outline second) {
        Findings findings = new Findings();
        Map<Object, Integer> ids = new HashMap<>();
        Tree before = new Tree(ExtraQueries.takeOut(first, second, true, findings), true, ids);
        Tree after = new Tree(ExtraQueries.takeOut(second, first, false, findings), false, ids);
        Matching.match(before, after);

        // Where two findings compete for a consequence the earlier wins, so the order must not depend on the sides.
        Direction forward = new Direction(before, after, before.precedes(after));
        Direction leading = forward.isFirst() ? forward : forward.opposite();
        for (BiConsumer<Direction, Findings> check : CHECKS) {
            check.accept(leading, findings);
            check.accept(leading.opposite(), findings);
        }
        new Remainder(forward, findings).report();
        return findings.toChanges();
    }
}
