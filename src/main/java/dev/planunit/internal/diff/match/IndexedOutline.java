package dev.planunit.internal.diff.match;

import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.Headline.ReuseLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Shape.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** One of the two outlines, indexed for matching. */
public final class IndexedOutline {
    // Enough to tell the joins of a real query apart, while a plan of thousands of tables stays linear.
    private static final int MOST_TABLES = 16;

    /** The words after "join" for each of its joins. They are worked out when a sentence first needs one. */
    public final Map<MatchedNode, String> joinNames = new IdentityHashMap<>();

    private final Details details;
    private final List<MatchedNode> nodes = new ArrayList<>();
    private final Map<Object, List<MatchedNode>> index = new HashMap<>();

    public IndexedOutline(Details details, List<OutlineNode> operators, boolean isBefore, Identities ids) {
        this.details = details.shape();
        Map<OutlineNode, MatchedNode> parents = new IdentityHashMap<>();
        for (OutlineNode operator : operators) {
            MatchedNode node = new MatchedNode(operator, isBefore, parents.get(operator), nodes.size(), this);
            operator.children().forEach(child -> parents.put(child, node));
            nodes.add(node);
            index.computeIfAbsent(node.kind, kind -> new ArrayList<>()).add(node);
            if (node.line instanceof ScanLine scan) {
                index.computeIfAbsent(scan.table(), table -> new ArrayList<>()).add(node);
            }
        }
        for (int position = nodes.size() - 1; position >= 0; position--) {
            summarize(nodes.get(position), ids);
        }
    }

    private static void summarize(MatchedNode node, Identities ids) {
        node.end = node.children.isEmpty() ? node.position + 1 : node.children.get(node.children.size() - 1).end;
        node.tables = tables(node);
        node.lineId = ids.of(List.of(node.line, node.source.engine(), node.details()));
        List<Integer> subtree = new ArrayList<>(List.of(node.lineId));
        node.children.forEach(child -> subtree.add(child.subtreeId));
        node.subtreeId = ids.of(subtree);
    }

    private static List<Name> tables(MatchedNode node) {
        if (node.line instanceof ScanLine scan) {
            return List.of(scan.table());
        } else if (node.is(ReuseLine.class)) {
            return node.keys().stream()
                    .flatMap(table -> table.columns().stream())
                    .sorted()
                    .toList();
        }
        List<MatchedNode> inputs = node.inputs();
        return inputs.size() == 1
                ? inputs.get(0).tables
                : inputs.stream()
                        .flatMap(input -> input.tables.stream())
                        .sorted()
                        .distinct()
                        .limit(MOST_TABLES)
                        .toList();
    }

    /** An order of outlines that follows from their content alone. */
    public boolean precedes(IndexedOutline other) {
        for (int position = 0; position < Math.min(nodes.size(), other.nodes.size()); position++) {
            MatchedNode node = nodes.get(position);
            MatchedNode rival = other.nodes.get(position);
            if (node.lineId != rival.lineId) {
                return sortKey(node.source, node.details()).compareTo(sortKey(rival.source, rival.details())) < 0;
            } else if (node.children.size() != rival.children.size()) {
                return node.children.size() < rival.children.size();
            }
        }
        return sortKey("", details).compareTo(sortKey("", other.details)) < 0;
    }

    private static String sortKey(Object line, Details details) {
        return line + "\n" + DetailCodec.lines(details);
    }

    /** All operators, in the order of their lines. */
    public List<MatchedNode> nodes() {
        return nodes;
    }

    public List<MatchedNode> nodes(Class<? extends Headline> kind) {
        return index.getOrDefault(kind, List.of());
    }

    public List<MatchedNode> scansOf(Name table) {
        return index.getOrDefault(table, List.of());
    }

    public MatchedNode root() {
        return nodes.get(0);
    }

    /** Those of the plan as a whole. */
    public Details details() {
        return details;
    }
}
