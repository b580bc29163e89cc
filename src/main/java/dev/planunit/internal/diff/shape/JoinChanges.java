package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.match.Matching;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.Shape;
import dev.planunit.internal.outline.Shape.Call;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Judges the keys and the build side of a join that both outlines have. */
record JoinChanges(Direction direction, MatchedNode join, MatchedNode cheap) {
    void check() {
        // A join that has lost all its keys has changed its strategy, which says enough.
        if (join.lineId != cheap.lineId
                && !join.keys().isEmpty()
                && !cheap.keys().isEmpty()) {
            List<Shape> casts = castKeys(join);
            if (casts.size() > castKeys(cheap).size()) {
                report(ChangeKind.JOIN_KEYS, direction.now("casts "), Phrases.names(casts), "a key");
            }
            checkLostKeys();
        }
        checkBuildSide();
    }

    /** The join then pairs all rows that agree in the remaining keys, whether or not it tests each pair. */
    private void checkLostKeys() {
        boolean subset =
                cheap.keySet.containsAll(join.keySet) && Matching.sides(join).equals(Matching.sides(cheap));
        List<Shape> lost = cheap.keys().stream()
                .filter(key -> subset
                        ? !join.keySet.contains(Set.copyOf(MatchedNode.sidesOf(key)))
                        : tests(join, key) && !tests(cheap, key))
                .toList();
        if (join.keys().size() < cheap.keys().size() && !lost.isEmpty()) {
            String how = direction.noLonger("matches rows by ");
            direction
                    .changes()
                    .setDecision(join, report(ChangeKind.JOIN_KEYS, how, Phrases.names(lost), "one of its keys"));
        }
    }

    private static boolean tests(MatchedNode join, Shape key) {
        return join.get(Detail.CONDITION).stream()
                .anyMatch(test -> test.columns().containsAll(key.columns()));
    }

    private void checkBuildSide() {
        PendingChanges changes = direction.changes();
        MatchedNode side = join.broadcastSide().orElse(null);
        MatchedNode cheapSide = cheap.broadcastSide().orElse(null);
        if (join.builds(BuildSide.LARGER) && !cheap.builds(BuildSide.LARGER)) {
            String which = side == null ? "" : ", " + Phrases.source(side);
            changes.setDecision(
                    join, report(ChangeKind.BROADCAST_SIDE, direction.now("broadcasts its larger side"), which, ""));
        } else if (direction.isFirst() && side != null && cheapSide != null && swappedSides(side, cheapSide)) {
            String sentence = Phrases.the(join) + " now broadcasts " + Phrases.source(direction.either(side, cheapSide))
                    + " instead of " + Phrases.source(direction.either(cheapSide, side));
            changes.setDecision(
                    join,
                    changes.add(
                            ChangeKind.BROADCAST_SIDE,
                            Verdict.NEUTRAL,
                            sentence,
                            "a join broadcasts its other side",
                            List.of()));
        }
    }

    /** Whether each join broadcasts what the other streams, and neither is known to be wrong where the other is right. */
    private boolean swappedSides(MatchedNode side, MatchedNode cheapSide) {
        boolean areEquallyRight = join.builds(BuildSide.LARGER) == cheap.builds(BuildSide.LARGER);
        return areEquallyRight
                && !side.tables.equals(cheapSide.tables)
                && streams(cheap, side)
                && streams(join, cheapSide);
    }

    private static boolean streams(MatchedNode join, MatchedNode input) {
        return input.tables.equals(Objects.requireNonNull(join.streamedInput()).tables);
    }

    private PendingChange report(ChangeKind kind, String how, String names, String withoutNames) {
        return direction.report(kind, Phrases.the(join) + how + names, "a join" + how + withoutNames, List.of(join));
    }

    private static List<Shape> castKeys(MatchedNode join) {
        Stream<Shape> shown = join.keys().stream()
                .flatMap(pair -> MatchedNode.sidesOf(pair).stream())
                .flatMap(key -> key instanceof Call call && call.function().equals(Call.CAST)
                        ? call.arguments().stream()
                        : Stream.empty());
        return Stream.concat(shown, join.get(Detail.CASTS).stream()).toList();
    }
}
