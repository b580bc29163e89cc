package dev.planunit.internal.sql;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.sql.SqlScript.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code CREATE TABLE} statement of Hive, Athena or Databricks, in the syntax that every Spark version parses. A clause
 * that no plan depends on is dropped. Any other is kept, handed on beside the statement, or refused.
 */
public final class PortableDdl {
    /** Put before the key of a property that Spark keeps for itself. */
    public static final String RESERVED = "printed.";

    private static final String STRING = "(?:'[^']*+'|\"[^\"]*+\")";
    private static final String CONSTRAINT = "(?:CONSTRAINT\\s+" + SqlScript.WORD + "\\s+)?";
    private static final String ENFORCEMENT =
            "(?:\\s+(?:NOT\\s+ENFORCED|ENFORCED|ENABLE|DISABLE|(?:NO)?VALIDATE|(?:NO)?RELY))";

    /** Lists are nested at most this deep in the clauses that are dropped. */
    private static final String LIST = nested(12);

    private static final List<Pattern> WITHOUT_EFFECT = Stream.of(
                    ",\\s*" + CONSTRAINT + "(?:PRIMARY\\s+KEY|FOREIGN\\s+KEY|UNIQUE|CHECK)\\s*" + LIST + "(?:[^,()]++|"
                            + LIST + ")*+",
                    "(?<=[\\w)>'])\\s+" + CONSTRAINT + "(?:PRIMARY\\s+KEY|CHECK\\s*" + LIST + ")" + ENFORCEMENT + "*",
                    "(?<=[\\w)>'])\\s+" + CONSTRAINT + "(?:FOREIGN\\s+KEY\\s+)?REFERENCES\\s+" + SqlScript.NAME + "\\s*"
                            + LIST + ENFORCEMENT + "*",
                    "(?<=NULL)" + ENFORCEMENT + "+",
                    "\\bGENERATED\\s+(?:ALWAYS|BY\\s+DEFAULT)\\s+AS\\s+IDENTITY(?:\\s*" + LIST + ")?",
                    "\\bSKEWED\\s+BY\\s*" + LIST + "\\s*ON\\s*" + LIST,
                    "\\bCLUSTER\\s+BY\\s+NONE\\b",
                    // Hive passes over the delimiters of a binary format, where Spark refuses them.
                    "\\bROW\\s+FORMAT\\s+DELIMITED(?:\\s+(?:[A-Z]+\\s+){1,3}(?:BY|AS)\\s*" + STRING
                            + ")*+(?=\\s+STORED\\s+AS\\s+(?!TEXTFILE|INPUTFORMAT))")
            .map(PortableDdl::pattern)
            .toList();

    private static final Pattern SERDE_AND_FORMAT =
            pattern("\\bROW\\s+FORMAT\\s+SERDE\\b.*?(\\bSTORED\\s+AS\\s+(?:PARQUET|ORC|AVRO|JSONFILE)\\b)");
    private static final Pattern COLLATION = pattern("\\b(?:DEFAULT\\s+)?COLLAT(?:E|ION)\\s+(\\w+|" + STRING + ")");
    private static final Pattern CLUSTER = pattern("\\bCLUSTER\\s+BY\\s*(AUTO\\b|" + LIST + ")");
    private static final Pattern GENERATED = pattern("\\bGENERATED\\s+ALWAYS\\s+AS\\s*(" + LIST + ")");
    private static final Pattern HANDLER = pattern("\\bSTORED\\s+BY\\s*(\\w+|" + STRING
            + ")(?:\\s*WITH\\s+SERDEPROPERTIES\\s*" + LIST + ")?(?:\\s*STORED\\s+AS\\s+\\w+)?");
    private static final Pattern HANDLERS_SERDE =
            pattern("\\bROW\\s+FORMAT\\s+SERDE\\s*" + STRING + "(?=\\s*STORED\\s+BY)");
    private static final Pattern BY_SPEC = pattern("(?<=PARTITIONED BY)\\s+SPEC\\b");
    private static final Pattern SORTED = pattern("\\bSORTED\\s+BY\\s*" + LIST);
    private static final Pattern ODD_FIELD =
            pattern("(?<=[<,])(?=[^\\s<>,:`'\"()]*[^\\w\\s<>,:`'\"()])([^\\s<>,:`'\"()]++)(?=:)");
    private static final Pattern REFUSED = pattern(
            "\\b(WITH\\s+ROW\\s+FILTER|STORED\\s+AS\\s+DIRECTORIES)\\b|(?<=[\\w)>'])\\s+(MASK)\\s+" + SqlScript.NAME);

    private final StringBuilder text;
    private final StringBuilder syntax;
    private final int line;
    private final Map<String, String> generated = new LinkedHashMap<>();
    private @Nullable String clusterBy;

