package dev.planunit.internal.report;

import dev.planunit.internal.text.Words;
import java.util.List;

/** The start of each list of a report, short enough to be read as a comment on a pull request. */
public final class MarkdownSummary {
    private static final int ITEMS = 10;
    private static final int LINES_OF_AN_ITEM = 4;
    private static final int WIDTH = 300;
    // GitHub refuses a comment of more than 65,536 characters. The rest is room for one more item and the titles.
    private static final int LONGEST = 50_000;

    private MarkdownSummary() {}

    public static String of(Report report) {
        StringBuilder text = new StringBuilder("### PlanUnit: " + report.headline() + "\n");
        for (Section section : Section.of(report)) {
            text.append("\n**").append(section.title()).append("**\n\n");
            int shown = 0;
            while (shown < Math.min(section.items().size(), ITEMS) && text.length() < LONGEST) {
                text.append(item(section.items().get(shown++)));
            }
            text.append(more("", section.items().size() - shown));
        }
        return text.toString();
    }

    private static String item(Section.Item item) {
        List<Section.Line> lines = item.lines();
        if (item.name().isEmpty()) {
            return "- " + line(lines.get(0)) + "\n";
        }
        String name = "- " + Markdown.code(Words.abbreviate(item.name(), WIDTH));
        if (lines.size() == 1 && lines.get(0).label().isEmpty()) {
            return name + ": " + line(lines.get(0)) + "\n";
        }
        StringBuilder text = new StringBuilder(name + "\n");
        lines.stream().limit(LINES_OF_AN_ITEM).forEach(line -> text.append("  - " + line(line) + "\n"));
        return text + more("  ", lines.size() - LINES_OF_AN_ITEM);
    }

    private static String line(Section.Line line) {
        String label =
                line.label().isEmpty() ? "" : "**" + Markdown.text(Words.abbreviate(line.label(), WIDTH)) + "**: ";
        return label + Markdown.text(Words.abbreviate(line.text(), WIDTH));
    }

    private static String more(String indent, int count) {
        return count > 0 ? indent + "- and " + Words.number(count) + " more\n" : "";
    }
}
