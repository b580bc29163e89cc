package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names tables as the reader of Spark's objects does, so that one assertion fits both. */
final class PrintedTables {
    static final TableName UNNAMED = new TableIdentity(List.of(), List.of(), List.of(), false);

    /** A partition's value may hold a comma too. */
    private static final Pattern BETWEEN_PATHS = Pattern.compile(", (?=[\\w+.-]++:/|/|[^/]*+$)");

    private static final Pattern MORE_PATHS = Pattern.compile("\\.\\.\\.( \\d++ entries)?");
    private static final Pattern MAY_END_IN_LOGIN = Pattern.compile("://([^/]*+$|[^/:]*+:(?!\\d{1,5}/))");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_.`-]++");

    private PrintedTables() {}

    static Table table(TableName name, String format, Fact<List<String>> partitionColumns) {
        return new TableFacts(
                name,
                format,
                Fact.unknown(Advice.neverShown("the columns that a query leaves unread")),
                partitionColumns,
                Optional.empty(),
                Fact.unknown(Advice.neverShown("the size of a table")),
                false);
    }

    static Fact<List<String>> unknownPartitioning() {
        return Fact.unknown(Advice.neverShown("how this table is partitioned"));
    }

    /** A qualified name or a path. */
    static TableName of(String name) {
        if (name.contains("/")) {
            return ofPaths(List.of(name.replaceFirst("^[\\w.]*`(.*)`$", "$1")));
        }
        return TableIdentity.of(Secrets.redact(name));
    }

    /** Why the name does not identify its table, if so. A path cut within its partition folders still does. */
    static Optional<String> truncation(TableName name) {
        if (name.key().isEmpty()) {
            return Optional.of("the text does not name the table of one scan; " + Advice.USE_FORMATTED
                    + ", or check the Dataset itself");
        }
        return name.locations().stream()
                .filter(path -> path.endsWith("...") && !path.contains("="))
                .findFirst()
                .map(path -> Advice.cutShort("the path " + path));
    }

    static TableName ofPaths(List<String> paths) {
        return new TableIdentity(List.of(), paths, List.of(), false);
    }

    /** {@code InMemoryFileIndex(2 paths)[s3://a/b, s3://a/c...} */
    static TableName ofLocation(String location) {
        String list = location.substring(location.indexOf('[') + 1);
        boolean closed = list.endsWith("]");
        List<String> paths = BETWEEN_PATHS
                .splitAsStream(closed ? list.substring(0, list.length() - 1) : list)
                .filter(path -> path.contains("/") && !MORE_PATHS.matcher(path).matches())
                .toList();
        if (closed || paths.isEmpty()) {
            return ofPaths(paths);
        } else if (paths.size() > 1) {
            return ofPaths(paths.subList(0, paths.size() - 1));
        }
        // If the cut falls within a password, redaction cannot recognise the rest, so the path is dropped.
        String path = Secrets.redact(paths.get(0));
        return MAY_END_IN_LOGIN.matcher(path).find()
                ? UNNAMED
                : ofPaths(List.of(path.endsWith("...") ? path : path + "..."));
    }

    /** A table's name, or the class of a relation, whose own text may hold its connection settings. */
    static TableName ofConnector(String source) {
        String last = source.substring(source.lastIndexOf(' ') + 1);
        if (PLAIN_NAME.matcher(last).matches() && (last.contains(".") || last.equals(source))) {
            return of(last);
        }
        String type = source.replaceFirst("(?s)[^\\w.].*", "");
        return source.contains("/") && source.length() == last.length() && !source.contains("(")
                ? of(source)
                : TableIdentity.of(type.substring(type.lastIndexOf('.') + 1));
    }

    static TableName ofJdbc(String tableOrQuery) {
        return Sources.jdbcQueryName(tableOrQuery)
                .map(query -> ofPaths(List.of(query)))
                .orElseGet(() -> of(tableOrQuery.replace('"', '`')));
    }
}
