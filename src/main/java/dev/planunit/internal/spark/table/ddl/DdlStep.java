package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.sql.DdlStatement.Kind;
import dev.planunit.internal.sql.SqlScript.Statement;
import dev.planunit.internal.sql.TableClauses;
import dev.planunit.internal.text.Secrets;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.AnalysisException;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a DDL file, with its variables filled.
 *
 * @param name what it is about, with the catalog and database that {@code USE} had chosen
 * @param namespace what {@code USE} had chosen, starting with the catalog
 */
record DdlStep(String origin, Kind kind, List<String> name, List<String> namespace, Statement statement) {
    /** Equal for all spellings of one name. */
    String key() {
        return String.join(".", name).toLowerCase(Locale.ROOT);
    }

    /** As short as queries can have it. */
    String label() {
        return TableIdentity.label(name);
    }

    TableClauses clauses() {
        return new TableClauses(statement.code());
    }

    IllegalArgumentException failure(Exception cause) {
        if (cause instanceof LoadFailure located) {
            return located;
        }
        boolean explained = cause instanceof BadDeclaration || cause instanceof AnalysisException;
        return new LoadFailure(
                StatementError.of(statement, cause).in(origin),
                explained ? null : Secrets.unlessSecret(cause, statement.text()));
    }

    /** Its message names the file and line already. */
    static final class LoadFailure extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        private LoadFailure(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
