package dev.planunit.internal.production.tables;

import dev.planunit.internal.sql.SqlScript;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the columns that a statement gives a table, without Spark's parser. */
final class DeclaredColumns {
    private static final Pattern LIST_START =
            Pattern.compile("(?i)\\A\\s*+\\(|\\bPARTITIONED\\s++BY\\s*+\\(|\\A\\s*+ADD\\s++COLUMNS?\\b\\s*+\\(?");
    private static final Pattern COLUMN =
            Pattern.compile("(?isU)\\s*+(?!(?:CONSTRAINT|PRIMARY|FOREIGN)\\s)(" + SqlScript.WORD + ")\\s++(\\w.*+)");

    private DeclaredColumns() {}

    /** Takes the part of a CREATE or ALTER TABLE after the table's name. */
    static Map<String, SeenType> in(SqlScript.Statement definition) {
        Map<String, SeenType> columns = new HashMap<>();
        String syntax = definition.syntax();
        for (Matcher list = LIST_START.matcher(syntax); list.find(); ) {
            int at = list.end();
            for (String item : SeenType.split(syntax.substring(at, endOfList(syntax, at)))) {
                Matcher column = COLUMN.matcher(item);
                if (column.matches()) {
                    String name = definition.code().substring(at + column.start(1), at + column.end(1));
                    columns.put(name.replace("`", ""), SeenType.of(asSparkPrints(column.group(2))));
                }
                at += item.length() + 1;
            }
        }
        return columns;
    }

    private static int endOfList(String syntax, int from) {
        int depth = 1;
        for (int at = from; at < syntax.length(); at++) {
            if (syntax.charAt(at) == '(') {
                depth++;
            } else if (syntax.charAt(at) == ')' && --depth == 0) {
                return at;
            }
        }
        return syntax.length();
    }

    /** Turns {@code STRUCT<id INT NOT NULL> COMMENT '--'} into {@code struct<id:int>}. */
    private static String asSparkPrints(String type) {
        String plain = type.toLowerCase(Locale.ROOT)
                .replaceAll("\\s++", " ")
                .replaceAll(" (?:not null|comment ?['\"][- ]*+['\"])", "")
                .replaceAll(" (?=[<>(),:])|(?<=[<(,:]) ", "")
                .replaceAll("(?<=[<,])([\\w`-]++) ", "$1:");
        return plain.split(" ", 2)[0];
    }
}
