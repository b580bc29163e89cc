package dev.planunit.internal.diff.shape;

import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.BuildSide;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.GenerateLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reports as neutral whatever differs and has not been judged. */
public record NeutralChanges(Direction forward, PendingChanges changes) {
    private static final Map<Detail<?>, String> NOUNS = Map.of(
            Detail.NO_CODEGEN,
            "reasons for no codegen",
            Detail.NOT_NULL,
            "null checks",
            Detail.OBSERVES,
            "observed metrics",
            Detail.AS_OF,
            "match condition",
            Detail.PARTITIONED_BY,
            "partition columns",
            Detail.READS_ALL_OF,
            "fully read parts",
            Detail.REPLACES,
            "replaced rows");

    public NeutralChanges(Direction forward) {
        this(forward, forward.changes());
    }

    public void report() {
        IndexedOutline before = forward.cheap();
        IndexedOutline after = forward.costly();
        for (MatchedNode node : after.nodes()) {
            if (node.partner != null && !node.isStep && !node.partner.isStep && node.lineId != node.partner.lineId) {
                reportEdited(node.partner, node);
            }
        }
        Moves.report(before, after, changes);
        for (Direction direction : List.of(forward, forward.opposite())) {
            for (MatchedNode node : direction.costly().nodes()) {
                if ((node.partner == null || node.lineId != node.partner.lineId)
                        && changes.concerning(node).isEmpty()) {
                    reportLeftOver(direction, node);
                }
            }
        }
        if (changes.isEmpty()) {
            differences(before.details(), after.details())
                    .forEach(edit -> changes.addNeutral("the plan" + edit.text(), "a plan" + edit.cause(), List.of()));
        }
        if (changes.isEmpty() && before.root().subtreeId != after.root().subtreeId) {
            Moves.reportFirstDifference(before, after, changes);
        }
        after.nodes().stream().filter(NeutralChanges::testsOtherConstants).forEach(node -> {
            String how = " filters by another constant, and no declaration tells how many rows that keeps";
            changes.addNeutral(Phrases.the(node) + how, Phrases.a(node) + how, List.of(node));
        });
    }

    /** Where the declarations do tell, the estimated rows differ. */
    private static boolean testsOtherConstants(MatchedNode node) {
        MatchedNode was = node.partner;
        if (was == null
                || was.lineId != node.lineId
                || !was.has(Quantity.CONDITIONS)
                || !node.has(Quantity.CONDITIONS)) {
            return false;
        }
        return was.measure(Quantity.CONDITIONS) != node.measure(Quantity.CONDITIONS)
                && was.measure(Quantity.ROWS) == node.measure(Quantity.ROWS);
    }

    private void reportEdited(MatchedNode was, MatchedNode node) {
        boolean judged = changes.concerning(node).isPresent();
        List<Edit> edits = new ArrayList<>();
        if ((node.is(ScanLine.class) || node.is(WriteLine.class))
                && !was.table().equals(node.table())) {
            edits.add(new Edit(" took the place of " + was.table(), " uses another table"));
        } else if (was.line instanceof JoinLine old
                && node.line instanceof JoinLine join
                && old.type() != join.type()) {
            edits.add(new Edit(forward.went(Phrases.item(old.type()), Phrases.item(join.type())), " changed its type"));
        }
        boolean rekeyed = !judged && !was.keySet.equals(node.keySet);
        if (rekeyed) {
            String what = node.is(FilterLine.class) ? "conditions" : node.is(GenerateLine.class) ? "input" : "keys";
            edits.add(Edit.of(what, was.keys(), node.keys()));
        }
        if (!judged) {
            edits.addAll(differences(was.details(), node.details()));
        }
        if (edits.isEmpty() && !judged) {
            boolean swapped = node.is(JoinLine.class) && !was.keys().equals(node.keys());
            edits.add(
                    swapped
                            ? new Edit(" swapped its sides", " swapped its sides")
                            : new Edit(rewritten(node), " changed"));
        }
        if (!edits.isEmpty()) {
            String subject = rekeyed ? Phrases.theKeyless(node) : Phrases.the(node);
            PendingChange change = changes.addNeutral(
                    subject + edits.get(0).text(),
                    Phrases.a(node) + edits.get(0).cause(),
                    List.of(node));
            edits.stream().skip(1).forEach(edit -> change.addConsequence("it" + edit.text()));
        }
    }

