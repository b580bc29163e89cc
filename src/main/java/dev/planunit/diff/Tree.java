package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** One of the two outlines, indexed for matching. */
final class Tree {
    // Enough to tell the joins of a real query apart, while a plan of thousands of tables stays linear.
    private static final int MOST_TABLES = 16;

    private final Outline outline;
    private final List<Op> ops = new ArrayList<>();
    private final Map<NodeKind, List<Op>> byKind = new EnumMap<>(NodeKind.class);
    private final Map<String, List<Op>> byDetail = new HashMap<>();
    private final Map<String, List<Op>> scans = new HashMap<>();

    /** Both trees share {@code ids}, which gives equal lines and equal subtrees the same number. */
    Tree(Outline outline, boolean isBefore, Map<Object, Integer> ids) {
        this.outline = outline;
        Map<OutlineNode, Op> parents = new IdentityHashMap<>();
        for (OutlineNode node : outline.nodes()) {
            Op op = new Op(node, isBefore, parents.get(node), ops.size());
            node.children().forEach(child -> parents.put(child, op));
            ops.add(op);
            byKind.computeIfAbsent(op.kind(), kind -> new ArrayList<>()).add(op);
            for (String label : node.details().keySet()) {
                byDetail.computeIfAbsent(label, key -> new ArrayList<>()).add(op);
            }
            if (op.is(NodeKind.SCAN)) {
                scans.computeIfAbsent(op.word(0), table -> new ArrayList<>()).add(op);
            }
        }
        for (int position = ops.size() - 1; position >= 0; position--) {
            summarize(ops.get(position), ids);
        }
    }

    private static void summarize(Op op, Map<Object, Integer> ids) {
        op.end = op.children.isEmpty() ? op.position + 1 : op.children.get(op.children.size() - 1).end;
        op.tables = tables(op);
        op.textId = idOf(op.text, ids);
        List<Integer> subtree = new ArrayList<>(op.children.size() + 1);
        subtree.add(op.textId);
        for (Op child : op.children) {
            subtree.add(child.subtreeId);
        }
        op.subtreeId = idOf(subtree, ids);
    }

    private static int idOf(Object key, Map<Object, Integer> ids) {
        Integer known = ids.putIfAbsent(key, ids.size());
        return known == null ? ids.size() - 1 : known;
    }

    private static List<String> tables(Op op) {
        if (op.is(NodeKind.SCAN)) {
            return List.of(op.word(0));
        } else if (op.is(NodeKind.REUSE)) {
            return op.keys().stream().filter(table -> !table.equals("...")).toList();
        }
        List<Op> inputs = op.inputs();
        if (inputs.size() == 1) {
            return inputs.get(0).tables;
        }
        TreeSet<String> tables = new TreeSet<>();
        inputs.forEach(input -> tables.addAll(input.tables));
        return List.copyOf(new ArrayList<>(tables).subList(0, Math.min(tables.size(), MOST_TABLES)));
    }

    /** An order of outlines that follows from their content alone. */
    boolean precedes(Tree other) {
        for (int position = 0; position < Math.min(ops.size(), other.ops.size()); position++) {
            Op op = ops.get(position);
            Op rival = other.ops.get(position);
            if (op.textId != rival.textId) {
                return op.text.compareTo(rival.text) < 0;
            } else if (op.children.size() != rival.children.size()) {
                return op.children.size() < rival.children.size();
            }
        }
        return details().toString().compareTo(other.details().toString()) < 0;
    }

    /** All operators, in the order of their lines. */
    List<Op> ops() {
        return ops;
    }

    List<Op> ops(NodeKind kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    /** The operators that have a detail with this label. */
    List<Op> having(String label) {
        return byDetail.getOrDefault(label, List.of());
    }

    Op root() {
        return ops.get(0);
    }

    List<Op> scansOf(String table) {
        return scans.getOrDefault(table, List.of());
    }

    /** A detail of the plan as a whole. */
    List<String> detail(String label) {
        return outline.details().getOrDefault(label, List.of());
    }

    Map<String, List<String>> details() {
        return outline.details();
    }
}
