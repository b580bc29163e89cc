package dev.planunit.internal.outline;

import dev.planunit.plan.Engine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One operator of an outline. Whoever builds the tree adds to it; once it is in an {@link Outline} it is only read. */
public final class OutlineNode {
    private final Headline headline;
    private final Engine engine;
    private final Details details = new Details();
    private final Map<Quantity, Double> figures = new EnumMap<>(Quantity.class);
    private final List<OutlineNode> children = new ArrayList<>(2);
    int line;

    public OutlineNode(Headline headline) {
        this(headline, Engine.SPARK);
    }

    public OutlineNode(Headline headline, Engine engine) {
        this.headline = headline;
        this.engine = engine;
    }

    public Headline headline() {
        return headline;
    }

    public Engine engine() {
        return engine;
    }

    /** The number of its line in the outline's text, starting at 1. */
    public int line() {
        return line;
    }

    public Details details() {
        return details;
    }

    /** Its inputs and subqueries. */
    public List<OutlineNode> children() {
        return children;
    }

    /** The figures that it has. */
    public Map<Quantity, Double> figures() {
        return figures;
    }

    /** Returns 0 for a figure that it lacks, unless that is left out for being equal to another. */
    public double figure(Quantity quantity) {
        Double figure = figures.get(quantity);
        if (figure != null) {
            return figure;
        }
        return switch (quantity) {
            case LEAST_WORK, MOST_WORK, UNFILTERED_WORK -> figure(Quantity.WORK);
            case SELECTED -> figure(Quantity.TABLE);
            default -> 0;
        };
    }

    /** Rounds it as the text will have it. A percentage goes up, so that what is over its limit stays so. */
    public void setFigure(Quantity quantity, double exact) {
        figures.put(quantity, FigureCodec.round(quantity.unit == Unit.PERCENT ? Math.ceil(exact) : exact));
    }

    /** Whether its work is known. The root of a job does none. */
    public boolean hasCost() {
        return figures.containsKey(Quantity.WORK) || headline == Headline.PlainLine.JOB;
    }

    /** Whether it is a scan that selects none of its table's declared partitions. */
    public boolean selectsNothing() {
        return figures.getOrDefault(Quantity.PARTITIONS, 1.0) == 0;
    }

    boolean showsSelection() {
        return figures.containsKey(Quantity.TABLE) || selectsNothing();
    }

    boolean hasShapeOf(OutlineNode other) {
        return headline.equals(other.headline)
                && engine == other.engine
                && children.size() == other.children.size()
                && details.shape().equals(other.details.shape());
    }

    private OutlineNode shallowCopy() {
        OutlineNode copy = new OutlineNode(headline, engine);
        copy.details.addAll(details);
        copy.figures.putAll(figures);
        copy.children.addAll(children);
        return copy;
    }

    /** A copy of it and all below it, which can be built into another outline. */
    public OutlineNode copy() {
        OutlineNode top = shallowCopy();
        for (Deque<OutlineNode> open = new ArrayDeque<>(List.of(top)); !open.isEmpty(); ) {
            List<OutlineNode> below = open.pop().children;
            below.replaceAll(OutlineNode::shallowCopy);
            open.addAll(below);
        }
        return top;
    }

    /** It and all below it, in the order of their lines. */
    public List<OutlineNode> subtree() {
        List<OutlineNode> found = new ArrayList<>();
        Deque<OutlineNode> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            OutlineNode node = open.pop();
            found.add(node);
            for (int i = node.children.size() - 1; i >= 0; i--) {
                open.push(node.children.get(i));
            }
        }
        return found;
    }

    /** Its own line, without the details. */
    @Override
    public String toString() {
        return HeadlineCodec.print(this);
    }
}
