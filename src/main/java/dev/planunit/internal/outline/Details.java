package dev.planunit.internal.outline;

import dev.planunit.internal.outline.Detail.Items;
import dev.planunit.plan.Fact;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The detail lines of an operator or of a whole plan, in the order of the text.
 *
 * @param unfamiliar by label, the items of the lines that only a later PlanUnit can read
 */
public record Details(Map<Detail<?>, Items> lines, Map<String, String> unfamiliar) {
    public Details() {
        this(new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    /** Adds a line, unless it has no items. */
    public <T> void add(Detail<T> detail, Collection<? extends T> values) {
        if (!values.isEmpty()) {
            lines.put(detail, new Items(List.copyOf(values), false));
        }
    }

    /** The same for items that may be unknown. */
    public <T> void add(Detail<T> detail, Fact<? extends Collection<? extends T>> values) {
        values.optional().ifPresentOrElse(known -> add(detail, known), () -> lines.put(detail, Items.UNKNOWN));
    }

    public void addAll(Details other) {
        lines.putAll(other.lines);
        unfamiliar.putAll(other.unfamiliar);
    }

    @SuppressWarnings("unchecked") // The builder and the parser give each detail items of its type.
    public <T> List<T> get(Detail<T> detail) {
        return (List<T>) lines.getOrDefault(detail, Items.NONE).values();
    }

    public boolean has(Detail<?> detail) {
        return lines.containsKey(detail);
    }

    public boolean saysNone(Detail<?> detail) {
        return Items.NONE.equals(lines.get(detail));
    }

    public boolean isUnknown(Detail<?> detail) {
        return lines.getOrDefault(detail, Items.NONE).unknown();
    }

    /** The lines that the query alone decides. */
    public Details shape() {
        if (!has(Detail.ORDERED_BY)) {
            return this;
        }
        Details shape = new Details(new LinkedHashMap<>(lines), unfamiliar);
        shape.lines.remove(Detail.ORDERED_BY);
        return shape;
    }
}
