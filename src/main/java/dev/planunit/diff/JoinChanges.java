package dev.planunit.diff;

import dev.planunit.internal.outline.Names;
import dev.planunit.internal.outline.Terms;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Judges the keys and the build side of a join that both outlines have. */
final class JoinChanges {
    private final Direction direction;
    private final Findings findings;
    private final Op join;
    private final Op cheap;

    JoinChanges(Direction direction, Op join, Findings findings) {
        this.direction = direction;
        this.findings = findings;
        this.join = join;
        cheap = join.other();
    }

    void check() {
        // A join that has lost all its keys has changed its strategy, which says enough.
        if (join.textId != cheap.textId
                && !join.keys().isEmpty()
                && !cheap.keys().isEmpty()) {
            checkCasts();
            checkLostKeys();
        }
        if (!join.broadcastsTooMuch() && !cheap.broadcastsTooMuch()) {
            checkBuildSide();
        }
    }

    private void checkCasts() {
        List<String> casts = castKeys(join);
        if (casts.size() > castKeys(cheap).size()) {
            String how = direction.either(" now casts ", " no longer casts ");
            report(direction.verdict(), how + Phrases.names(casts), how + "a key");
        }
    }

    /** The join then pairs all rows that agree in the remaining keys, whether or not it tests each pair. */
    private void checkLostKeys() {
        if (join.keys().size() >= cheap.keys().size()) {
            return;
        }
        boolean subset =
                cheap.keySet.containsAll(join.keySet) && Matching.sides(join).equals(Matching.sides(cheap));
        List<String> lost = cheap.keys().stream()
                .filter(key -> subset
                        ? !join.keySet.contains(Set.copyOf(Names.split(key, " = ")))
                        : tests(join, key) && !tests(cheap, key))
                .toList();
        if (!lost.isEmpty()) {
            String how = direction.either(" no longer", " now") + " matches rows by ";
            findings.setDecision(join, report(direction.verdict(), how + Phrases.names(lost), how + "one of its keys"));
        }
    }

    private static boolean tests(Op join, String key) {
        return join.detail("condition").stream().anyMatch(test -> Names.in(test).containsAll(Names.in(key)));
    }

    private void checkBuildSide() {
        Op side = join.broadcastSide().orElse(null);
        Op cheapSide = cheap.broadcastSide().orElse(null);
        if (isOversized(join) && !isOversized(cheap)) {
            String how = direction.either(" now", " no longer") + " broadcasts its larger side";
            String which = side == null ? "" : ", " + Phrases.source(side);
            findings.setDecision(join, report(direction.verdict(), how + which, how));
        } else if (direction.isFirst()
                && isOversized(join) == isOversized(cheap)
                && side != null
                && cheapSide != null
                && !side.tables.equals(cheapSide.tables)
                && side.tables.equals(streamedTables(cheap))
                && cheapSide.tables.equals(streamedTables(join))) {
            String how = " now broadcasts " + Phrases.source(direction.either(side, cheapSide)) + " instead of "
                    + Phrases.source(direction.either(cheapSide, side));
            findings.setDecision(join, report(Verdict.NEUTRAL, how, " broadcasts its other side"));
        }
    }

    private Finding report(Verdict verdict, String how, String withoutNames) {
        return findings.add(verdict, Phrases.the(join) + how, "a join" + withoutNames, join);
    }

    private static boolean isOversized(Op join) {
        return join.detail(Terms.BUILD_SIDE).contains(Terms.LARGER);
    }

    private static List<String> streamedTables(Op join) {
        return Objects.requireNonNull(join.streamedInput()).tables;
    }

    private static List<String> castKeys(Op join) {
        return join.keys().stream()
                .flatMap(pair -> Names.split(pair, " = ").stream())
                .filter(key -> key.startsWith(Terms.CAST + "("))
                .map(key -> key.substring(Terms.CAST.length() + 1, key.length() - 1))
                .toList();
    }
}
