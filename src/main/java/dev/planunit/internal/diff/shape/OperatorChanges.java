package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.OperatorTopic;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.diff.wording.StepEffect;
import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Shape.Name;
import java.util.List;
import java.util.stream.Stream;

/** Judges how an operator that both outlines have does its job. */
public record OperatorChanges(Direction direction, MatchedNode node, MatchedNode cheap) {
    public static void checkMethods(Direction direction) {
        edited(direction).filter(pair -> !pair.hasStep()).forEach(OperatorChanges::checkMethod);
    }

    public static void checkDetails(Direction direction) {
        edited(direction).forEach(pair -> {
            if (pair.hasStep()) {
                pair.checkTasks();
            } else {
                pair.checkWork();
            }
        });
    }

    private static Stream<OperatorChanges> edited(Direction direction) {
        return direction.costly().nodes().stream()
                .filter(node -> node.partner != null && node.subtreeId != node.partner.subtreeId)
                .map(node -> new OperatorChanges(direction, node, node.other()));
    }

    private boolean hasStep() {
        return node.isStep || cheap.isStep;
    }

    private void checkWork() {
        if (node.is(JoinLine.class)) {
            new JoinChanges(direction, node, cheap).check();
        } else if (node.is(AggregateLine.class)
                && MethodRanks.compare(node, cheap) == 0
                && keepsAllValues(node)
                && !keepsAllValues(cheap)) {
            direction.report(ChangeKind.AGGREGATION, node, direction.now("shuffles every value of each group"));
        }
        if (copies(node) > copies(cheap) && copies(cheap) > 0) {
            String what = " copies of each row";
            direction.report(
                    ChangeKind.EXPAND,
                    Phrases.the(node) + direction.went(copies(cheap), copies(node)) + what,
                    "an Expand makes " + direction.either("more", "fewer") + what,
                    List.of(node));
        }
        if (node.details().saysNone(Detail.WATERMARK) && !cheap.details().has(Detail.WATERMARK)) {
            direction.report(
                    ChangeKind.WATERMARK, node, direction.either(" lost its watermark", " gained a watermark"));
        }
        if (node.get(Detail.DROPPED_ORDER).size()
                > cheap.get(Detail.DROPPED_ORDER).size()) {
            String how = direction.now("drops the requested order");
            String sentence = Phrases.the(node) + how + " by " + Phrases.names(node.get(Detail.DROPPED_ORDER));
            decide(node, direction.report(ChangeKind.WRITE_ORDER, sentence, "a write" + how, List.of()));
        }
    }

    private void checkMethod() {
        int dearer = MethodRanks.compare(node, cheap);
        // Methods of the same rank are reported once, and their steps decide the verdict.
        if (dearer < 0
                || (dearer == 0 && (!direction.isFirst() || Phrases.method(node).equals(Phrases.method(cheap))))) {
            return;
        }
        MatchedNode earlier = direction.either(cheap, node);
        String how = direction.went(Phrases.method(cheap), Phrases.method(node));
        String sentence = Phrases.the(node) + how;
        String cause = Phrases.a(node) + how;
        if (!node.is(JoinLine.class) && !node.is(AggregateLine.class)) {
            how = " became " + Phrases.method(earlier.other());
            sentence = Phrases.method(earlier) + Phrases.qualifier(earlier) + how;
            cause = Phrases.method(earlier) + how;
        }
        PendingChange change = direction
                .changes()
                .add(
                        OperatorTopic.of(node).kind(),
                        dearer > 0 ? direction.verdict() : Verdict.NEUTRAL,
                        sentence,
                        cause,
                        List.of());
        decide(node, change);
        if (node.isShuffle() != cheap.isShuffle()) {
            change.addEffect(StepEffect.SHUFFLE, earlier.isShuffle() ? -1 : 1);
        }
    }

    private void checkTasks() {
        // A global aggregate sends one row per task, and that is no bottleneck.
        if (node.isShuffle() && node.isSingleTask() && !cheap.isSingleTask() && !node.takesPartialAggregate()) {
            MatchedNode user = node.principal();
            PendingChange change = direction.report(ChangeKind.PARALLELISM, user, direction.now("runs in one task"));
            direction.changes().mark(change, node);
            decide(user, change);
        }
    }

    private void decide(MatchedNode subject, PendingChange change) {
        direction.changes().setDecision(subject, change);
    }

    private static boolean keepsAllValues(MatchedNode aggregate) {
        return aggregate.get(Detail.FUNCTIONS).stream().map(Name::value).anyMatch(FunctionTraits::keepsAllValues);
    }

    private static int copies(MatchedNode node) {
        return node.get(Detail.COPIES).stream().findFirst().orElse(0);
    }
}
