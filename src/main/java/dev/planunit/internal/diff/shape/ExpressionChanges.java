package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Direction;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.expression.FunctionTraits;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.CostlyCall;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.GenerateLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Shape.Call;
import dev.planunit.internal.text.Numbers;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Engine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Judges what the plan evaluates as a whole, since Spark moves expressions freely between operators. */
public record ExpressionChanges(Direction direction) {
    public static void check(Direction direction) {
        ExpressionChanges changes = new ExpressionChanges(direction);
        changes.checkRepeatedCalls();
        changes.checkUserCode();
        String how = direction.now("holds many copies of its parts");
        changes.checkNew(
                ChangeKind.EXPRESSION_SIZE,
                node -> node.get(Detail.EXPLODED),
                0,
                columns -> "an expression on " + columns + how,
                "an expression" + how);
        changes.checkCodegen();
        changes.checkHints();
        changes.checkState();
        changes.checkEngine();
    }

    private void checkRepeatedCalls() {
        Map<Call, List<CallSite>> cheap = CallSite.in(direction.cheap());
        CallSite.in(direction.costly()).forEach((call, sites) -> {
            int many = timesPerRow(call, sites);
            int few = timesPerRow(call, cheap.getOrDefault(call, List.of()));
            // Two patterns on one column are usually two different jobs, unless Spark copied one into a filter.
            int usual = FunctionTraits.matchesPattern(call.function()) && !isCopiedIntoFilter(sites) ? 2 : 1;
            if (many > few && many > usual) {
                String how = few == 0
                        ? direction.now("runs " + Numbers.occurrences(many))
                        : " runs " + direction.insteadOf(few, many);
                direction.report(
                        ChangeKind.REPEATED_CALL,
                        Phrases.item(call) + how + " for each row",
                        "a costly function runs " + direction.either("more", "less") + " often",
                        sites.stream().map(CallSite::node).toList());
            }
        });
    }

    private static boolean isCopiedIntoFilter(List<CallSite> sites) {
        // An outline shows the filter right above a scan as a part of that scan.
        long filters = sites.stream()
                .filter(site -> site.node().is(FilterLine.class) || site.node().is(ScanLine.class))
                .count();
        return filters > 0 && filters < sites.size();
    }

    private void checkUserCode() {
        Function<MatchedNode, List<?>> udfs = node -> node.get(Detail.CALLS).stream()
                .filter(call -> call.isJvmUdf() && !node.is(CodeLine.class))
                .map(CostlyCall::call)
                .toList();
        // A UDF that takes the place of Python code is no new obstacle.
        int replaced = direction.cheap().nodes(CodeLine.class).size()
                - direction.costly().nodes(CodeLine.class).size();
        String cause = "user code is" + direction.now("called");
        checkNew(ChangeKind.USER_CODE, udfs, Math.max(0, replaced), names -> cause + ": " + names, cause);
    }

    private void checkCodegen() {
        Details whole = direction.costly().details();
        if (direction.cheap().details().has(Detail.NO_CODEGEN) || whole.isUnknown(Detail.NO_CODEGEN)) {
            return;
        } else if (whole.has(Detail.NO_CODEGEN)) {
            String sentence = "code generation was switched " + direction.either("off", "on");
            direction.report(ChangeKind.CODEGEN, sentence, sentence, List.of());
            return;
        }
        String cause = "work" + direction.now("runs outside generated code");
        checkNew(ChangeKind.CODEGEN, ExpressionChanges::lostCodegen, 0, reasons -> cause + ": " + reasons, cause);
    }

    private static List<?> lostCodegen(MatchedNode node) {
        // Parsers, generators and sketches have no generated code, and are often the cheap way to do their job.
        boolean expected =
                node.details().has(Detail.CALLS) || node.is(GenerateLine.class) || node.is(AggregateLine.class);
        return node.get(Detail.NO_CODEGEN).stream()
                .filter(reason -> !(expected && reason == Codegen.Status.UNSUPPORTED_EXPRESSION))
                .map(reason -> new Phrases.Worded(Phrases.item(reason) + " over " + Phrases.source(node)))
                .toList();
    }

