package dev.planunit.internal.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the properties, locations and columns in a statement about a table, whichever system's SQL it is. */
public final class TableClauses {
    /**
     * An entry of a list such as {@code TBLPROPERTIES} or {@code OPTIONS}.
     *
     * @param start where its key starts in the statement
     */
    public record Property(boolean isOption, String key, String value, int start, int keyEnd) {}

    /**
     * A column's definition.
     *
     * @param start where the rest of the definition starts in the statement, after the name
     */
    public record ColumnDefinition(String name, int start, int end) {}

    private final List<SqlToken> tokens;

    public TableClauses(String code) {
        tokens = SqlToken.in(code);
    }

    public List<Property> properties() {
        List<Property> properties = new ArrayList<>();
        for (int at = 1; at + 1 < tokens.size(); at++) {
            SqlToken word = tokens.get(at);
            if (word.is("TBLPROPERTIES", "SERDEPROPERTIES", "DBPROPERTIES", "PROPERTIES", "OPTIONS")
                    && tokens.get(at + 1).is("(")
                    && !precedesColumns(at)) {
                items(at + 2).forEach(item -> properties.add(property(!word.is("TBLPROPERTIES"), item)));
            }
        }
        return properties;
    }

    /** A key is a string, or words and dots with no space between them. */
    private static Property property(boolean isOption, List<SqlToken> item) {
        int length = 1;
        while (length < item.size() && continuesKey(item.get(length - 1), item.get(length))) {
            length++;
        }
        String key = item.stream().limit(length).map(SqlToken::content).collect(joining());
        String value = item.stream()
                .skip(length)
                .filter(token -> !token.is("="))
                .map(SqlToken::content)
                .collect(joining());
        return new Property(
                isOption, key, value, item.get(0).start(), item.get(length - 1).end());
    }

    private static boolean continuesKey(SqlToken last, SqlToken next) {
        return last.end() == next.start() && (last.is(".", "-") || next.is(".", "-"));
    }

    /** Returns those of a {@code path} option and of {@code LOCATION}, in that order. */
    public List<String> locations() {
        Stream<String> options = properties().stream()
                .filter(property -> property.isOption && property.key.equalsIgnoreCase("path"))
                .map(Property::value);
        Stream<String> clauses = IntStream.range(1, tokens.size())
                .filter(at ->
                        tokens.get(at - 1).is("LOCATION") && tokens.get(at).kind() == SqlToken.Kind.STRING)
                .mapToObj(at -> tokens.get(at).content());
        return Stream.concat(options, clauses)
                .filter(location -> !location.isEmpty())
                .toList();
    }

    /** Returns the columns that follow the table's name, {@code PARTITIONED BY} or {@code ADD COLUMNS} with a type. */
    public List<ColumnDefinition> columns() {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (int at = 2; at + 1 < tokens.size(); at++) {
            boolean adds = tokens.get(at - 1).is("ADD") && tokens.get(at).is("COLUMN", "COLUMNS");
            boolean hasParenthesis = tokens.get(at + 1).is("(");
            if (adds || (hasParenthesis && precedesColumns(at))) {
                items(at + (hasParenthesis ? 2 : 1)).stream()
                        .filter(item -> adds || isColumn(item))
                        .map(item -> new ColumnDefinition(
                                item.get(0).content(),
                                item.size() > 1
                                        ? item.get(1).start()
                                        : item.get(0).end(),
                                item.get(item.size() - 1).end()))
                        .forEach(columns::add);
            }
        }
        return columns;
    }

    private boolean precedesColumns(int at) {
        int start = at;
        while (start > 2 && tokens.get(start - 1).is(".")) {
            start -= 2;
        }
        return tokens.get(start - 1).is("TABLE", "EXISTS", "PARTITIONED");
    }

    private static boolean isColumn(List<SqlToken> item) {
        return item.size() > 1 && item.get(1).kind() == SqlToken.Kind.WORD && !isConstraint(item);
    }

    /** Spark does not reserve the words that start a constraint, so a column may have one of them as its name. */
    private static boolean isConstraint(List<SqlToken> item) {
        boolean isNamed = item.size() > 2 && item.get(0).is("CONSTRAINT");
        return isNamed
                ? item.get(2).is("PRIMARY", "FOREIGN", "CHECK", "UNIQUE")
                : item.get(1).is("KEY");
    }

    /** Cuts a list at its commas, from its first token up to its closing parenthesis. */
    private List<List<SqlToken>> items(int first) {
        List<List<SqlToken>> items = new ArrayList<>();
        int parentheses = 0;
        int angles = 0;
        int start = first;
        for (int at = first; at <= tokens.size() && parentheses >= 0; at++) {
            switch (at == tokens.size() ? ")" : tokens.get(at).text()) {
                case "(" -> parentheses++;
                case ")" -> parentheses--;
                // Anywhere else, these signs compare and enclose no type.
                case "<" -> angles += parentheses == 0 && tokens.get(at - 1).is("ARRAY", "MAP", "STRUCT") ? 1 : 0;
                case ">" -> angles -= parentheses == 0 && angles > 0 ? 1 : 0;
                default -> {}
            }
            if (parentheses < 0
                    || at == tokens.size()
                    || (parentheses + angles == 0 && tokens.get(at).is(","))) {
                items.add(tokens.subList(start, at));
                start = at + 1;
            }
        }
        items.removeIf(List::isEmpty);
        return items;
    }
}
