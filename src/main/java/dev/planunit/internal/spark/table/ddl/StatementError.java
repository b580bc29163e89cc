package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.sql.SqlScript.Statement;
import dev.planunit.internal.text.Secrets;
import org.apache.spark.sql.AnalysisException;

/** Where in its file a statement failed, and why, without the statement's secrets. */
public record StatementError(int line, String message) {
    public static StatementError of(Statement statement, Exception cause) {
        if (cause instanceof BadDeclaration bad) {
            return new StatementError(statement.lineOf(bad.subject()), String.valueOf(bad.getMessage()));
        }
        if (!(cause instanceof AnalysisException analysis)) {
            return new StatementError(
                    statement.line(),
                    Secrets.redact(Secrets.redactError(String.valueOf(cause.getMessage()), statement.text())));
        }
        // The full message repeats the statement, passwords included. So may the token at which the parser stopped.
        return new StatementError(
                statement.line()
                        + Scala.optional(analysis.line(), Integer.class).orElse(1)
                        - 1,
                Secrets.redactError(
                        analysis.message().replaceAll("''[^']*''|'\"[^\"]*\"'", "a string"), statement.text()));
    }

    public String in(Object origin) {
        return Secrets.redactOutput(origin + ", line " + line + ": " + message);
    }
}
