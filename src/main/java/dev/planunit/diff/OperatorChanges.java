package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Judges how an operator that both outlines have does its job. */
final class OperatorChanges {
    private static final Set<String> REDUCE_NOTHING = Set.of(
            "collect_list", "array_agg", "listagg", "percentile", "percentile_cont", "percentile_disc", "median");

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
            new JoinChanges(direction, op, findings).check();
        } else if (op.is(NodeKind.AGGREGATE)
                && Costs.compare(op, cheap) == 0
                && keepsAllValues(op)
                && !keepsAllValues(cheap)) {
            report(op, direction.either(" now", " no longer") + " shuffles every value of each group");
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
        List<String> folders = op.detail(Terms.TOO_MANY_FOLDERS);
        if (folders.size() > cheap.detail(Terms.TOO_MANY_FOLDERS).size()) {
            String how = direction.either(" now", " no longer") + " makes a folder for each of the many values of ";
            findings.setDecision(
                    op,
                    findings.add(
                            direction.verdict(),
                            Phrases.the(op) + how + Phrases.names(folders),
                            "a write" + how + "a column",
                            op));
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
        if (op.broadcastsTooMuch() && !cheap.broadcastsTooMuch() && direction.isForward()) {
            finding.addConsequence("Spark refuses to broadcast that much, so the query will fail");
        }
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
        } else if (op.says(Terms.TOO_FEW) && !cheap.says(Terms.SINGLE)) {
            String how = direction.either(" now", " no longer") + " leaves too few tasks for the declared size";
            findings.setDecision(op, findings.add(direction.verdict(), Phrases.the(op) + how, Phrases.a(op) + how, op));
        }
    }

    private void report(Op op, String how) {
        findings.add(direction.verdict(), Phrases.the(op) + how, Phrases.a(op) + how, op);
    }

    private static boolean keepsAllValues(Op aggregate) {
        return aggregate.detail("functions").stream().anyMatch(REDUCE_NOTHING::contains);
    }

    private static int copies(Op op) {
        String copies = String.join("", op.detail(Terms.COPIES));
        return !copies.isEmpty() && copies.matches("[0-9]{1,9}") ? Integer.parseInt(copies) : 0;
    }
}
