package dev.planunit.internal.production.tables;

import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.HarmlessValues;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Expression;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of one partition column: those that the log's filters name, and made-up neighbours. */
final class SeenValues {
    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");
    private static final Pattern NUMERIC_TEST = Pattern.compile("#\\d++(?:L| [<>]=? )");
    private static final Pattern DAY_NAME = Pattern.compile("(?i).*(?:date|day|dt)");

    /** What one scan's filters say: the values that it selects, or its bounds. */
    record Selection(List<String> listed, Optional<String> from, Optional<String> to) {
        boolean isOpen() {
            return listed.isEmpty() && (from.isEmpty() || to.isEmpty());
        }
    }

    final String column;
    final Set<String> values = new HashSet<>();
    final SqlType type;
    /** Whether the filters name a value that must not be shown, so that none of the values can be declared. */
    final boolean masked;

    private final Pattern test;
    private final String example;
    private boolean boundedAbove;

    SeenValues(String column, SeenTable table) {
        this.column = column;
        String id = "(?<![\\w.])" + Pattern.quote(column) + "#\\d++L?(?: as \\w++\\))?";
        test = Pattern.compile(
                id
                        + " (?:(<=>|[<>]?=|[<>]) ([^()#]++)\\)|IN \\(([^()#]++)\\)|INSET ([^()#\\]]+)(?=[)\\]]|, \\(|, \\w++[(#]))");
        List<String> named = new ArrayList<>();
        boolean cast = false;
        String hint = table.typeHints.getOrDefault(column, "");
        boolean namesText = false;
        for (SeenScan scan : table.scans.values()) {
            for (MatchResult match : test.matcher(filters(scan)).results().toList()) {
                named.addAll(literals(match));
                namesText |= !literals(match).stream().allMatch(value -> isNoText(value, match));
            }
            inFolder(scan)
                    .filter(value -> !table.masked || HarmlessValues.isHarmless(value))
                    .ifPresent(named::add);
            cast |= filters(scan).contains("cast(" + column + "#");
            for (Expression output : scan.scan().expressions()) {
                hint = output.name().equals(column) && !output.type().isEmpty() ? output.type() : hint;
            }
        }
        masked = table.masked && namesText;
        boolean days = hint.equals("date")
                || (hint.isEmpty() && DAY_NAME.matcher(column).matches());
        example = !named.isEmpty() ? named.get(0) : days ? "2025-12-31" : "1";
        type = cast || hint.equals("string")
                ? SqlType.STRING
                : typeOf(named.isEmpty() ? List.of(example) : named, hint);
    }

    /** A long number is known to be one if its column is a bigint or it is the end of a range. */
    private boolean isNoText(String value, MatchResult test) {
        boolean isNumeric =
                NUMERIC_TEST.matcher(test.group().substring(column.length())).lookingAt();
        return HarmlessValues.isHarmless(value)
                || (isNumeric && WHOLE.matcher(value).matches());
    }

    private static SqlType typeOf(List<String> named, String hint) {
        for (SqlType type : List.of(
                SqlType.DATE,
                hint.equals("bigint") ? SqlType.of("bigint") : SqlType.INT,
                SqlType.of("bigint"),
                SqlType.of("boolean"))) {
            if (named.stream().allMatch(value -> fits(type, value))) {
                return type;
            }
        }
        return SqlType.STRING;
    }

    private String filters(SeenScan scan) {
        return Secrets.isSecretName(column) ? "" : Secrets.redact(scan.part("PartitionFilters"));
    }

    private static List<String> literals(MatchResult match) {
        String text =
                match.group(2) != null ? match.group(2) : match.group(3) != null ? match.group(3) : match.group(4);
        return Stream.of(match.group(2) != null ? new String[] {text} : text.split(", ?"))
                .filter(value -> !value.isBlank() && !value.equals("null") && !value.contains("..."))
                .toList();
    }

    /** Spark names the first folder that a pruned scan reads. */
    private Optional<String> inFolder(SeenScan scan) {
        return Pattern.compile("/" + Pattern.quote(column) + "=([\\w-]++)[/,\\]]")
                .matcher(Secrets.isSecretName(column) ? "" : Secrets.redact(scan.part("Location")))
                .results()
                .map(folder -> folder.group(1))
                .filter(value -> !value.equals(PartitionValues.NULL))
                .findFirst();
    }

    Selection selection(SeenScan scan) {
        List<String> listed = new ArrayList<>();
        Optional<String> from = Optional.empty();
        Optional<String> to = Optional.empty();
        for (MatchResult match : test.matcher(filters(scan)).results().toList()) {
            String sign = Objects.requireNonNullElse(match.group(1), "=").replace("<=>", "=");
            Optional<String> bound = literals(match).stream().findFirst();
            if (sign.equals("=")) {
                listed.addAll(literals(match));
            } else if (sign.startsWith(">")) {
                from = bound.map(value -> sign.equals(">") ? step(value, 1) : value);
            } else {
                to = bound.map(value -> sign.equals("<") ? step(value, -1) : value);
            }
        }
        return new Selection(listed, from, to);
    }

    /** Adds what a scan selects, up to so many values of a range, and returns it. */
    Set<String> add(Selection selection, long count) {
        Set<String> selected = new LinkedHashSet<>(selection.listed);
        if (selected.isEmpty() && selection.from.isEmpty() && selection.to.isEmpty()) {
            fillTo(count);
            return Set.copyOf(values);
        } else if (selected.isEmpty()) {
            boundedAbove |= selection.from.isEmpty();
            String start = selection.from.orElseGet(selection.to::orElseThrow);
            for (int i = 0; i < count; i++) {
                String next = step(start, selection.from.isPresent() ? i : -i);
                selected.add(next);
                if (selection.from.isPresent() && selection.to.equals(Optional.of(next))) {
                    break;
                }
            }
        }
        selected.removeIf(value -> !fits(type, value));
        values.addAll(selected);
        return selected;
    }

    private static boolean fits(SqlType type, String text) {
        return Values.tryParse(text, type)
                .filter(value -> value.toString().equals(text))
                .isPresent();
    }

    /** Adds values that no open-ended filter selects. */
    void fillTo(long count) {
        List<String> known = sorted();
        boolean up = boundedAbove || (known.isEmpty() && example.equals("1"));
        String end = known.isEmpty() ? example : known.get(up ? known.size() - 1 : 0);
        for (int i = 0; values.size() < count && i <= count; i++) {
            Optional.of(step(end, up ? i : -i))
                    .filter(value -> fits(type, value))
                    .ifPresent(values::add);
        }
    }

    List<String> sorted() {
        return values.stream().sorted(Values.order(type)).toList();
    }

    /** The value so many days or numbers further, spelt alike. */
    private static String step(String value, int steps) {
        try {
            if (DateTexts.isDay(value)) {
                return LocalDate.parse(value).plusDays(steps).toString();
            } else if (DateTexts.isCompactDay(value)) {
                return LocalDate.parse(value, BASIC_ISO_DATE).plusDays(steps).format(BASIC_ISO_DATE);
            }
        } catch (DateTimeException e) {
            return value;
        }
        if (WHOLE.matcher(value).matches()) {
            return String.format(
                    Locale.ROOT,
                    "%0" + (value.startsWith("0") ? value.length() : 1) + "d",
                    Long.parseLong(value) + steps);
        }
        return steps == 0 ? value : (steps < 0 ? "!" : "") + value + "-" + Math.abs(steps);
    }
}
