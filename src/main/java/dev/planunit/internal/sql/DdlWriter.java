package dev.planunit.internal.sql;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Writes the statements that declare tables, and the parts of such a statement. */
public final class DdlWriter {
    private DdlWriter() {}

    /**
     * Writes a whole statement.
     *
     * @param columns by name, the type and whatever follows it
     * @param clauses each goes on a line of its own, unless it is empty
     */
    public static String createTable(
            List<String> name,
            Map<String, ?> columns,
            TableFormat format,
            List<String> clauses,
            Optional<String> location,
            Map<String, ?> properties) {
        List<String> lines = new ArrayList<>();
        lines.add("CREATE TABLE " + name(name) + list(columns, (column, type) -> quote(column) + " " + type));
        lines.add("USING " + format.provider());
        lines.addAll(clauses);
        location.ifPresent(place -> lines.add("LOCATION " + literal(Secrets.redact(place))));
        lines.add(pairs("TBLPROPERTIES", properties));
        lines.removeIf(String::isEmpty);
        return String.join("\n", lines) + ";\n";
    }

    /** Writes a clause such as {@code PARTITIONED BY (a, b)}; nothing if there are no columns. */
    public static String columns(String clause, List<String> names) {
        return names.isEmpty() ? "" : names.stream().map(DdlWriter::quote).collect(joining(", ", clause + " (", ")"));
    }

    public static String buckets(List<String> keys, List<String> order, int count) {
        return columns("CLUSTERED BY", keys) + columns(" SORTED BY", order) + " INTO " + count + " BUCKETS";
    }

    /** Writes a clause such as {@code OPTIONS ('a' = 'b')}; nothing if there are no entries. */
    public static String pairs(String clause, Map<String, ?> entries) {
        return entries.isEmpty() ? "" : clause + list(entries, (key, value) -> literal(key) + " = " + literal(value));
    }

    private static String list(Map<String, ?> entries, BinaryOperator<String> line) {
        return entries.entrySet().stream()
                .map(entry -> line.apply(entry.getKey(), entry.getValue().toString()))
                .collect(joining(",\n  ", " (\n  ", ")"));
    }

    public static String comment(String text) {
        return text.lines().map(line -> "-- " + line + "\n").collect(joining());
    }

    public static String name(List<String> parts) {
        return parts.stream().map(DdlWriter::quote).collect(joining("."));
    }

    public static String quote(String part) {
        return "`" + part.replace("`", "``") + "`";
    }

    /** The brace is escaped because Spark would take <code>${...}</code> for a variable. */
    static String literal(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\t")
                        .replace("${", "$\\{")
                + "'";
    }
}
