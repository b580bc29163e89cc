package dev.planunit.diff;

import dev.planunit.internal.outline.Names;
import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reports as neutral whatever differs and has not been judged, including details that a later PlanUnit may add. */
final class Remainder {
    private final Direction forward;
    private final Tree before;
    private final Tree after;
    private final Findings findings;

    Remainder(Direction forward, Findings findings) {
        this.forward = forward;
        before = forward.cheap();
        after = forward.costly();
        this.findings = findings;
    }

    void report() {
        for (Op op : after.ops()) {
            if (op.partner != null && !op.isStep && !op.partner.isStep && op.textId != op.partner.textId) {
                reportEdited(op.partner, op);
            }
        }
        Moves.report(before, after, findings);
        for (Direction direction : List.of(forward, forward.opposite())) {
            for (Op op : direction.costly().ops()) {
                if ((op.partner == null || op.textId != op.partner.textId)
                        && findings.concerning(op).isEmpty()) {
                    reportLeftOver(direction, op);
                }
            }
        }
        if (findings.isEmpty()) {
            differences(before.details(), after.details())
                    .forEach(edit -> findings.add(
                            Verdict.NEUTRAL, "the plan" + edit.text(), "a plan" + edit.cause(), List.of()));
        }
        if (findings.isEmpty() && before.root().subtreeId != after.root().subtreeId) {
            Moves.reportFirstDifference(before, after, findings);
        }
    }

    private void reportEdited(Op was, Op op) {
        boolean judged = findings.concerning(op).isPresent();
        List<Edit> edits = new ArrayList<>();
        if ((op.is(NodeKind.SCAN) || op.is(NodeKind.WRITE)) && !was.word(0).equals(op.word(0))) {
            edits.add(new Edit(" took the place of " + was.word(0), " uses another table"));
        } else if (op.is(NodeKind.JOIN) && !was.word(0).equals(op.word(0))) {
            edits.add(new Edit(" went from " + was.word(0) + " to " + op.word(0), " changed its type"));
        }
        boolean rekeyed = !judged && !was.keySet.equals(op.keySet);
        if (rekeyed) {
            String what = op.is(NodeKind.FILTER) ? "conditions" : op.is(NodeKind.GENERATE) ? "input" : "keys";
            edits.add(Edit.of(what, was.keys(), op.keys()));
        }
        if (!judged) {
            edits.addAll(differences(was.node.details(), op.node.details()));
        }
        if (edits.isEmpty() && !judged) {
            edits.add(
                    op.is(NodeKind.JOIN) && !was.keys().equals(op.keys())
                            ? new Edit(" swapped its sides", " swapped its sides")
                            : new Edit(" went from \"" + was.node + "\" to \"" + op.node + "\"", " changed"));
        }
        if (!edits.isEmpty()) {
            Edit first = edits.get(0);
            String subject = rekeyed ? Phrases.theKeyless(op) : Phrases.the(op);
            Finding finding = findings.add(Verdict.NEUTRAL, subject + first.text(), Phrases.a(op) + first.cause(), op);
            edits.stream().skip(1).forEach(edit -> finding.addConsequence("it" + edit.text()));
        }
    }

    private void reportLeftOver(Direction direction, Op op) {
        Optional<Finding> cause = Optional.empty();
        boolean isStep = op.isStep || (op.partner != null && op.partner.isStep);
        Op user = op.isStep || op.partner == null ? op.principal() : op.partner.principal();
        if (isStep) {
            cause = findings.concerning(user);
        } else if (op.is(NodeKind.FILTER)) {
            cause = op.keys().stream()
                    .flatMap(condition -> Names.in(condition).stream())
                    .flatMap(column -> findings.movedFilter(column).stream())
                    .findFirst();
        }
        // What comes and goes inside a branch that came or went is part of that change.
        cause = cause.or(() -> op.children.stream()
                .filter(input -> input.partner == null || op.isStep)
                .flatMap(input -> findings.concerning(input).stream())
                .findFirst());
        if (cause.isPresent()) {
            findings.mark(cause.get(), op);
        } else if (op.partner != null) {
            Op later = op.isBefore ? op.partner : op;
            String how = " went from \"" + later.other().node + "\" to \"" + later.node + "\"";
            // A partial step has no keys, so its line holds no names.
            boolean plain = later.is(NodeKind.AGGREGATE);
            findings.add(
                    Verdict.NEUTRAL,
                    "a step of " + Phrases.the(user) + how,
                    "a step of " + Phrases.a(user) + (plain ? how : " changed"),
                    List.of(op, user));
        } else if (op.isStep) {
            findings.mark(findings.effectsOn(op.principal()), op);
        } else {
            Additions.describe(direction, op, Verdict.NEUTRAL, findings);
        }
    }

    private static List<Edit> differences(Map<String, List<String>> was, Map<String, List<String>> is) {
        Set<String> labels = new LinkedHashSet<>(is.keySet());
        labels.addAll(was.keySet());
        List<Edit> edits = new ArrayList<>();
        for (String label : labels) {
            List<String> earlier = was.getOrDefault(label, List.of());
            List<String> later = is.getOrDefault(label, List.of());
            // Whether everything is read follows from the columns.
            boolean follows = label.equals(Terms.READS_ALL_OF) && !edits.isEmpty();
            if (!earlier.equals(later) && !follows) {
                edits.add(Edit.of(label, earlier, later));
            }
        }
        return edits;
    }

    /** The end of a sentence about an operator, and the same without names. */
    private record Edit(String text, String cause) {
        static Edit of(String label, List<String> was, List<String> is) {
            if (label.equals(Terms.BUILD_SIDE) && was.contains(Terms.EITHER) != is.contains(Terms.EITHER)) {
                String how = (is.contains(Terms.EITHER) ? " can now" : " can no longer") + " broadcast either side";
                return new Edit(how, how);
            }
            Set<String> gone = new LinkedHashSet<>(was);
            gone.removeAll(new HashSet<>(is));
            Set<String> come = new LinkedHashSet<>(is);
            come.removeAll(new HashSet<>(was));
            String how;
            if (gone.isEmpty() == come.isEmpty()) {
                how = "from " + Phrases.items(gone.isEmpty() ? was : gone) + " to "
                        + Phrases.items(gone.isEmpty() ? is : come);
            } else {
                how = gone.isEmpty() ? "to include " + Phrases.items(come) : "to leave out " + Phrases.items(gone);
            }
            String what = " changed its "
                    + switch (label) {
                        case Terms.NO_CODEGEN -> "reasons for " + label;
                        case Terms.PARTITIONED_BY -> "partition columns";
                        case Terms.READS_ALL_OF -> "fully read parts";
                        case Terms.TOO_MANY_FOLDERS -> "columns with " + label;
                        default -> label;
                    };
            return new Edit(what + " " + how, what);
        }
    }
}
