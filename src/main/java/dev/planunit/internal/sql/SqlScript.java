package dev.planunit.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a file of Spark SQL into statements, at the semicolons outside quotes and comments. */
public final class SqlScript {
    /** The pattern of one part of a name. */
    public static final String WORD = "(?:`(?:[^`]|``)++`|\\w++)";

    /** The pattern of a name such as {@code sales.orders}. */
    public static final String NAME = WORD + "(?:\\s*+\\.\\s*+" + WORD + ")*+";

    private static final String NOTEBOOK = "-- Databricks notebook source";
    private static final Pattern CELL_BORDER = Pattern.compile("(?m)^-- COMMAND -+\\h*$");
    private static final Pattern SQL_CELL = Pattern.compile("(?m)^-- MAGIC %sql\\b.*(?:\\n-- MAGIC.*)*+");

    /**
     * One statement, from its first word to just before its semicolon.
     *
     * @param code the same text with its comments blanked out
     * @param line the line of the file on which it starts, counted from 1
     */
    public record Statement(String text, String code, int line) {
        /** The code with dashes for the contents of its strings and quoted names, so that a search finds only syntax. */
        public String syntax() {
            char[] syntax = code.toCharArray();
            for (SqlToken token : SqlToken.in(code)) {
                if (token.isQuoted()) {
                    blank(syntax, token.startOfContent(), token.end() - 1, '-');
                }
            }
            return new String(syntax);
        }

        /** A part of it, which keeps its place in the file. */
        public Statement part(int from, int to) {
            return new Statement(text.substring(from, to), code.substring(from, to), lineAt(from));
        }

        public int lineAt(int position) {
            return line + lineBreaks(code, 0, position);
        }

        /** The line of the first mention of these words outside comments, or else the statement's first line. */
        public int lineOf(String words) {
            Matcher mention = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(words) + "(?![\\w.])")
                    .matcher(code);
            return mention.find() ? lineAt(mention.start()) : line;
        }
    }

    private SqlScript() {}

    /** The parts of a {@link #NAME}. */
    public static List<String> parts(String name) {
        return SqlToken.in(name).stream()
                .filter(token -> token.kind() != SqlToken.Kind.SIGN)
                .map(SqlToken::content)
                .toList();
    }

    /** In a Databricks notebook the end of a cell ends a statement too. */
    public static List<Statement> split(String script) {
        if (!script.stripLeading().startsWith(NOTEBOOK)) {
            return splitAtSemicolons(script);
        }
        String sql = SQL_CELL.matcher(script)
                .replaceAll(cell -> Matcher.quoteReplacement(cell.group().replaceAll("(?m)^-- MAGIC( %sql)?", "")));
        return splitAtSemicolons(CELL_BORDER.matcher(sql).replaceAll(";"));
    }

    private static List<Statement> splitAtSemicolons(String script) {
        List<Statement> statements = new ArrayList<>();
        List<SqlToken> tokens = SqlToken.in(script);
        tokens.add(new SqlToken(SqlToken.Kind.SIGN, script.length(), ";"));
        char[] code = script.toCharArray();
        int start = -1;
        int line = 1;
        int counted = 0;
        for (SqlToken token : tokens) {
            if (token.kind() == SqlToken.Kind.COMMENT) {
                blank(code, token.start(), token.end(), ' ');
            } else if (!token.is(";") && start < 0) {
                start = token.start();
                line += lineBreaks(script, counted, start);
                counted = start;
            } else if (token.is(";") && start >= 0) {
                statements.add(new Statement(
                        script.substring(start, token.start()), new String(code, start, token.start() - start), line));
                start = -1;
            }
        }
        return statements;
    }

    private static void blank(char[] text, int from, int to, char filler) {
        for (int at = from; at < to; at++) {
            text[at] = text[at] == '\n' ? '\n' : filler;
        }
    }

    private static int lineBreaks(String text, int from, int to) {
        return (int) text.substring(from, to).chars().filter(c -> c == '\n').count();
    }
}
