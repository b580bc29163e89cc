package dev.planunit.internal.outline;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The first word of an operator's line. A new kind takes a new format version; new words and details do not. */
public enum NodeKind {
    SCAN("Scan", 0, 0),
    INPUT("Input", 0, 0),
    REUSE("Reuse", 0, 0),
    CACHE("Cache", 0, 1),
    FILTER("Filter", 1, 1),
    PROJECT("Project", 1, 1),
    SHUFFLE("Shuffle", 1, 1),
    /** A shuffle that the author asked for. */
    REPARTITION("Repartition", 1, 1),
    BROADCAST("Broadcast", 1, 1),
    SHUFFLE_READ("ShuffleRead", 1, 1),
    COALESCE("Coalesce", 1, 1),
    JOIN("Join", 2, 2),
    AGGREGATE("Aggregate", 1, 1),
    SORT("Sort", 1, 1),
    WINDOW("Window", 1, 1),
    GROUP_LIMIT("GroupLimit", 1, 1),
    LIMIT("Limit", 1, 1),
    EXPAND("Expand", 1, 1),
    GENERATE("Generate", 1, 1),
    SAMPLE("Sample", 1, 1),
    UNION("Union", 1, Integer.MAX_VALUE),
    CODE("Code", 0, Integer.MAX_VALUE),
    STATE("State", 0, Integer.MAX_VALUE),
    /** Hangs from the operator that uses it, but is none of its inputs. */
    SUBQUERY("Subquery", 0, 1),
    WRITE("Write", 0, Integer.MAX_VALUE),
    COMMAND("Command", 0, Integer.MAX_VALUE),
    /** Any other operator, followed by Spark's name for it. */
    OPERATOR("Operator", 0, Integer.MAX_VALUE);

    private static final Map<String, NodeKind> BY_WORD =
            Arrays.stream(values()).collect(Collectors.toMap(NodeKind::toString, Function.identity()));

    private final String word;
    private final int minInputs;
    private final int maxInputs;

    NodeKind(String word, int minInputs, int maxInputs) {
        this.word = word;
        this.minInputs = minInputs;
        this.maxInputs = maxInputs;
    }

    static Optional<NodeKind> of(String word) {
        return Optional.ofNullable(BY_WORD.get(word));
    }

    int minInputs() {
        return minInputs;
    }

    int maxInputs() {
        return maxInputs;
    }

    @Override
    public String toString() {
        return word;
    }
}
