package dev.planunit.diff;

import dev.planunit.internal.outline.Names;
import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges how an operator that both outlines have does its job. */
final class OperatorChanges {
    private final Direction direction;
    private final Findings findings;

    private OperatorChanges(Direction direction, Findings findings) {
        this.direction = direction;
        this.findings = findings;
    }

    static void checkMethods(Direction direction, Findings findings) {
        OperatorChanges changes = new OperatorChanges(direction, findings);
        changes.edited()
                .filter(op -> !op.isStep && !op.other().isStep)
                .forEach(op -> changes.checkMethod(op, op.other()));
    }

    static void checkDetails(Direction direction, Findings findings) {
        OperatorChanges changes = new OperatorChanges(direction, findings);
        changes.edited().forEach(op -> changes.checkDetails(op, op.other()));
    }

    private Stream<Op> edited() {
        return direction.costly().ops().stream()
                .filter(op -> op.partner != null && op.subtreeId != op.partner.subtreeId);
    }

    private void checkDetails(Op op, Op cheap) {
        if (op.isStep || cheap.isStep) {
            checkSingleTask(op, cheap);
            return;
        }
        if (op.is(NodeKind.JOIN)) {
            checkJoin(op, cheap);
        }
        if (copies(op) > copies(cheap) && copies(cheap) > 0) {
            findings.add(
                    direction.verdict(),
                    Phrases.the(op) + " went " + direction.fromTo(copies(cheap), copies(op)) + " copies of each row",
                    "an Expand makes " + direction.either("more", "fewer") + " copies of each row",
                    op);
        }
        if (op.detail(Terms.WATERMARK).contains(Terms.NONE)
                && cheap.detail(Terms.WATERMARK).isEmpty()) {
            report(op, direction.either(" lost its watermark", " gained a watermark"));
        }
        if (op.detail(Terms.DROPPED_ORDER).size()
                > cheap.detail(Terms.DROPPED_ORDER).size()) {
            String how = direction.either(" now", " no longer") + " drops the requested order";
            String keys = " by " + Phrases.names(op.detail(Terms.DROPPED_ORDER));
            findings.setDecision(
                    op, findings.add(direction.verdict(), Phrases.the(op) + how + keys, "a write" + how, op));
        }
    }

    private void checkMethod(Op op, Op cheap) {
        int dearer = Costs.compare(op, cheap);
        // Methods of the same rank are reported once, and their steps decide the verdict.
        if (dearer < 0 || (dearer == 0 && (!direction.isFirst() || method(op).equals(method(cheap))))) {
            return;
        }
        Op earlier = direction.either(cheap, op);
        String how = " went " + direction.fromTo(method(cheap), method(op));
        String sentence = Phrases.the(op) + how;
        String cause = Phrases.a(op) + how;
        if (!op.is(NodeKind.JOIN) && !op.is(NodeKind.AGGREGATE)) {
            how = " became " + method(earlier.other());
            sentence = method(earlier) + Phrases.qualifier(earlier) + how;
            cause = method(earlier) + how;
        }
        Finding finding = findings.add(dearer > 0 ? direction.verdict() : Verdict.NEUTRAL, sentence, cause, op);
        findings.setDecision(op, finding);
        if (op.isShuffle() != cheap.isShuffle()) {
            finding.addEffect(Effect.SHUFFLE, earlier.isShuffle() ? -1 : 1);
        }
    }

    private static String method(Op op) {
        return switch (op.kind()) {
            case JOIN ->
                Phrases.strategy(op) + (op.detail(Terms.BUILD_SIDE).contains(Terms.ONE_ROW) ? " with one row" : "");
            case AGGREGATE -> op.word(0);
            case COALESCE, REPARTITION, CODE, LIMIT -> Phrases.aKindOf(op);
            default -> "";
        };
    }

    private void checkSingleTask(Op op, Op cheap) {
        // A global aggregate sends one row per task, and that is no bottleneck.
        boolean reduced = op.takesPartialAggregate();
        if (op.isShuffle() && op.says(Terms.SINGLE) && !cheap.says(Terms.SINGLE) && !reduced) {
            Op user = op.principal();
            String how = direction.either(" now runs in one task", " no longer runs in one task");
            findings.setDecision(
                    user, findings.add(direction.verdict(), Phrases.the(user) + how, Phrases.a(user) + how, op));
        }
    }

    private void checkJoin(Op join, Op cheap) {
        List<String> casts = castKeys(join);
        if (casts.size() > castKeys(cheap).size() && !cheap.keys().isEmpty()) {
            String how = direction.either(" now casts ", " no longer casts ");
            findings.add(
                    direction.verdict(),
                    Phrases.the(join) + how + Phrases.names(casts),
                    "a join" + how + "a key",
                    join);
        }
        Optional<Op> side = broadcastSide(join);
        Optional<Op> cheapSide = broadcastSide(cheap);
        boolean oversized = join.detail(Terms.BUILD_SIDE).contains(Terms.LARGER);
        boolean wasOversized = cheap.detail(Terms.BUILD_SIDE).contains(Terms.LARGER);
        if (oversized && !wasOversized) {
            String how = direction.either(" now", " no longer") + " broadcasts its larger side";
            String which = side.map(input -> ", " + Phrases.source(input)).orElse("");
            findings.setDecision(
                    join, findings.add(direction.verdict(), Phrases.the(join) + how + which, "a join" + how, join));
        } else if (direction.isFirst() && oversized == wasOversized && side.isPresent() && cheapSide.isPresent()) {
            boolean flipped = side.get().tables.equals(otherSide(cheapSide.get(), cheap).tables)
                    && cheapSide.get().tables.equals(otherSide(side.get(), join).tables)
                    && !side.get().tables.equals(cheapSide.get().tables);
            if (flipped) {
                String how = " now broadcasts "
                        + Phrases.source(direction.either(side, cheapSide).get()) + " instead of "
                        + Phrases.source(direction.either(cheapSide, side).get());
                findings.setDecision(
                        join,
                        findings.add(
                                Verdict.NEUTRAL, Phrases.the(join) + how, "a join broadcasts its other side", join));
            }
        }
    }

    private void report(Op op, String how) {
        findings.add(direction.verdict(), Phrases.the(op) + how, Phrases.a(op) + how, op);
    }

    private static List<String> castKeys(Op join) {
        return join.keys().stream()
                .flatMap(pair -> Names.split(pair, " = ").stream())
                .filter(key -> key.startsWith(Terms.CAST + "("))
                .map(key -> key.substring(Terms.CAST.length() + 1, key.length() - 1))
                .toList();
    }

    static Optional<Op> broadcastSide(Op join) {
        return join.children.stream()
                .filter(input -> input.is(NodeKind.BROADCAST) || (input.is(NodeKind.REUSE) && input.says("broadcast")))
                .findFirst();
    }

    static Op otherSide(Op side, Op join) {
        List<Op> inputs = join.inputs();
        return inputs.get(inputs.get(0) == side ? 1 : 0);
    }

    private static int copies(Op op) {
        String copies = String.join("", op.detail(Terms.COPIES));
        return !copies.isEmpty() && copies.matches("[0-9]{1,9}") ? Integer.parseInt(copies) : 0;
    }
}
