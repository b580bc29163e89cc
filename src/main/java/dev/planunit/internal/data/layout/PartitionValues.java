package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Value;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.text.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of one partition column, read from a list of values and ranges: {@code 1..12, 99, NULL}. */
public final class PartitionValues {
    /** Spark's name for the partition of null values. */
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final int VALUES_SHOWN = 6;
    private static final String BLANK = "[\\s\\p{Z}]";
    private static final Pattern PADDING = Pattern.compile("\\A" + BLANK + "++|" + BLANK + "++\\z");
    static final String QUOTED = BLANK
            + "*+(?:\"(?<double>(?:[^\"]++|\"\")*+)\"|['`\u2018\u201C](?<single>[^'`\u2019\u201D]*+)['`\u2019\u201D])"
            + BLANK + "*+";
    private static final Pattern ITEM = Pattern.compile("(?:" + QUOTED + "|(?<bare>[^,\"]*+))(?<comma>,|\\z)");
    /** Several values that are separated by something else than commas, or the start of a list in brackets. */
    private static final Pattern OTHER_SYNTAX = Pattern.compile("(?s).+[;|\\n\\t].+|'.*'|[\\[({][^\\])}]*");

    // Saves memory: layouts outlive their sessions, and many have the same values.
    private static final Map<String, PartitionValues> PARSED = new ConcurrentHashMap<>();

    private final String source;
    private final SqlType type;
    private final List<String> values = new ArrayList<>();
    private final List<Value> typed = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    private PartitionValues(String source, SqlType type) {
        this.source = source;
        this.type = type;
    }

    private PartitionValues addAll(String text, LocalDate today) {
        forEachItem(text, item -> {
            if (item.group("bare") == null) {
                add(textOf(item));
            } else {
                addUnquoted(textOf(item), today);
            }
        });
        return this;
    }

    static void forEachItem(String list, Consumer<Matcher> action) {
        Matcher item = ITEM.matcher(list);
        int at = 0;
        do {
            if (!item.region(at, list.length()).lookingAt()) {
                throw new BadDeclaration("a double quote is out of place in '"
                        + Words.abbreviate(list.substring(at).strip(), 40) + "'");
            }
            action.accept(item);
            at = item.end();
        } while (!item.group("comma").isEmpty());
    }

    /** Returns the text of an item of a list, without its quotes or the blanks around it. */
    static String textOf(Matcher item) {
        if (item.group("bare") != null) {
            return PADDING.matcher(item.group("bare")).replaceAll("");
        }
        return item.group("single") != null
                ? item.group("single")
                : item.group("double").replace("\"\"", "\"");
    }

    /** Whether the value would be read as something else, or refused, without double quotes around it. */
    static boolean needsQuotes(String value) {
        return value.matches("(?is).*([,\"]|\\.\\.).*|null|['`\u2018\u201C].*")
                || PADDING.matcher(value).find()
                || OTHER_SYNTAX.matcher(value).matches()
                || ValueRange.isRelativeToToday(value);
    }

    public static PartitionValues parse(String text, SqlType type, LocalDate today) {
        String source = type + " " + (text.toLowerCase(Locale.ROOT).contains("today") ? today : "") + " " + text;
        return PARSED.computeIfAbsent(source, key -> new PartitionValues(key, type).addAll(text, today));
    }

    /** Takes each text as one value, or as {@link #NULL}. */
    static PartitionValues of(Collection<String> texts, SqlType type) {
        // A value may hold a comma, so the hash tells lists apart that print alike.
        PartitionValues values =
                new PartitionValues(type + " " + texts + List.copyOf(texts).hashCode(), type);
        texts.forEach(values::add);
        return values;
    }

    public SqlType type() {
        return type;
    }

    public int size() {
        return values.size();
    }

    public String get(int position) {
        return values.get(position);
    }

    /** The position of a value, or -1. */
    public int positionOf(String value) {
        return positions.getOrDefault(value, -1);
    }

    public List<String> withoutNull() {
        return values.stream().filter(value -> !value.equals(NULL)).toList();
    }

    /** Returns the least and the greatest of some of these values; nothing for texts, or if there are none. */
    public Optional<Bounds> boundsOf(Collection<String> some) {
        return some.stream()
                .filter(value -> type.hasBounds() && positions.containsKey(value))
                .map(value -> typed.get(positionOf(value)))
                .map(value -> new Bounds(value, value))
                .reduce(Bounds::union);
    }

    /** Lists them for a message, or gives their range if they are many. */
    String summary() {
        List<String> sorted = withoutNull().stream().sorted(Values.order(type)).toList();
        if (sorted.size() > VALUES_SHOWN) {
            return Words.count(sorted.size(), "value") + " from " + sorted.get(0) + " to "
                    + sorted.get(sorted.size() - 1);
        }
        return sorted.isEmpty() ? "NULL" : String.join(", ", sorted);
    }

    /** Text that is equal for equal values. */
    @Override
    public String toString() {
        return source;
    }

    private void addUnquoted(String item, LocalDate today) {
        int dots = item.indexOf("..");
        if (OTHER_SYNTAX.matcher(item).matches()) {
            throw new BadDeclaration(
                    "'" + Words.abbreviate(item, 40) + "' is not a value: write a list as eu, us, apac,"
                            + " with commas and without brackets. If it is one value, put it in double quotes");
        } else if (dots >= 0) {
            addAll(ValueRange.parse(
                    item.substring(0, dots).strip(), item.substring(dots + 2).strip(), type, today));
        } else if (ValueRange.isRelativeToToday(item)) {
            addAll(ValueRange.parse(item, item, type, today));
        } else {
            add(item.equalsIgnoreCase("null") ? NULL : item);
        }
    }

    private void addAll(ValueRange range) {
        Layout.requireWithinLimit(values.size() + range.size());
        for (long value = range.first(); value <= range.last(); value++) {
            add(range.spelling().apply(value));
        }
    }

    private void add(String text) {
        if (text.isEmpty()) {
            throw new BadDeclaration("a value is empty; write NULL for the partition of missing values");
        }
        Value parsed = text.equals(NULL) ? new Value.Opaque(NULL) : Values.parse(text, type);
        String value = parsed.toString();
        if (positions.put(value, values.size()) != null) {
            throw new BadDeclaration("the value " + value + " is there twice");
        }
        values.add(value);
        typed.add(parsed);
        Layout.requireWithinLimit(values.size());
    }
}
