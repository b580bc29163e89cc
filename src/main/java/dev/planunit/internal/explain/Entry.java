package dev.planunit.internal.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator as the text prints it: its line in the tree and, in the formatted mode, its block of details. */
final class Entry {
    static final String PHOTON = "Photon";

    // The star marks generated code, and the exclamation mark an operator whose input Spark cannot account for.
    private static final Pattern HEAD =
            Pattern.compile("(\\*(?:\\(\\d++\\))? ?+)?[!']?([A-Za-z]\\w{0,100}+)(\\(skew=true\\))? *+");
    // Statistics, or how a shuffle or a cache is read, may follow the number.
    private static final Pattern NUMBER =
            Pattern.compile("(?<! IN) \\((\\d{1,9}|unknown)\\)((?:, [A-Za-z]| \\(columnar)[^#]{0,500}+)?$");

    final Line line;
    final String name;
    final boolean fused;
    final boolean skewed;
    /** The rest of its line: all arguments in the simple mode, and a table name or join type in the formatted one. */
    final String label;
    /** What the formatted mode calls it by; empty in the other modes. */
    final String number;

    final List<Entry> children = new ArrayList<>();
    /** Subqueries, a cached plan or a command's logical plan. */
    final List<Entry> inner = new ArrayList<>();

    @Nullable
    Entry parent;

    /** For an adaptive plan with sections, the final or current one. */
    @Nullable
    Entry latest;

    @Nullable
    Entry initial;

    boolean finished;
    Map<String, String> details = Map.of();

    private final Family family;

    Entry(Line line, String text, @Nullable Entry parent) {
        Matcher head = HEAD.matcher(text);
        if (!head.lookingAt()) {
            throw line.error("expected the name of an operator; " + Advice.COPY_ALL);
        }
        Matcher suffix = NUMBER.matcher(text);
        boolean numbered = (parent == null || parent.isFormatted()) && suffix.find();
        if (!numbered && parent != null && parent.isFormatted()) {
            throw line.error("this line lacks the number of its operator; " + Advice.COPY_ALL);
        }
        this.line = line;
        this.parent = parent;
        fused = head.group(1) != null;
        name = head.group(2);
        skewed = head.group(3) != null;
        number = numbered ? suffix.group(1) : "";
        int end = numbered ? suffix.start() : text.length();
        label = text.substring(Math.min(head.end(), end), end).strip();
        family = Family.of(sparkName(), label);
    }

    static boolean isKnownOperator(Line line) {
        Matcher head = HEAD.matcher(line.text().strip());
        return head.lookingAt() && Family.of(withoutPhoton(head.group(2)), "") != Family.UNKNOWN;
    }

    static boolean isNumbered(Line line) {
        return NUMBER.matcher(line.text()).find();
    }

    Family family() {
        return family;
    }

    boolean isFormatted() {
        return !number.isEmpty();
    }

    boolean isPhoton() {
        return name.startsWith(PHOTON);
    }

    String sparkName() {
        return withoutPhoton(name);
    }

    private static String withoutPhoton(String name) {
        return name.startsWith(PHOTON) ? name.substring(PHOTON.length()) : name;
    }

    /** The argument list, which most operators print alike in all modes. */
    String arguments() {
        return isFormatted() ? details.getOrDefault("Arguments", "") : label;
    }

    /** A line of the details, or an argument of the form {@code name=value}, under the first name that it has. */
    Optional<Span> part(String... names) {
        for (String key : names) {
            if (details.containsKey(key)) {
                return Optional.of(Span.of(details.get(key)));
            } else if (label.startsWith("(") && label.endsWith(")")) {
                for (Span argument :
                        Span.of(label.substring(1, label.length() - 1)).split(", ")) {
                    if (argument.startsWith(key + "=")) {
                        return Optional.of(argument.from(key.length() + 1));
                    }
                }
            }
        }
        return Optional.empty();
    }

    Span requiredPart(String... names) {
        return part(names).orElseThrow(() -> lacks(names[0]));
    }

    /** The operator that takes its rows, past those that only move or order them. */
    Optional<Entry> consumer() {
        Entry above = parent;
        while (above != null && above.family.passesRowsOn()) {
            above = above.parent;
        }
        return Optional.ofNullable(above);
    }

    /** Itself, then each operator above it. */
    Stream<Entry> upwards() {
        return Stream.iterate(this, Objects::nonNull, entry -> entry.parent);
    }

    boolean isWithin(Entry top) {
        return upwards().anyMatch(top::equals);
    }

    UnreadableText lacks(String what) {
        return line.error("the text lacks the " + what + " of this " + name + "; " + Advice.COPY_ALL);
    }
}
