package dev.planunit.internal.outline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One operator of an outline. Whoever builds the tree adds to it; once it is in an {@link Outline} it is only read. */
public final class OutlineNode {
    private final Headline headline;
    private final int line;
    private final Map<String, List<String>> details = new LinkedHashMap<>();
    private final List<OutlineNode> children = new ArrayList<>();

    public OutlineNode(Headline headline) {
        this(headline, 0);
    }

    OutlineNode(Headline headline, int line) {
        this.headline = headline;
        this.line = line;
    }

    public Headline headline() {
        return headline;
    }

    public NodeKind kind() {
        return headline.kind();
    }

    /** The number of its line in the text that it was parsed from, starting at 1; 0 if it was not parsed. */
    public int line() {
        return line;
    }

    /** The items of each detail line by its label, in the order of the text. */
    public Map<String, List<String>> details() {
        return Collections.unmodifiableMap(details);
    }

    /** The items of one detail; none if there is no such line. */
    public List<String> detail(String label) {
        return details.getOrDefault(label, List.of());
    }

    /** Its inputs and subqueries. */
    public List<OutlineNode> children() {
        return Collections.unmodifiableList(children);
    }

    /** Adds a detail line, unless it has no items. */
    public void addDetail(String label, List<String> items) {
        if (!items.isEmpty()) {
            details.put(label, List.copyOf(items));
        }
    }

    public void addChild(OutlineNode child) {
        children.add(child);
    }

    /** A copy that lacks these children. */
    public OutlineNode without(Set<OutlineNode> unwanted) {
        OutlineNode copy = new OutlineNode(headline, line);
        copy.details.putAll(details);
        children.stream().filter(child -> !unwanted.contains(child)).forEach(copy::addChild);
        return copy;
    }

    @Override
    public String toString() {
        return headline.toString();
    }
}
