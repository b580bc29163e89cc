package dev.planunit.internal.report;

import static java.util.stream.Collectors.joining;

import dev.planunit.diff.Change;
import dev.planunit.internal.diff.Comparison;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * How the cost of a whole plan changed.
 *
 * @param summary such as {@code about 52x the work}; empty if the cost is unknown
 * @param isOutOfDate whether the query is the same, and the basis of its figures is not
 */
record CostChange(
        String summary, OptionalDouble factor, double workAtStake, List<Change.Figure> figures, boolean isOutOfDate) {
    static final CostChange NONE = new CostChange("", OptionalDouble.empty(), 0, List.of(), false);

    static CostChange of(Comparison diff) {
        return new CostChange(
                diff.costSummary().orElse(""),
                diff.workFactor(),
                diff.workAtStake(),
                diff.figures(),
                diff.isOutOfDate());
    }

    /** {@code about 52x the work: read 3.9 GB -> 200 GB, shuffled 1.2 GB -> 64 GB}, or nothing. */
    String line() {
        String volumes = figures.stream().map(CostChange::text).collect(joining(", "));
        return summary + (summary.isEmpty() || volumes.isEmpty() ? "" : ": ") + volumes;
    }

    /** What is told under one of the plan's changes. Figures that are those of the whole plan are not repeated. */
    List<String> details(Change change) {
        return Stream.concat(
                        change.consequences().stream(),
                        change.figures().stream()
                                .filter(figure -> !figures.contains(figure))
                                .map(CostChange::text))
                .toList();
    }

    static String text(Change.Figure figure) {
        return figure.toString().replaceAll(" +", " ");
    }
}