    private void reportLeftOver(Direction direction, MatchedNode node) {
        Optional<PendingChange> cause = Optional.empty();
        MatchedNode user = node.isStep || node.partner == null ? node.principal() : node.partner.principal();
        if (node.isStep || (node.partner != null && node.partner.isStep)) {
            cause = changes.concerning(user);
        } else if (node.is(FilterLine.class)) {
            cause = node.keys().stream()
                    .flatMap(condition -> condition.columns().stream())
                    .flatMap(column -> Stream.ofNullable(changes.movedFilters.get(column)))
                    .findFirst();
        }
        // What comes and goes inside a branch that came or went is part of that change.
        cause = cause.or(() -> node.children.stream()
                .filter(input -> input.partner == null || node.isStep)
                .flatMap(input -> changes.concerning(input).stream())
                .findFirst());
        if (cause.isPresent()) {
            changes.mark(cause.get(), node);
        } else if (node.partner != null) {
            String how = rewritten(node.later());
            // A partial step has no keys, so its line holds no names.
            String nameless = node.is(AggregateLine.class) && !node.line.equals(node.other().line) ? how : " changed";
            changes.addNeutral(
                    "a step of " + Phrases.the(user) + how,
                    "a step of " + Phrases.a(user) + nameless,
                    List.of(node, user));
        } else if (node.isStep) {
            changes.mark(changes.effectsOn(node.principal()), node);
        } else {
            AddedOperators.describe(direction, node, Verdict.NEUTRAL);
        }
    }

    private static String rewritten(MatchedNode later) {
        List<Edit> edits = differences(later.other().details(), later.details());
        if (later.line.equals(later.other().line) && later.isStep && !edits.isEmpty()) {
            return edits.get(0).text();
        }
        return " went from \"" + later.other().source + "\" to \"" + later.source + "\"";
    }

    private static List<Edit> differences(Details was, Details is) {
        Set<Detail<?>> details = new LinkedHashSet<>(is.lines().keySet());
        details.addAll(was.lines().keySet());
        List<Edit> edits = new ArrayList<>();
        for (Detail<?> detail : details) {
            List<?> earlier = items(was, detail);
            List<?> later = items(is, detail);
            boolean either = is.get(detail).contains(BuildSide.EITHER);
            // Whether everything is read follows from the columns.
            boolean follows = detail == Detail.READS_ALL_OF && !edits.isEmpty();
            if (either != was.get(detail).contains(BuildSide.EITHER)) {
                String how = (either ? " can now" : " can no longer") + " broadcast either side";
                edits.add(new Edit(how, how));
            } else if (!earlier.equals(later) && !follows) {
                edits.add(Edit.of(NOUNS.getOrDefault(detail, Vocabulary.word(detail)), earlier, later));
            }
        }
        return edits;
    }

    private static List<?> items(Details details, Detail<?> detail) {
        return Stream.ofNullable(details.lines().get(detail))
                .flatMap(items -> DetailCodec.print(items).stream())
                .map(Phrases.Worded::new)
                .toList();
    }

    /** The end of a sentence about an operator, and the same without names. */
    private record Edit(String text, String cause) {
        static Edit of(String noun, List<?> was, List<?> is) {
            Set<Object> gone = new LinkedHashSet<>(was);
            gone.removeAll(new HashSet<>(is));
            Set<Object> come = new LinkedHashSet<>(is);
            come.removeAll(new HashSet<>(was));
            String how = gone.isEmpty() ? "to include " + Phrases.items(come) : "to leave out " + Phrases.items(gone);
            if (gone.isEmpty() == come.isEmpty()) {
                how = "from " + Phrases.items(gone.isEmpty() ? was : gone) + " to "
                        + Phrases.items(gone.isEmpty() ? is : come);
            }
            return new Edit(" changed its " + noun + " " + how, " changed its " + noun);
        }
    }
}
