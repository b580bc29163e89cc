package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.table.StatementError;
import dev.planunit.internal.table.SqlScript;
import dev.planunit.internal.table.SqlScript.Statement;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Plan;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.command.CreateViewCommand;

/** A file of Spark SQL as a dry run. */
public final class SqlFile {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?:(\\w+):)?([^}\\s]+)}");

    private SqlFile() {}

    /** A plan for each query, write and permanent view in the file. */
    public static List<Plan> plans(SparkSession spark, Path file, Map<String, Object> parameters) {
        List<Statement> statements = SqlScript.split(TextFiles.read(file));
        List<Plan> plans = new DryRun(spark).run(() -> {
            parameters.forEach((name, value) -> spark.conf().set(name, value.toString()));
            for (Statement statement : statements) {
                try {
                    run(spark, statement, parameters);
                } catch (Exception e) {
                    throw failure(file, statement, e);
                }
            }
        });
        if (plans.isEmpty()) {
            throw new IllegalArgumentException(
                    file + " holds no query, write or permanent view, so there is nothing to check");
        }
        return plans;
    }

    private static void run(SparkSession spark, Statement statement, Map<String, Object> parameters) {
        requireVariables(spark, statement);
        // Before Spark 4, most commands fail when they are given parameters, even ones that they do not use.
        Map<String, Object> used = new HashMap<>(parameters);
        used.keySet()
                .removeIf(name -> !Pattern.compile("(?<![\\w{]):" + Pattern.quote(name) + "\\b")
                        .matcher(statement.code())
                        .find());
        Dataset<?> result = used.isEmpty() ? spark.sql(statement.text()) : spark.sql(statement.text(), used);
        if (result.queryExecution().analyzed() instanceof CreateViewCommand view
                && Reflect.is(view.viewType(), "PersistedView")) {
            result = spark.table(view.name().quotedString());
        }
        result.collectAsList();
    }

    /** Spark replaces a variable that has no value with nothing, which plans another query. */
    private static void requireVariables(SparkSession spark, Statement statement) {
        Matcher variable = VARIABLE.matcher(statement.code());
        while (variable.find()) {
            boolean fromOutside = "env".equals(variable.group(1)) || "system".equals(variable.group(1));
            if (!fromOutside && spark.sessionState().conf().getConfString(variable.group(2), null) == null) {
                throw new IllegalArgumentException(variable.group() + " has no value. Give it one with withParameter.");
            }
        }
    }

    private static IllegalArgumentException failure(Path file, Statement statement, Exception cause) {
        boolean template = statement.code().contains("{{") || statement.code().contains("{%");
        return new IllegalArgumentException(StatementError.of(statement, cause).in(file)
                + (template ? " This looks like a template; give the folder of the compiled files." : ""));
    }
}
