package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the change that another one follows from. */
final class Causes {
    // A cause is never far away, and the bound keeps the search linear on plans of thousands of operators.
    static final int REACH = 32;
    private static final Set<NodeKind> ARRANGE_ROWS = EnumSet.of(
            NodeKind.SCAN,
            NodeKind.JOIN,
            NodeKind.AGGREGATE,
            NodeKind.WINDOW,
            NodeKind.SORT,
            NodeKind.LIMIT,
            NodeKind.UNION,
            NodeKind.CACHE,
            NodeKind.REPARTITION,
            NodeKind.COALESCE);

    private Causes() {}

    /** Why the step came or went: its owner works in another way, or gets its rows arranged in another way. */
    static Finding ofStep(Op step, Findings findings) {
        Op owner = step.principal();
        if (step.is(NodeKind.GROUP_LIMIT)) {
            // It depends on the filter above the window, never on the rows below.
            return findings.decision(owner).orElseGet(() -> findings.effectsOn(owner));
        }
        Op input = step;
        for (int i = 0; i < REACH && input.parent != null && input.parent != owner; i++) {
            input = input.parent;
        }
        Op side = input;
        Optional<Finding> own = findings.decision(owner);
        Optional<Finding> arranging =
                below(side, findings).or(() -> sameSide(side, owner).flatMap(otherSide -> below(otherSide, findings)));
        // Spark turns to a sort aggregate when a change below leaves the rows sorted, so that change is the cause of
        // both.
        if (owner.is(NodeKind.AGGREGATE) && owner.partner != null && step.isShuffle()) {
            own.filter(method -> method.verdict() == Verdict.NEUTRAL)
                    .ifPresent(method -> arranging
                            .filter(cause -> cause.verdict() != Verdict.NEUTRAL)
                            .ifPresent(method::putUnder));
        }
        return own.or(() -> arranging).orElseGet(() -> findings.effectsOn(owner));
    }

    /** The nearest join above the scan whose strategy changed. */
    static Optional<Finding> joinAbove(Op scan, Findings findings) {
        Op op = scan.owner;
        for (int i = 0; i < REACH && op != null; i++, op = op.owner) {
            if (op.is(NodeKind.JOIN)
                    && op.partner != null
                    && findings.decision(op).isPresent()) {
                return findings.decision(op);
            }
        }
        return Optional.empty();
    }

    private static Optional<Op> sameSide(Op side, Op owner) {
        List<Op> inputs =
                owner.partner == null || owner.partner.children.size() > REACH ? List.of() : owner.partner.inputs();
        return inputs.stream()
                .filter(input -> inputs.size() == 1 || input.tables.equals(side.tables))
                .findFirst();
    }

    /** The first decision on the way of the rows, as far back as their last shuffle. */
    private static Optional<Finding> below(Op start, Findings findings) {
        Op op = start;
        for (int i = 0; i < REACH && op != null && !(op.isShuffle() && op.partner != null); i++) {
            if (!op.isStep
                    && ARRANGE_ROWS.contains(op.kind())
                    && findings.decision(op).isPresent()) {
                return findings.decision(op);
            }
            op = op.streamedInput();
        }
        return Optional.empty();
    }
}
