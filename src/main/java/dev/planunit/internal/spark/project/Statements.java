package dev.planunit.internal.spark.project;

import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.hooks.ParsedNames;
import dev.planunit.internal.spark.session.StandInParser;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.ddl.StatementError;
import dev.planunit.internal.sql.SqlScript;
import dev.planunit.internal.sql.SqlScript.Statement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.execution.command.CreateViewCommand;

/** Runs the statements of a model within a dry run, and tells which tables they name. */
final class Statements {
    private static final Pattern COMMON_TABLE = Pattern.compile("(?i)(" + SqlScript.WORD
            + ")\\s*(?:\\([^()]*\\)\\s*)?AS\\s*\\(|\\bTEMP(?:ORARY)?\\s+VIEW\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?("
            + SqlScript.WORD + ")");

    private Statements() {}

    static void run(SparkSession spark, Object origin, Statement statement, Map<String, Object> parameters) {
        try {
            // Before Spark 4, most commands fail when they are given parameters, even ones that they do not use.
            Map<String, Object> used = new HashMap<>(parameters);
            used.keySet()
                    .removeIf(name -> !marker(name).matcher(statement.syntax()).find());
            Dataset<?> result = used.isEmpty() ? spark.sql(statement.text()) : spark.sql(statement.text(), used);
            if (result.queryExecution().analyzed() instanceof CreateViewCommand view
                    && Reflect.is(view.viewType(), "PersistedView")) {
                result = spark.table(view.name().quotedString());
            }
            // Whoever runs a file decides what becomes of its rows, so they do not count as collected.
            result.toLocalIterator();
        } catch (Exception e) {
            throw failure(origin, statement, e);
        }
    }

    /** Takes the place of a table or view of this name, as a rebuild would. */
    static void createView(SparkSession spark, List<String> name, String query) {
        String quoted = TableNames.clearForView(spark, name);
        spark.sql("CREATE VIEW " + quoted + " AS " + query);
    }

    /** A view's definition cannot have markers. */
    static String withLiterals(Statement statement, Map<String, Object> parameters) {
        TreeMap<Integer, String> markers = new TreeMap<>();
        parameters
                .keySet()
                .forEach(name -> marker(name)
                        .matcher(statement.syntax())
                        .results()
                        .forEach(found -> markers.put(found.start(), name)));
        StringBuilder text = new StringBuilder(statement.code());
        markers.descendingMap()
                .forEach((start, name) -> text.replace(
                        start,
                        start + 1 + name.length(),
                        Literal$.MODULE$.apply(parameters.get(name)).sql()));
        return text.toString();
    }

    /** Without those that the statements define for themselves. One that cannot be parsed fails when it is run. */
    static List<List<String>> tableNames(SparkSession spark, List<Statement> statements) {
        Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Set<List<String>> names = new LinkedHashSet<>();
        for (Statement statement : statements) {
            COMMON_TABLE
                    .matcher(statement.code())
                    .results()
                    .forEach(found -> own.addAll(SqlScript.parts(found.group(found.group(1) == null ? 2 : 1))));
            try {
                names.addAll(
                        ParsedNames.relations(QueryView.PARSE.of(StandInParser.original(spark), statement.text())));
            } catch (Exception reportedByTheRun) {
                break;
            }
        }
        return names.stream()
                .filter(name -> name.size() > 1 || !own.contains(name.get(0)))
                .toList();
    }

    static IllegalArgumentException failure(Object origin, Statement statement, Exception cause) {
        boolean template = statement.code().contains("{{") || statement.code().contains("{%");
        return new IllegalArgumentException(StatementError.of(statement, cause).in(origin)
                + (template
                        ? " This looks like a template; give the folder of the compiled files, or dbt's manifest to SqlFolder.ofDbt."
                        : ""));
    }

    private static Pattern marker(String name) {
        return Pattern.compile("(?<![\\w{:]):" + Pattern.quote(name) + "\\b");
    }
}
