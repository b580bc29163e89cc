package dev.planunit.internal.explain;

import dev.planunit.plan.Estimate;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join.Side;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The estimates of the cost mode. It prints them on the logical plan, so they are given only to what is the same in
 * both plans: the result, and the inputs of a join, which is known by the ids of the columns that it compares.
 */
final class Estimates {
    private static final Fact<Estimate> UNTIED = Fact.unknown(
            "the text does not show which of its estimates belongs to this operator; check the Dataset itself");

    private final Entry top;
    private final Fact<Logical> logical;

    private record Logical(Entry root, Map<Set<String>, List<Entry>> joins) {}

    /** With {@code latest}, for a plan that AQE has made from measured sizes. */
    Estimates(PlanText text, boolean latest) {
        top = Wrappers.unwrap(text.root, latest);
        logical = latest
                ? Fact.unknown("the text does not show the sizes that AQE measured")
                : Fact.lazy(() -> read(text.paste));
    }

    private static Fact<Logical> read(Paste paste) {
        try {
            List<Line> lines = paste.optimizedLines();
            if (lines.stream().noneMatch(line -> line.text().contains(Statistics.START))) {
                return Fact.unknown("only the output of explain(\"cost\") has estimates");
            }
            TreeReader reader = new TreeReader(lines);
            Entry root = reader.tree();
            return Fact.of(new Logical(
                    root,
                    reader.entries().stream()
                            .filter(entry -> entry.name.equals("Join"))
                            .collect(Collectors.groupingBy(join -> KnownColumns.ids(join.label)))));
        } catch (UnreadableText e) {
            return Fact.unknown("the text's logical plan cannot be read at " + e.getMessage());
        }
    }

    Fact<Estimate> of(Entry operator) {
        return operator != top || top.family() == Family.COMMAND ? UNTIED : given(plan -> ofResult(plan.root()));
    }

    private static Fact<Estimate> ofResult(Entry root) {
        return Statistics.restsOnEmptyTable(root)
                ? Fact.unknown("the query reads a table without data, so its estimate says nothing")
                : Statistics.of(root);
    }

    Fact<Estimate> ofInput(Entry join, Side side) {
        return given(plan -> {
            // A cached plan was made earlier, and a list that Spark cut short lacks some of the ids.
            if (join.upwards().anyMatch(above -> above.family() == Family.CACHE)
                    || join.label.contains(" more field")) {
                return UNTIED;
            }
            List<Entry> alike = plan.joins().getOrDefault(KnownColumns.ids(join.label), List.of());
            return alike.size() == 1 && alike.get(0).children.size() == 2
                    ? Statistics.of(alike.get(0).children.get(side == Side.LEFT ? 0 : 1))
                    : UNTIED;
        });
    }

    private Fact<Estimate> given(Function<Logical, Fact<Estimate>> find) {
        return Fact.lazy(() -> logical.isKnown() ? find.apply(logical.value()) : Fact.unknown(logical.whyUnknown()));
    }
}
