package dev.planunit.internal.outline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tree in a snapshot file. Two are equal if they differ at most in comments, blanks and line endings. */
public final class Outline {
    /** The format version that is written, and the newest that is read. */
    public static final int VERSION = 1;

    /** The most operators that are read, however they are nested. */
    public static final int MAX_OPERATORS = 200_000;

    static final String HEADER = "planunit outline ";

    private final Map<String, List<String>> details;
    private final List<OutlineNode> nodes;

    public Outline(Map<String, List<String>> details, OutlineNode root) {
        this.details = Collections.unmodifiableMap(new LinkedHashMap<>(details));
        List<OutlineNode> found = new ArrayList<>();
        Deque<OutlineNode> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            OutlineNode node = open.pop();
            found.add(node);
            List<OutlineNode> children = node.children();
            for (int i = children.size() - 1; i >= 0; i--) {
                open.push(children.get(i));
            }
        }
        nodes = Collections.unmodifiableList(found);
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

    /** What holds for the plan as a whole, such as its ignored hints. */
    public Map<String, List<String>> details() {
        return details;
    }

    public OutlineNode root() {
        return nodes.get(0);
    }

    /** All operators, in the order of their lines. */
    public List<OutlineNode> nodes() {
        return nodes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Outline that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** The text as PlanUnit writes it, with {@code \n} after each line. */
    @Override
    public String toString() {
        return OutlinePrinter.print(this);
    }
}
