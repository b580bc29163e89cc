package dev.planunit.plan;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * An operator that PlanUnit does not know, from an extension or a newer Spark. It keeps its name and children.
 *
 * @param operator the shared parts
 */
public record UnknownOperator(Operator operator) implements Node {
    private static final Pattern EXCHANGE = Pattern.compile("(?i)exchange|shuffle|broadcast|repartition");
    private static final Pattern JOIN = Pattern.compile("(?i)join|cartesian");

    /** Judges by its name and shape. A leaf could be anything. */
    @Override
    public boolean mayHide(Class<? extends Node> kind) {
        if (children().isEmpty()) {
            return true;
        } else if (kind == Exchange.class) {
            return EXCHANGE.matcher(name()).find();
        } else if (kind == Join.class) {
            return children().size() > 1 || JOIN.matcher(name()).find();
        }
        return name().toLowerCase(Locale.ROOT).contains(kind.getSimpleName().toLowerCase(Locale.ROOT));
    }
}
