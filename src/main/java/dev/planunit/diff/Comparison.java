package dev.planunit.diff;

import dev.planunit.internal.outline.Outline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Matches the operators of two outlines and runs the checks, causes before their consequences. */
final class Comparison {
    private static final List<BiConsumer<Direction, Findings>> CHECKS = List.of(
            OperatorChanges::check,
            ScanChanges::check,
            Additions::checkOperators,
            Additions::checkSteps,
            ExpressionChanges::check);

    private Comparison() {}

    static List<Change> of(Outline first, Outline second) {
        Map<Object, Integer> ids = new HashMap<>();
        Tree before = new Tree(first, true, ids);
        Tree after = new Tree(second, false, ids);
        Matching.match(before, after);
        Findings findings = new Findings();
        for (BiConsumer<Direction, Findings> check : CHECKS) {
            check.accept(new Direction(before, after), findings);
            check.accept(new Direction(after, before), findings);
        }
        new Remainder(before, after, findings).report();
        return findings.toChanges();
    }
}