    public PortableDdl(Statement statement) {
        text = new StringBuilder(statement.code());
        syntax = new StringBuilder(statement.syntax());
        line = statement.line();
        each(REFUSED, this::refuse);
        each(GENERATED, this::takeGenerated);
        WITHOUT_EFFECT.forEach(clause -> each(clause, this::drop));
        each(CLUSTER, found -> {
            clusterBy = written(found, 1);
            drop(found);
        });
        each(COLLATION, found -> dropIf(found, written(found, 1).matches("(?i)\\W?UTF8_BINARY\\W?")));
        each(SERDE_AND_FORMAT, found -> replace(found.start(1), found.end(1), ""));
        each(HANDLERS_SERDE, this::drop);
        each(HANDLER, this::replaceHandler);
        each(BY_SPEC, this::drop);
        // Only Hive can sort a bucket downwards, and Spark does not use Hive's buckets.
        each(
                SORTED,
                found -> dropIf(
                        found,
                        pattern("\\sDESC\\b").matcher(found.group()).find()
                                && !pattern("\\bUSING\\b").matcher(syntax).find()));
        each(ODD_FIELD, found -> replace(found.start(), found.end(), DdlWriter.quote(written(found, 0))));
        renameReservedKeys();
    }

    /** On the same lines as it was written. */
    public Statement statement() {
        return new Statement(text.toString(), text.toString(), line);
    }

    /** By column name, the expression of its {@code GENERATED ALWAYS AS}. */
    public Map<String, String> generated() {
        return generated;
    }

    /** The columns of {@code CLUSTER BY}: none for {@code AUTO}, and empty if the statement has no such clause. */
    public Optional<List<String>> clusterColumns() {
        return Optional.ofNullable(clusterBy)
                .map(list -> list.equalsIgnoreCase("AUTO")
                        ? List.of()
                        : Pattern.compile(SqlScript.NAME)
                                .matcher(list)
                                .results()
                                .map(name -> String.join(".", SqlScript.parts(name.group())))
                                .toList());
    }

    private void refuse(MatchResult found) {
        String clause = found.group(found.group(1) == null ? 2 : 1);
        throw new BadDeclaration(
                clause,
                clause + " changes how the table is read, in a way that a declaration cannot show."
                        + (found.group().toUpperCase(Locale.ROOT).contains("DIRECTORIES")
                                ? ""
                                : " Remove it, and put its function into a view"));
    }

    /** A clause outside any column's definition stays, so that Spark's parser names the real mistake. */
    private void takeGenerated(MatchResult found) {
        for (TableClauses.ColumnDefinition column : new TableClauses(text.toString()).columns()) {
            if (column.start() < found.start() && found.start() < column.end()) {
                generated.put(
                        column.name(),
                        text.substring(found.start(1) + 1, found.end(1) - 1).strip());
                drop(found);
            }
        }
    }

    private void replaceHandler(MatchResult found) {
        String handler = written(found, 1).toLowerCase(Locale.ROOT);
        String format = Stream.of(TableFormat.ICEBERG, TableFormat.DELTA)
                .map(TableFormat::provider)
                .filter(handler::contains)
                .findFirst()
                .orElseThrow(() -> new BadDeclaration(
                        "STORED",
                        "a table STORED BY " + written(found, 1)
                                + " cannot be declared: it has no files for Spark to plan"));
        replace(found.start(), found.end(), "USING " + format);
    }

    /** Other systems print these properties, and Spark refuses them in a statement. */
    private void renameReservedKeys() {
        List<TableClauses.Property> properties = new TableClauses(text.toString()).properties();
        for (int i = properties.size() - 1; i >= 0; i--) {
            TableClauses.Property property = properties.get(i);
            if (!property.isOption()
                    && property.key().matches("owner|provider|location|external|is_managed_location|table_type")) {
                replace(property.start(), property.keyEnd(), DdlWriter.literal(RESERVED + property.key()));
            }
        }
    }

    /** From the last match to the first, so that a change moves none that is still to come. */
    private void each(Pattern pattern, Consumer<MatchResult> change) {
        List<MatchResult> matches = pattern.matcher(syntax.toString()).results().toList();
        for (int i = matches.size() - 1; i >= 0; i--) {
            change.accept(matches.get(i));
        }
    }

    private String written(MatchResult found, int group) {
        return text.substring(found.start(group), found.end(group));
    }

    private void dropIf(MatchResult found, boolean condition) {
        if (condition) {
            drop(found);
        }
    }

    private void drop(MatchResult found) {
        replace(found.start(), found.end(), " ");
    }

    private void replace(int start, int end, String words) {
        String kept = words + text.substring(start, end).replaceAll("[^\n]", "");
        text.replace(start, end, kept);
        syntax.replace(start, end, kept);
    }

    private static String nested(int depth) {
        return "\\((?:[^()]++" + (depth > 1 ? "|" + nested(depth - 1) : "") + ")*+\\)";
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
