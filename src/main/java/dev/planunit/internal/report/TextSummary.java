package dev.planunit.internal.report;

import java.util.Map;
import java.util.regex.Pattern;

/** A whole report for a terminal or a log. */
public final class TextSummary {
    private static final int LABEL_WIDTH = 9;
    private static final String BOLD = "1";
    private static final Map<String, String> COLOURS = Map.of("worse", "31", "better", "32", "neutral", "33");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private final boolean colour;

    private TextSummary(boolean colour) {
        this.colour = colour;
    }

    public static String of(Report report, boolean colour) {
        return new TextSummary(colour).print(report);
    }

    /** The text without the characters that a terminal would take as commands. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("\uFFFD");
    }

    private String print(Report report) {
        StringBuilder text = new StringBuilder(styled(report.headline() + ".", BOLD)).append('\n');
        for (Section section : Section.of(report)) {
            text.append('\n').append(styled(section.title(), BOLD)).append('\n');
            for (Section.Item item : section.items()) {
                int indent = item.name().isEmpty() ? 2 : 4;
                text.append(printable(item.name()).indent(2));
                for (Section.Line line : item.lines()) {
                    text.append(line(line).indent(indent));
                    line.consequences()
                            .forEach(more -> text.append(printable(more).indent(indent + LABEL_WIDTH + 2)));
                }
                printable(item.detail())
                        .lines()
                        .forEach(line ->
                                text.append(("    " + line).stripTrailing()).append('\n'));
            }
        }
        return text.toString();
    }

    private String line(Section.Line line) {
        if (line.label().isEmpty()) {
            return printable(line.text());
        }
        String padding = " ".repeat(Math.max(2, LABEL_WIDTH - line.label().length()));
        return styled(printable(line.label()), COLOURS.getOrDefault(line.label(), BOLD))
                + padding
                + printable(line.text());
    }

    private String styled(String text, String style) {
        return colour ? "\u001B[" + style + "m" + text + "\u001B[0m" : text;
    }
}
