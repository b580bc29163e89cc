package dev.planunit.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Writes its child's rows.
 *
 * @param operator the shared parts
 * @param table the target, with its partitioning and buckets
 * @param mode what becomes of the rows that are there
 * @param requestedOrder the sort that the author put last before the write, whether or not Spark kept it
 * @param complete false for a command that plans its joins and shuffles only when it runs, such as Delta's MERGE
 */
public record Write(Operator operator, Table table, Mode mode, List<Expression> requestedOrder, boolean complete)
        implements Node {

    public Write {
        requestedOrder = List.copyOf(requestedOrder);
    }

    /** What a write does to its target. */
    public enum Mode {
        APPEND,
        OVERWRITE,
        CREATE,
        /** {@code MERGE}, {@code UPDATE} or {@code DELETE}. */
        MODIFY
    }

    @Override
    public boolean mayHide(Class<? extends Node> kind) {
        return !complete;
    }

    /** The sort whose order the rows still have when they are written. */
    public Optional<Sort> sort() {
        return feeding(Sort.class, node -> false);
    }

    /** The shuffle whose partitions become the files. */
    public Optional<Exchange> shuffle() {
        return feeding(Exchange.class, node -> node instanceof Sort || node instanceof ShuffleRead);
    }

    /** The requested sort keys that are lost because the writer sorts by its partition or bucket columns instead. */
    public List<Expression> droppedOrder() {
        Set<String> kept = new HashSet<>();
        Optional<Sort> sort = sort();
        sort.ifPresent(last -> last.keys().forEach(key -> kept.addAll(columnNames(key))));
        return requestedOrder.stream()
                .filter(key -> sort.isPresent() && !kept.containsAll(columnNames(key)))
                .toList();
    }

    private static List<String> columnNames(Expression key) {
        return key.references().stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    private <N extends Node> Optional<N> feeding(Class<N> wanted, Predicate<Node> alsoPassed) {
        Node node = this;
        do {
            if (node.children().size() != 1) {
                return Optional.empty();
            }
            node = node.children().get(0);
        } while (node instanceof Project || node instanceof Filter || alsoPassed.test(node));
        return wanted.isInstance(node) ? Optional.of(wanted.cast(node)) : Optional.empty();
    }
}