    private void checkHints() {
        Details costly = direction.costly().details();
        Details cheap = direction.cheap().details();
        List<String> ignored = new ArrayList<>(costly.get(Detail.IGNORED_HINTS));
        if (ignored.size() > cheap.get(Detail.IGNORED_HINTS).size()
                && !costly.isUnknown(Detail.IGNORED_HINTS)
                && !cheap.isUnknown(Detail.IGNORED_HINTS)) {
            ignored.removeAll(new HashSet<>(cheap.get(Detail.IGNORED_HINTS)));
            String how = "Spark" + direction.now("ignores ");
            direction.report(ChangeKind.HINT, how + "the hint " + Phrases.names(ignored), how + "a hint", List.of());
        }
    }

    private void checkState() {
        List<String> unbounded = new ArrayList<>(direction.costly().details().get(Detail.UNBOUNDED_STATE));
        List<String> otherwise = direction.cheap().details().get(Detail.UNBOUNDED_STATE);
        if (unbounded.size() > otherwise.size()) {
            otherwise.forEach(unbounded::remove);
            String how = "a stream" + direction.now("keeps state that no watermark ends");
            direction.report(ChangeKind.WATERMARK, how + ": " + String.join("; ", unbounded), how, List.of());
        }
    }

    private void checkEngine() {
        List<MatchedNode> left = direction.costly().nodes().stream()
                .filter(node -> node.partner != null
                        && node.partner.source.engine() != Engine.SPARK
                        && node.source.engine() == Engine.SPARK)
                .toList();
        if (!left.isEmpty()) {
            String how = direction.noLonger(
                    "runs in " + left.get(0).other().source.engine().displayName());
            String subject = left.size() == 1 ? Phrases.the(left.get(0)) : "the work of " + left.size() + " operators";
            direction.report(ChangeKind.ENGINE, subject + how, "work" + how, left);
        }
    }

    /** Reports the items that only the costly side has, unless as many others went. */
    private void checkNew(
            ChangeKind kind,
            Function<MatchedNode, List<?>> itemsOf,
            int allowed,
            Function<String, String> sentence,
            String cause) {
        Map<Object, List<MatchedNode>> costly = index(direction.costly(), itemsOf);
        Set<Object> cheap = index(direction.cheap(), itemsOf).keySet();
        if (costly.size() > cheap.size() + allowed) {
            costly.keySet().removeIf(cheap::contains);
            List<MatchedNode> nodes =
                    costly.values().stream().flatMap(List::stream).toList();
            direction.report(kind, sentence.apply(Phrases.names(costly.keySet())), cause, nodes);
        }
    }

    private static Map<Object, List<MatchedNode>> index(
            IndexedOutline outline, Function<MatchedNode, List<?>> itemsOf) {
        Map<Object, List<MatchedNode>> index = new TreeMap<>(Comparator.comparing(Phrases::item));
        for (MatchedNode node : outline.nodes()) {
            itemsOf.apply(node)
                    .forEach(item -> index.computeIfAbsent(item, key -> new ArrayList<>())
                            .add(node));
        }
        return index;
    }

    /** The most calls that one row meets on its way up. Those in other branches work on other rows. */
    private static int timesPerRow(Call call, List<CallSite> sites) {
        if (CallSite.isAmbiguous(call)) {
            return sites.stream().mapToInt(CallSite::times).max().orElse(0);
        }
        Deque<CallSite> above = new ArrayDeque<>();
        int most = 0;
        for (CallSite site : sites) {
            while (!above.isEmpty() && above.peek().node().end <= site.node().position) {
                above.pop();
            }
            int times = site.times() + (above.isEmpty() ? 0 : above.peek().times());
            above.push(new CallSite(site.node(), times));
            most = Math.max(most, times);
        }
        return most;
    }
}
