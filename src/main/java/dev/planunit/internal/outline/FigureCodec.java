package dev.planunit.internal.outline;

import static dev.planunit.internal.outline.OutlineParser.require;

import dev.planunit.internal.text.Words;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes and reads an outline's last line: a word such as {@code w172e8n194} for each operator, or {@code -}, and then the
 * basis.
 */
final class FigureCodec {
    static final String LABEL = "figures:";
    static final String QUERY = "query ";

    static final Pattern LAST_PART = Pattern.compile("; " + QUERY + "\\p{XDigit}+\\s*");
    private static final String NO_FIGURES = "-";
    private static final String TABLE = "table";
    private static final Map<Character, Quantity> BY_LETTER =
            Arrays.stream(Quantity.values()).collect(Collectors.toMap(quantity -> quantity.letter, same -> same));

    /** Counts of days and partitions, and digests of conditions, stay below this and are kept exactly. */
    private static final long FIRST_ROUNDED = 100_000;

    private FigureCodec() {}

    /** A figure as the text will have it. */
    static double round(double exact) {
        return Double.parseDouble(print(exact));
    }

    private static String print(double figure) {
        long whole = Math.round(Math.min(figure, Unit.LARGEST));
        if (whole < FIRST_ROUNDED) {
            return Long.toString(whole);
        }
        int exponent = Long.toString(whole).length() - 3;
        long digits = Math.round(whole / Math.pow(10, exponent));
        return digits == 1000 ? "100e" + (exponent + 1) : digits + "e" + exponent;
    }

    static String print(Outline outline) {
        StringBuilder text = new StringBuilder(LABEL);
        for (OutlineNode node : outline.nodes()) {
            text.append(' ').append(node.figures().isEmpty() ? NO_FIGURES : "");
            node.figures()
                    .forEach((quantity, figure) -> text.append(quantity.letter).append(print(figure)));
        }
        StringJoiner parts = new StringJoiner("; ").add(text);
        outline.basis().ifPresent(basis -> {
            parts.add("estimator " + basis.estimator()).add(("today " + basis.today()).strip());
            basis.machineDate().ifPresent(date -> parts.add("machine " + date));
            basis.tables().forEach((name, digest) -> parts.add(TABLE + " " + NameCodec.quote(name) + " " + digest));
            parts.add((QUERY + basis.query()).strip());
        });
        return parts.toString();
    }

    /** Gives the operators their figures, and returns the basis. */
    static Optional<Basis> read(String line, List<OutlineNode> nodes) {
        List<String> parts = NameCodec.split(line.substring(LABEL.length()), ";");
        List<String> words = new ArrayList<>(List.of(parts.get(0).split(" ")));
        words.removeIf(String::isEmpty);
        require(
                words.size() == nodes.size(),
                "it has figures for " + Words.count(words.size(), "operator") + ", and the outline has " + nodes.size()
                        + "; lines were lost or added");
        for (int i = 0; i < words.size(); i++) {
            if (!words.get(i).equals(NO_FIGURES)) {
                readWord(words.get(i), nodes.get(i));
            }
        }
        return parts.size() == 1 ? Optional.empty() : Optional.of(readBasis(parts.subList(1, parts.size())));
    }

    /** A letter that only a later PlanUnit knows is passed over. */
    private static void readWord(String word, OutlineNode node) {
        int start = 0;
        while (start < word.length()) {
            int end = start + 1;
            while (end < word.length() && (Character.isDigit(word.charAt(end)) || word.charAt(end) == 'e')) {
                end++;
            }
            double figure = readNumber(word.substring(start + 1, end), word);
            Quantity quantity = BY_LETTER.get(word.charAt(start));
            if (quantity != null) {
                node.figures().put(quantity, figure);
            }
            start = end;
        }
    }

    private static double readNumber(String number, String word) {
        try {
            return Math.min(Double.parseDouble(number), Unit.LARGEST);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "\"" + Words.abbreviate(word, 40) + "\" is not an operator's figures", e);
        }
    }

    private static Basis readBasis(List<String> parts) {
        Map<String, String> tables = new TreeMap<>();
        Map<String, String> values = new HashMap<>();
        for (String part : parts) {
            List<String> words = new ArrayList<>(NameCodec.split(part, " "));
            words.removeIf(String::isEmpty);
            if (words.size() == 3 && words.get(0).equals(TABLE)) {
                tables.put(NameCodec.unquote(words.get(1)), words.get(2));
            } else if (!words.isEmpty()) {
                values.put(words.get(0), words.size() > 1 ? words.get(1) : "");
            }
        }
        require(values.containsKey("query"), "it ends before the query's digest");
        try {
            return new Basis(
                    Integer.parseInt(values.getOrDefault("estimator", "")),
                    values.getOrDefault("today", ""),
                    tables,
                    values.getOrDefault("query", ""),
                    Optional.ofNullable(values.get("machine")).map(LocalDate::parse));
        } catch (NumberFormatException | DateTimeParseException e) {
            throw new IllegalArgumentException("its estimator or its date cannot be read", e);
        }
    }

    /** Reads an item of the lines {@code cost} and {@code data} of format 2, such as {@code work 1.79 GB}. */
    static void readOfFormat2(String item, OutlineNode node) {
        Matcher number = Unit.NUMBER.matcher(item);
        require(number.find(), "\"" + Words.abbreviate(item, 40) + "\" has no number");
        Vocabulary.meaning(Quantity.class, item.substring(0, number.start()) + "#" + item.substring(number.end()))
                .ifPresent(quantity -> node.setFigure(quantity, quantity.unit.parse(number.group(1), number.group(2))));
    }
}
