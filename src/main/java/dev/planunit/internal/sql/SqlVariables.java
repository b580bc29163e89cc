package dev.planunit.internal.sql;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.sql.SqlScript.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills the <code>${name}</code> variables of one file. Spark would replace one without a value with nothing, and a value
 * that looks like a secret to it, such as {@code hourly}, with asterisks.
 */
public final class SqlVariables {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?:(\\w+):)?([^}\\s]+)}");
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?is)SET\\s+(?:(?:hivevar|hiveconf):)?([\\w.-]+)\\s*=\\s*(.*?)\\s*");
    private static final Pattern WIDGET = Pattern.compile(
            "(?is)(?:CREATE\\s+WIDGET\\s+\\w+\\s+`?(\\w+)`?\\s+DEFAULT\\s+(['\"])(.*?)\\2|REMOVE\\s+WIDGET\\b).*");

    /** Prose, and the path templates that Athena fills for itself. */
    private static final Pattern NOT_A_VARIABLE = Pattern.compile(
            "(?i)(?:\\bCOMMENT|location\\.template['\"]\\s*=)\\s*(?:'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\")");

    private final Map<String, Object> parameters;
    private final Map<String, String> assigned = new HashMap<>();
    private final Function<String, @Nullable String> settings;

    /** @param settings gives the session's setting of a name, which is taken last */
    public SqlVariables(Map<String, Object> parameters, Function<String, @Nullable String> settings) {
        this.parameters = new HashMap<>(parameters);
        this.settings = settings;
    }

    /** Those that were given, and the defaults of the notebook's widgets so far. */
    public Map<String, Object> parameters() {
        return parameters;
    }

    /** Takes the file's statements in their order. Empty for one that only manages a widget. */
    public Optional<Statement> fill(Statement written) {
        Statement statement = written.code().contains("${") ? substitute(written) : written;
        Matcher widget = WIDGET.matcher(statement.code());
        Matcher assignment = ASSIGNMENT.matcher(statement.code());
        if (widget.matches()) {
            if (widget.group(1) != null) {
                parameters.putIfAbsent(widget.group(1), widget.group(3));
            }
            return Optional.empty();
        } else if (assignment.matches()) {
            assigned.put(assignment.group(1), assignment.group(2));
        }
        return Optional.of(statement);
    }

    private Statement substitute(Statement statement) {
        List<MatchResult> prose =
                NOT_A_VARIABLE.matcher(statement.code()).results().toList();
        StringBuilder text = new StringBuilder();
        StringBuilder code = new StringBuilder();
        int copied = 0;
        for (Matcher variable = VARIABLE.matcher(statement.code()); variable.find(); ) {
            String value = value(variable.group(1), variable.group(2));
            int start = variable.start();
            if (value != null) {
                text.append(statement.text(), copied, start).append(value);
                code.append(statement.code(), copied, start).append(value);
                copied = variable.end();
            } else if (prose.stream().noneMatch(span -> span.start() < start && start < span.end())) {
                throw new BadDeclaration(
                        variable.group(), variable.group() + " has no value. Give it one with withParameter.");
            }
        }
        return new Statement(
                text + statement.text().substring(copied),
                code + statement.code().substring(copied),
                statement.line());
    }

    private @Nullable String value(@Nullable String scope, String name) {
        Object given = assigned.containsKey(name) ? assigned.get(name) : parameters.get(name);
        if (given != null) {
            return given.toString();
        }
        return "env".equals(scope)
                ? System.getenv(name)
                : "system".equals(scope) ? System.getProperty(name) : settings.apply(name);
    }
}
