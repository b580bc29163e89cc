package dev.planunit.internal.outline;

import dev.planunit.internal.outline.Headline.SubqueryLine;
import dev.planunit.internal.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;

/** Writes an outline. Only branches are indented, so that adding an operator leaves the lines below it as they are. */
final class OutlinePrinter {
    static final String HEADER = "planunit outline ";
    static final String COST = "cost:";
    static final String SELECTS = "selects";
    static final String BRANCH = "+- ";
    static final String DETAIL = "| ";
    static final int INDENT = BRANCH.length();

    // Deeper lines state their level, since indenting them would make the text grow with the square of the plan.
    private static final int DEEPEST_INDENT = 32;
    private static final List<Quantity> TOTALS = List.of(Quantity.READ, Quantity.SHUFFLED, Quantity.BROADCAST);

    private OutlinePrinter() {}

    static String print(Outline outline, boolean withFigures) {
        StringBuilder text = new StringBuilder(HEADER + Outline.VERSION + "\n");
        if (withFigures && outline.hasCost()) {
            text.append(cost(outline)).append("\n\n");
        }
        printDetails(DetailCodec.lines(outline.details()), "", text);
        Deque<Place> open = new ArrayDeque<>(List.of(new Place(outline.root(), 0, false)));
        boolean hasFigures = outline.basis().isPresent();
        while (!open.isEmpty()) {
            Place place = open.pop();
            OutlineNode node = place.node();
            String margin = margin(place.level(), false);
            text.append(place.startsBranch() ? margin(place.level(), true) : margin)
                    .append(node)
                    .append('\n');
            printDetails(
                    withFigures
                            ? details(node)
                            : DetailCodec.lines(node.details().shape()),
                    margin,
                    text);
            hasFigures |= !node.figures().isEmpty();
            List<OutlineNode> children = node.children();
            for (int i = children.size() - 1; i >= 0; i--) {
                boolean branches = children.size() > 1 || children.get(i).headline() instanceof SubqueryLine;
                open.push(new Place(children.get(i), place.level() + (branches ? 1 : 0), branches));
            }
        }
        if (withFigures && hasFigures) {
            text.append('\n').append(FigureCodec.print(outline)).append('\n');
        }
        return text.toString();
    }

    private static String cost(Outline outline) {
        StringJoiner line = new StringJoiner(", ", COST + " ", "").add(total(outline, Quantity.WORK));
        TOTALS.stream().filter(volume -> outline.total(volume) > 0).forEach(volume -> line.add(total(outline, volume)));
        return outline.nodes().stream().allMatch(OutlineNode::hasCost)
                ? line.toString()
                : line.add("and a part that is unknown").toString();
    }

    private static String total(Outline outline, Quantity quantity) {
        return Vocabulary.word(quantity).replace("#", Unit.BYTES.print(outline.total(quantity), 2));
    }

    private static List<String> details(OutlineNode node) {
        List<String> lines = new ArrayList<>(DetailCodec.lines(node.details()));
        if (node.showsSelection()) {
            lines.add(SELECTS + ": " + selection(node));
        }
        return lines;
    }

    private static String selection(OutlineNode scan) {
        if (scan.selectsNothing()) {
            return "no declared partition";
        }
        String bytes = Unit.BYTES.print(scan.figure(Quantity.SELECTED), 2);
        if (scan.figure(Quantity.ALL_DAYS) > 0) {
            return share(scan, Quantity.DAYS, Quantity.ALL_DAYS, "day") + ", " + bytes;
        } else if (scan.figure(Quantity.ALL_PARTITIONS) > 0) {
            return share(scan, Quantity.PARTITIONS, Quantity.ALL_PARTITIONS, "partition") + ", " + bytes;
        }
        return scan.figure(Quantity.SELECTED) < scan.figure(Quantity.TABLE)
                ? bytes + " of " + Unit.BYTES.print(scan.figure(Quantity.TABLE), 2)
                : "all " + bytes;
    }

    private static String share(OutlineNode scan, Quantity part, Quantity whole, String noun) {
        return Words.number(Math.round(scan.figure(part))) + " of " + Words.count(Math.round(scan.figure(whole)), noun);
    }

    private static String margin(int level, boolean startsBranch) {
        if (level > DEEPEST_INDENT) {
            return "[" + level + "] " + (startsBranch ? BRANCH : " ".repeat(INDENT));
        }
        return startsBranch ? " ".repeat(INDENT * (level - 1)) + BRANCH : " ".repeat(INDENT * level);
    }

    private static void printDetails(List<String> lines, String margin, StringBuilder text) {
        lines.forEach(line -> text.append(margin + DETAIL + line + "\n"));
    }

    private record Place(OutlineNode node, int level, boolean startsBranch) {}
}
