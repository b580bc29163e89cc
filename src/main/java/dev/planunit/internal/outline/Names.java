package dev.planunit.internal.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes the names of tables and columns so that none can be taken for syntax, and finds them again. */
public final class Names {
    private static final Set<String> RESERVED =
            Set.of("on", "by", "of", "AND", "OR", "NOT", "IN", "IS", "NULL", "DESC", Terms.NONE, Terms.UNKNOWN);

    private Names() {}

    /** The name as it is if it is a plain word; otherwise in backticks, on one line. */
    public static String quote(String name) {
        if (!name.isEmpty() && startsName(name.charAt(0)) && endOfName(name, 0) == name.length()) {
            return RESERVED.contains(name) ? "`" + name + "`" : name;
        }
        StringBuilder quoted = new StringBuilder("`");
        name.codePoints().forEach(c -> {
            if (isInvisible(c)) {
                for (char unit : Character.toChars(c)) {
                    quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
                }
            } else {
                quoted.append(c == '`' || c == '\\' ? "\\" : "").appendCodePoint(c);
            }
        });
        return quoted.append('`').toString();
    }

    public static List<String> quoteAll(List<String> names) {
        List<String> quoted = new ArrayList<>(names);
        quoted.replaceAll(Names::quote);
        return quoted;
    }

    /** The names in an item such as {@code f(a, b) > ?}, as they are written there. Functions are not among them. */
    public static List<String> in(String item) {
        List<String> names = new ArrayList<>();
        int start = 0;
        while (start < item.length()) {
            char first = item.charAt(start);
            int end = start + 1;
            if (first == '`' || startsName(first)) {
                end = first == '`' ? endOfQuote(item, start) : endOfName(item, start);
                String name = item.substring(start, end);
                if (!item.startsWith("(", end) && !RESERVED.contains(name)) {
                    names.add(name);
                }
            }
            start = end;
        }
        return names;
    }

    /** The parts between the separators that stand outside all backticks and brackets. */
    public static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        int at = 0;
        char first = separator.charAt(0);
        while (at < text.length() && depth >= 0) {
            char c = text.charAt(at);
            if (c == first && depth == 0 && text.startsWith(separator, at)) {
                parts.add(text.substring(start, at).strip());
                at += separator.length();
                start = at;
            } else {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
                at = c == '`' ? endOfQuote(text, at) : at + 1;
            }
        }
        if (depth != 0) {
            throw new IllegalArgumentException("its brackets do not match");
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    private static int endOfQuote(String text, int start) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != '`') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= text.length()) {
            throw new IllegalArgumentException("a name lacks its closing backtick");
        }
        return at + 1;
    }

    private static boolean startsName(char c) {
        return Character.isLetter(c) || c == '_';
    }

    private static int endOfName(String text, int start) {
        int end = start;
        while (end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end))
                        || text.charAt(end) == '_'
                        || text.charAt(end) == '.')) {
            end++;
        }
        return end;
    }

    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }
}
