package dev.planunit.internal.production.tables;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column's type, put together from the fields that several scans read of it. */
final class SeenType {
    private static final int DEEPEST = 100;
    private static final Pattern PLAIN = Pattern.compile("[a-z_ ]{1,40}(?:\\(\\d{1,9}(?:,\\d{1,9})?\\))?");
    private static final int STRING_WIDTH = 20;
    private static final int ROW_OVERHEAD = 8;

    private String name = "string";
    /** The fields of a struct, or the parameters of an array or a map by their position. */
    final Map<String, SeenType> parts = new LinkedHashMap<>();

    static SeenType of(String printed) {
        SeenType type = new SeenType();
        type.add(printed, 0);
        return type;
    }

    /** Reads a column's definition after its name, such as {@code STRUCT<id INT NOT NULL> COMMENT '--'}. */
    static SeenType ofDdl(String type) {
        String plain = type.toLowerCase(Locale.ROOT)
                .replaceAll("\\s++", " ")
                .replaceAll(" (?:not null|comment ?['\"][- ]*+['\"])", "")
                .replaceAll(" (?=[<>(),:])|(?<=[<(,:]) ", "")
                .replaceAll("(?<=[<,])([\\w`-]++) ", "$1:");
        return of(plain.split(" ", 2)[0]);
    }

    /** Takes a type as Spark prints it, such as {@code struct<id:bigint,tags:array<string>>}. */
    void add(String printed, int depth) {
        int open = printed.indexOf('<');
        String kind = printed.substring(0, Math.max(0, open));
        if (!printed.endsWith(">")
                || depth > DEEPEST
                || !List.of("struct", "array", "map").contains(kind)) {
            boolean plain = PLAIN.matcher(printed).matches() && !printed.matches("struct|array|map");
            name = plain && parts.isEmpty() ? printed : name;
            return;
        }
        name = kind;
        List<String> items = split(printed.substring(open + 1, printed.length() - 1));
        for (int i = 0; i < items.size(); i++) {
            String item = items.get(i);
            int colon = kind.equals("struct") ? item.indexOf(':') : -1;
            if (colon > 0 || !kind.equals("struct")) {
                String key = colon > 0 ? Secrets.redact(item.substring(0, colon)) : Integer.toString(i);
                parts.computeIfAbsent(key, first -> new SeenType()).add(item.substring(colon + 1), depth + 1);
            }
        }
    }

    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int from = 0;
        for (int at = 0; at <= list.length(); at++) {
            char next = at < list.length() ? list.charAt(at) : ',';
            depth += next == '<' || next == '(' ? 1 : next == '>' || next == ')' ? -1 : 0;
            if (next == ',' && depth == 0) {
                items.add(list.substring(from, at));
                from = at + 1;
            }
        }
        return items;
    }

    /** The bytes that Spark's planner assumes for a value. */
    int width() {
        SqlType type = SqlType.of(name);
        return switch (type.kind()) {
            case STRUCT, ARRAY, MAP ->
                parts.values().stream().mapToInt(SeenType::width).sum();
            case BOOLEAN, TINYINT -> 1;
            case SMALLINT -> 2;
            case INT, FLOAT, DATE -> 4;
            case BIGINT, DOUBLE, TIMESTAMP, TIMESTAMP_NTZ -> 8;
            case DECIMAL -> type.precision() > 18 ? 16 : 8;
            case BINARY -> 100;
            default -> STRING_WIDTH;
        };
    }

    /** The bytes that Spark's planner assumes for a row of these columns. */
    static int rowWidth(Stream<SeenType> columns) {
        return ROW_OVERHEAD + columns.mapToInt(SeenType::width).sum();
    }

    /** As in DDL. */
    @Override
    public String toString() {
        List<String> inner = new ArrayList<>();
        parts.forEach(
                (key, type) -> inner.add(name.equals("struct") ? DdlWriter.quote(key) + ": " + type : type.toString()));
        return name.toUpperCase(Locale.ROOT) + (inner.isEmpty() ? "" : "<" + String.join(", ", inner) + ">");
    }
}
