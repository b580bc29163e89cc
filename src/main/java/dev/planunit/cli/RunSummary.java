package dev.planunit.cli;

import dev.planunit.internal.production.runs.QueryFigures;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.report.TextSummary;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A run's queries, the most work first. The components are the fields of the JSON output.
 *
 * @param incomplete why the log lacks a part of the run; otherwise empty
 */
record RunSummary(String name, String sparkVersion, String incomplete, List<QueryFigures> queries) {
    private static final int QUERIES_SHOWN = 15;
    private static final int NAME_WIDTH = 90;
    private static final String COLUMNS = "%5s  %4s  %9s  %8s  %8s  %8s  %s";

    static RunSummary of(EventLog log) {
        return new RunSummary(
                log.name(), log.sparkVersion(), log.whyIncomplete().orElse(""), QueryFigures.ranked(log));
    }

    String text() {
        List<String> lines = new ArrayList<>();
        lines.add((queries.size() == 1 ? "1 query" : Words.number(queries.size()) + " queries")
                + (sparkVersion.isEmpty() ? "" : " on Spark " + sparkVersion) + ", with "
                + QueryFigures.duration(
                        queries.stream().mapToLong(QueryFigures::taskMillis).sum()) + " of task time.");
        if (!incomplete.isEmpty()) {
            lines.add("The log is incomplete: " + incomplete + ".");
        }
        lines.add("");
        lines.add(String.format(COLUMNS, "query", "work", "task time", "read", "shuffled", "spilled", "")
                .stripTrailing());
        ToLongFunction<QueryFigures> weight = QueryFigures.weight(queries);
        double total =
                Math.max(1, queries.stream().mapToDouble(weight::applyAsLong).sum());
        for (QueryFigures query : queries.subList(0, Math.min(queries.size(), QUERIES_SHOWN))) {
            lines.add(String.format(
                    COLUMNS,
                    Long.toString(query.id()),
                    Math.round(100.0 * weight.applyAsLong(query) / total) + "%",
                    QueryFigures.duration(query.taskMillis()),
                    size(query.bytesRead(), query.bytesEstimated()),
                    size(query.bytesShuffled(), query.bytesEstimated()),
                    size(query.bytesSpilled(), false),
                    label(query)));
        }
        if (queries.size() > QUERIES_SHOWN) {
            lines.add("and " + Words.number(queries.size() - QUERIES_SHOWN) + " more, which --format json lists");
        }
        return TextSummary.printable(String.join("\n", lines) + "\n");
    }

    private static String label(QueryFigures query) {
        StringBuilder label = new StringBuilder(Words.abbreviate(query.name(), NAME_WIDTH));
        if (!query.callSite().isEmpty()) {
            label.append(", ").append(query.callSite());
        }
        if (!query.outcome().equals("succeeded")) {
            label.append(" (" + query.outcome() + ")");
        } else if (query.retriedTasks() > 0) {
            label.append(" (" + Words.count(query.retriedTasks(), "task") + " retried)");
        }
        return label.toString();
    }

    private static String size(@Nullable Long bytes, boolean estimated) {
        return bytes == null ? "unknown" : bytes == 0 ? "-" : (estimated ? "~" : "") + Sizes.format(bytes);
    }
}
