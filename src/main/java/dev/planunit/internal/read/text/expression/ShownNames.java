package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.text.Secrets;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides how the names in one plan are shown. Spark names a column without an alias after its expression, constants
 * included, so of such a name only the functions, the operators and the known columns are kept.
 */
final class ShownNames {
    private static final Pattern WORDS = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$ ]*+");
    private static final Pattern SYNTAX = Pattern.compile("[(),\\[\\]]|(?<![^ (])(?:(?:END|NULL)(?![^ ),])"
            + "|(?:CASE|WHEN|THEN|ELSE|AND|OR|NOT|IN|INSET|IS|[IR]?LIKE|AS|DISTINCT|OVER|[-+*/%<>=!]{1,3})(?= ))");
    /** Brackets and commas cut a constant into pieces, so even a short number may be a part of a longer one. */
    private static final Pattern HARMLESS_PIECE = Pattern.compile("\\d{0,2}|\\.\\.\\. \\d++ more fields?");

    private final Set<String> known = new HashSet<>();
    private final Set<String> values = new HashSet<>();
    private final Set<String> pivotValues = new HashSet<>();

    /** Notes the name of a table's column or field. A database may name a query's column after its SQL, quotes included. */
    void addStored(String name) {
        if (name.indexOf('\'') == name.lastIndexOf('\'')) {
            known.add(name.toLowerCase(Locale.ROOT));
        }
    }

    /** Notes a constant that has become the name of a column. */
    void addValue(String value) {
        values.add(value);
    }

    /** Notes a value of a pivot, whose columns are named like {@code DE} or {@code DE_total}. */
    void addPivotValue(String value) {
        pivotValues.add(value);
    }

    boolean isKnown(String name) {
        return known.contains(name.toLowerCase(Locale.ROOT));
    }

    String ofColumn(String name) {
        if (isKnown(name)) {
            return name;
        } else if (values.contains(name) || isPivotColumn(name)) {
            return Secrets.MASK;
        } else if (WORDS.matcher(name).matches() && !SYNTAX.matcher(name).find()) {
            known.add(name.toLowerCase(Locale.ROOT));
            return name;
        }
        return ofExpression(name);
    }

    private boolean isPivotColumn(String name) {
        return pivotValues.stream().anyMatch(value -> name.equals(value) || name.startsWith(value + "_"));
    }

    /** Masks an expression that is at hand only as text. */
    String ofExpression(String text) {
        StringBuilder shown = new StringBuilder();
        int from = 0;
        for (Matcher syntax = SYNTAX.matcher(text); syntax.find(); from = syntax.end()) {
            boolean isCalled = syntax.group().equals("(");
            shown.append(ofPiece(text.substring(from, syntax.start()), isCalled))
                    .append(syntax.group());
        }
        return shown.append(ofPiece(text.substring(from), false)).toString();
    }

    private String ofPiece(String piece, boolean isCalled) {
        String word = piece.strip();
        boolean isFunction = isCalled && CallParser.isBuiltIn(word.toLowerCase(Locale.ROOT));
        boolean isHarmless =
                DateTexts.isDate(word) || HARMLESS_PIECE.matcher(word).matches();
        return isFunction || isHarmless || isKnown(word) ? piece : piece.replace(word, Secrets.MASK);
    }
}
