package dev.planunit.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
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
            for (int at = 0; at < syntax.length; ) {
                int end = endOfToken(code, at);
                for (int inside = at + 1; inside < end - 1; inside++) {
                    syntax[inside] = syntax[inside] == '\n' ? '\n' : '-';
                }
                at = end;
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
        return Pattern.compile(WORD)
                .matcher(name)
                .results()
                .map(MatchResult::group)
                .map(part -> part.startsWith("`")
                        ? part.substring(1, part.length() - 1).replace("``", "`")
                        : part)
                .toList();
    }

    /**
     * An unclosed quote or comment runs to the end of the text, where Spark's parser reports it. In a Databricks notebook
     * the end of a cell ends a statement too.
     */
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
        char[] code = script.toCharArray();
        int start = -1;
        int line = 1;
        int counted = 0;
        for (int at = 0; at <= code.length; ) {
            int commentEnd = endOfComment(script, at);
            if (commentEnd > at) {
                for (; at < commentEnd; at++) {
                    code[at] = code[at] == '\n' ? '\n' : ' ';
                }
            } else if (at == code.length || code[at] == ';') {
                if (start >= 0) {
                    line += lineBreaks(script, counted, start);
                    counted = start;
                    statements.add(
                            new Statement(script.substring(start, at), new String(code, start, at - start), line));
                }
                start = -1;
                at++;
            } else {
                if (start < 0 && !Character.isWhitespace(code[at]) && !Character.isSpaceChar(code[at])) {
                    start = at;
                }
                at = endOfToken(script, at);
            }
        }
        return statements;
    }

    private static int endOfComment(String script, int start) {
        if (script.startsWith("--", start)) {
            int end = script.indexOf('\n', start);
            return end < 0 ? script.length() : end;
        }
        if (!script.startsWith("/*", start)) {
            return start;
        }
        // Spark's comments nest.
        int depth = 1;
        for (int at = start + 2; at < script.length(); ) {
            int step = script.startsWith("/*", at) ? 1 : script.startsWith("*/", at) ? -1 : 0;
            depth += step;
            at += step == 0 ? 1 : 2;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private static int endOfToken(String script, int start) {
        char quote = script.charAt(start);
        if (script.startsWith("/*", start)) {
            return script.length();
        } else if (quote != '\'' && quote != '"' && quote != '`') {
            return start + 1;
        }
        boolean raw = script.regionMatches(true, start - 1, "r", 0, 1)
                && (start < 2 || !Character.isJavaIdentifierPart(script.charAt(start - 2)));
        for (int at = start + 1; at < script.length(); at++) {
            if (script.charAt(at) == quote) {
                return at + 1;
            } else if (script.charAt(at) == '\\' && quote != '`' && !raw) {
                at++;
            }
        }
        return script.length();
    }

    private static int lineBreaks(String text, int from, int to) {
        return (int) text.substring(from, to).chars().filter(c -> c == '\n').count();
    }
}
