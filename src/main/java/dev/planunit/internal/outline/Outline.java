package dev.planunit.internal.outline;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The tree in a snapshot file.
 *
 * @param details what holds for the plan as a whole, such as its ignored hints
 * @param basis empty unless its cost is estimated
 */
public record Outline(int version, Details details, OutlineNode root, Optional<Basis> basis) {
    /** The format version that is written, and the newest that is read. */
    public static final int VERSION = 3;

    /** The most operators that are read, however they are nested. */
    public static final int MAX_OPERATORS = 200_000;

    /** An outline that comes from no text. Its operators get the lines at which they will be printed. */
    public static Outline numbered(Details details, OutlineNode root, Optional<Basis> basis) {
        Outline outline = new Outline(VERSION, details, root, basis);
        int line = (outline.hasCost() ? 4 : 2) + details.lines().size();
        for (OutlineNode node : outline.nodes()) {
            node.line = line;
            line += 1 + node.details().lines().size() + (node.showsSelection() ? 1 : 0);
        }
        return outline;
    }

    /** As {@link #parse(String, String)}, for a text that comes from no file. */
    public static Outline parse(String text) {
        return parse(text, "the outline");
    }

    /**
     * Reads an outline.
     *
     * @param origin names the text in errors, usually its file
     * @throws IllegalArgumentException with the origin, line and cause, if the text is not an outline that can be read
     */
    public static Outline parse(String text, String origin) {
        return new OutlineParser(origin).parse(text);
    }

    /** Whether the text starts like an outline of any version, as opposed to, say, the output of explain. */
    public static boolean isOutline(String text) {
        return OutlineParser.startsWithHeader(text);
    }

    /** Whether two texts are equal but for the digits of the query's digest, so that reading one of them is enough. */
    public static boolean differAtMostInQuery(String one, String other) {
        int end = one.lastIndexOf("; " + FigureCodec.QUERY);
        return end < 0
                ? one.equals(other)
                : one.regionMatches(0, other, 0, end)
                        && FigureCodec.LAST_PART.matcher(one.substring(end)).matches()
                        && FigureCodec.LAST_PART.matcher(other.substring(end)).matches();
    }

    /** Returns its own text, with comments and all, as that of the other's query. */
    public String withQueryOf(Outline other, String text) {
        if (version < VERSION || basis.isEmpty() || other.basis.isEmpty()) {
            return text;
        }
        return text.replace(
                FigureCodec.QUERY + basis.get().query(),
                FigureCodec.QUERY + other.basis.get().query());
    }

    /** All operators, in the order of their lines. */
    public List<OutlineNode> nodes() {
        return root.subtree();
    }

    /** Whether the work of any operator is known. One of format 1, of a fixture or of a plan text has none. */
    public boolean hasCost() {
        return nodes().stream().anyMatch(node -> node.figures().containsKey(Quantity.WORK));
    }

    /** Whether its cost is that of a real run. */
    public boolean isMeasured() {
        return basis.isEmpty() && hasCost();
    }

    /** Over the operators that have the figure. */
    public double total(Quantity quantity) {
        return nodes().stream().mapToDouble(node -> node.figure(quantity)).sum();
    }

    /** The text without the figures. It is the same whatever the sizes, the values and the date. */
    public String shape() {
        return OutlinePrinter.print(this, false);
    }

    /** The text without the line of figures, which says nothing to a reader. */
    public String withoutLastLine() {
        String text = toString();
        int figures = text.lastIndexOf("\n\n" + FigureCodec.LABEL);
        return figures < 0 ? text : text.substring(0, figures + 1);
    }

    /** Whether {@link #shape()} is the same for both. */
    public boolean hasShapeOf(Outline other) {
        List<OutlineNode> own = nodes();
        List<OutlineNode> others = other.nodes();
        return details.equals(other.details)
                && own.size() == others.size()
                && IntStream.range(0, own.size()).allMatch(i -> own.get(i).hasShapeOf(others.get(i)));
    }

    /** The text as PlanUnit writes it, in the newest format and with {@code \n} after each line. */
    @Override
    public String toString() {
        return OutlinePrinter.print(this, true);
    }
}
