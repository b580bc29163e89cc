package dev.planunit.internal.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A word, a string, a quoted name, a comment or one sign of Spark SQL.
 *
 * @param text as it is written, with any quotes
 */
public record SqlToken(Kind kind, int start, String text) {
    /** An unclosed quote or comment is a string that runs to the end of the text, where Spark's parser reports it. */
    public enum Kind {
        WORD,
        STRING,
        QUOTED_NAME,
        COMMENT,
        SIGN
    }

    /** Returns all but the white space. */
    public static List<SqlToken> in(String sql) {
        List<SqlToken> tokens = new ArrayList<>();
        for (int at = 0; at < sql.length(); ) {
            if (Character.isWhitespace(sql.charAt(at)) || Character.isSpaceChar(sql.charAt(at))) {
                at++;
            } else {
                tokens.add(at(sql, at));
                at = tokens.get(tokens.size() - 1).end();
            }
        }
        return tokens;
    }

    private static SqlToken at(String sql, int start) {
        char first = sql.charAt(start);
        boolean isRaw =
                (first == 'r' || first == 'R') && (sql.startsWith("'", start + 1) || sql.startsWith("\"", start + 1));
        if (sql.startsWith("--", start)) {
            return of(Kind.COMMENT, sql, start, end(sql, start, sign -> sign == '\n'));
        } else if (sql.startsWith("/*", start)) {
            return bracketedComment(sql, start);
        } else if (first == '`') {
            return of(Kind.QUOTED_NAME, sql, start, endOfQuote(sql, start, false));
        } else if (isRaw || first == '\'' || first == '"') {
            return of(Kind.STRING, sql, start, endOfQuote(sql, isRaw ? start + 1 : start, !isRaw));
        } else if (isInWord(first)) {
            return of(Kind.WORD, sql, start, end(sql, start, sign -> !isInWord(sign)));
        }
        return of(Kind.SIGN, sql, start, start + 1);
    }

    private static SqlToken of(Kind kind, String sql, int start, int end) {
        return new SqlToken(kind, start, sql.substring(start, end));
    }

    private static boolean isInWord(int sign) {
        return Character.isLetterOrDigit(sign) || sign == '_';
    }

    private static int end(String sql, int start, IntPredicate isAfter) {
        return IntStream.range(start, sql.length())
                .filter(at -> isAfter.test(sql.charAt(at)))
                .findFirst()
                .orElse(sql.length());
    }

    /** Spark's comments nest. */
    private static SqlToken bracketedComment(String sql, int start) {
        int depth = 0;
        for (int at = start; at < sql.length(); at++) {
            if (sql.startsWith("/*", at) || sql.startsWith("*/", at)) {
                depth += sql.charAt(at++) == '/' ? 1 : -1;
            }
            if (depth == 0) {
                return of(Kind.COMMENT, sql, start, at + 1);
            }
        }
        return of(Kind.STRING, sql, start, sql.length());
    }

    /** In a name, two backticks stand for one. */
    private static int endOfQuote(String sql, int start, boolean hasEscapes) {
        char quote = sql.charAt(start);
        for (int at = start + 1; at < sql.length(); at++) {
            if ((hasEscapes && sql.charAt(at) == '\\') || (quote == '`' && sql.startsWith("``", at))) {
                at++;
            } else if (sql.charAt(at) == quote) {
                return at + 1;
            }
        }
        return sql.length();
    }

    public int end() {
        return start + text.length();
    }

    /** Whether it is one of these words or signs, in any case. */
    public boolean is(String... words) {
        return Arrays.stream(words).anyMatch(text::equalsIgnoreCase);
    }

    boolean isQuoted() {
        return kind == Kind.STRING || kind == Kind.QUOTED_NAME;
    }

    /** Where the text inside its quotes starts. */
    int startOfContent() {
        return start + (Character.isLetter(text.charAt(0)) ? 2 : 1);
    }

    /** Its text without the quotes. Escapes in a string stay as they are. */
    public String content() {
        if (!isQuoted()) {
            return text;
        }
        String inside = text.substring(Math.min(startOfContent() - start, text.length() - 1), text.length() - 1);
        return kind == Kind.QUOTED_NAME ? inside.replace("``", "`") : inside;
    }
}
