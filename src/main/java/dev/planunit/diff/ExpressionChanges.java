package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Judges what the plan evaluates as a whole, since Spark moves expressions freely between operators. */
final class ExpressionChanges {
    private final Direction direction;
    private final Findings findings;

    private ExpressionChanges(Direction direction, Findings findings) {
        this.direction = direction;
        this.findings = findings;
    }

    static void check(Direction direction, Findings findings) {
        ExpressionChanges changes = new ExpressionChanges(direction, findings);
        changes.checkRepeatedCalls();
        changes.checkUserCode();
        changes.checkExplosions();
        changes.checkCodegen();
        changes.checkHints();
        changes.checkPhoton();
    }

    private void checkRepeatedCalls() {
        Map<String, List<Call>> cheap = Call.in(direction.cheap());
        Call.in(direction.costly()).forEach((call, places) -> {
            int many = timesPerRow(call, places);
            int few = timesPerRow(call, cheap.getOrDefault(call, List.of()));
            // Two patterns on one column are usually two different jobs, unless Spark copied one into a filter.
            boolean isPattern = call.startsWith("regexp_") || call.startsWith("rlike");
            int usual = isPattern && !isCopiedIntoFilter(places) ? 2 : 1;
            if (many > few && many > usual) {
                String now = few == 0
                        ? direction.either(" now runs ", " no longer runs ") + Phrases.times(many)
                        : " runs " + Phrases.times(direction.either(many, few)) + " instead of "
                                + Phrases.times(direction.either(few, many));
                findings.add(
                        direction.verdict(),
                        Call.name(call) + now + " for each row",
                        "a costly function runs " + direction.either("more", "less") + " often",
                        places.stream().map(Call::op).toList());
            }
        });
    }

    private static boolean isCopiedIntoFilter(List<Call> places) {
        // An outline shows the filter right above a scan as a part of that scan.
        long filters = places.stream()
                .filter(place -> place.op().is(NodeKind.FILTER) || place.op().is(NodeKind.SCAN))
                .count();
        return filters > 0 && filters < places.size();
    }

    private void checkUserCode() {
        Function<Op, List<String>> udfs = op -> op.is(NodeKind.CODE) ? List.of() : Call.udfsOf(op);
        // A UDF that takes the place of Python code is no new obstacle.
        int replaced = Math.max(
                0,
                direction.cheap().ops(NodeKind.CODE).size()
                        - direction.costly().ops(NodeKind.CODE).size());
        String how = direction.either(" is now called", " is no longer called");
        checkNew(Terms.CALLS, udfs, replaced, names -> "user code" + how + ": " + names, "user code" + how);
    }

    private void checkExplosions() {
        String how = direction.either(" now holds", " no longer holds") + " many copies of its parts";
        checkNew(
                Terms.EXPLODED,
                op -> op.detail(Terms.EXPLODED),
                0,
                columns -> "an expression on " + columns + how,
                "an expression" + how);
    }

    private void checkCodegen() {
        List<String> whole = direction.costly().detail(Terms.NO_CODEGEN);
        if (!direction.cheap().detail(Terms.NO_CODEGEN).isEmpty() || whole.contains(Terms.UNKNOWN)) {
            return;
        } else if (!whole.isEmpty()) {
            String sentence = "code generation was switched " + direction.either("off", "on");
            findings.add(direction.verdict(), sentence, sentence, List.of());
            return;
        }
        String how = direction.either(" now runs outside", " no longer runs outside") + " generated code";
        checkNew(
                Terms.NO_CODEGEN,
                ExpressionChanges::lostCodegen,
                0,
                reasons -> "work" + how + ": " + reasons,
                "work" + how);
    }

    private static List<String> lostCodegen(Op op) {
        // Parsers, generators and sketches have no generated code, and are often the cheap way to do their job.
        boolean expected = !op.detail(Terms.CALLS).isEmpty() || op.is(NodeKind.GENERATE) || op.is(NodeKind.AGGREGATE);
        return op.detail(Terms.NO_CODEGEN).stream()
                .filter(reason -> !(expected && reason.equals(Terms.UNSUPPORTED_EXPRESSION)))
                .map(reason -> reason + " over " + Phrases.source(op))
                .toList();
    }

    private void checkHints() {
        List<String> ignored = new ArrayList<>(direction.costly().detail(Terms.IGNORED_HINTS));
        List<String> known = direction.cheap().detail(Terms.IGNORED_HINTS);
        if (ignored.size() > known.size() && !ignored.contains(Terms.UNKNOWN) && !known.contains(Terms.UNKNOWN)) {
            ignored.removeAll(new HashSet<>(known));
            String how = direction.either("Spark now ignores ", "Spark no longer ignores ");
            findings.add(direction.verdict(), how + "the hint " + Phrases.names(ignored), how + "a hint", List.of());
        }
    }

    private void checkPhoton() {
        List<Op> left = direction.costly().ops().stream()
                .filter(op -> op.partner != null && op.partner.says(Terms.PHOTON) && !op.says(Terms.PHOTON))
                .toList();
        if (!left.isEmpty()) {
            String how = direction.either(" no longer", " now") + " runs in Photon";
            String subject = left.size() == 1 ? Phrases.the(left.get(0)) : "the work of " + left.size() + " operators";
            findings.add(direction.verdict(), subject + how, "work" + how, left);
        }
    }

    /** Reports the items that only the costly side has, unless as many others went. */
    private void checkNew(
            String label,
            Function<Op, List<String>> itemsOf,
            int allowed,
            Function<String, String> sentence,
            String cause) {
        Map<String, List<Op>> costly = index(direction.costly().having(label), itemsOf);
        Set<String> cheap = index(direction.cheap().having(label), itemsOf).keySet();
        if (costly.size() > cheap.size() + allowed) {
            costly.keySet().removeAll(cheap);
            List<Op> ops = costly.values().stream().flatMap(List::stream).toList();
            findings.add(direction.verdict(), sentence.apply(Phrases.names(costly.keySet())), cause, ops);
        }
    }

    private static Map<String, List<Op>> index(List<Op> ops, Function<Op, List<String>> itemsOf) {
        Map<String, List<Op>> index = new TreeMap<>();
        for (Op op : ops) {
            for (String item : itemsOf.apply(op)) {
                index.computeIfAbsent(item, key -> new ArrayList<>()).add(op);
            }
        }
        return index;
    }

    /** The most calls that one row meets on its way up. Those in other branches work on other rows. */
    private static int timesPerRow(String shape, List<Call> places) {
        if (Call.isAmbiguous(shape)) {
            return places.stream().mapToInt(Call::times).max().orElse(0);
        }
        Deque<Call> above = new ArrayDeque<>();
        int most = 0;
        for (Call call : places) {
            while (!above.isEmpty() && above.peek().op().end <= call.op().position) {
                above.pop();
            }
            above.push(new Call(
                    call.op(),
                    call.times() + (above.isEmpty() ? 0 : above.peek().times())));
            most = Math.max(most, above.peek().times());
        }
        return most;
    }
}
