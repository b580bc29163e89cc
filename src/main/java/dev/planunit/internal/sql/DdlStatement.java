package dev.planunit.internal.sql;

import dev.planunit.internal.sql.SqlScript.Statement;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a statement in a DDL file is for, told from its first words, since Spark cannot parse all that other systems write.
 *
 * @param name the table, database or catalog that it is about; empty if that does not matter
 */
public record DdlStatement(Kind kind, List<String> name, Statement statement) {
    private static final String NAME = "(?<name>" + SqlScript.NAME + ")";
    private static final String IF_ABSENT = "(?:IF NOT EXISTS )?";
    private static final String ALTER = "ALTER TABLE " + NAME + " ";

    private static final Pattern ADD_JAR = Pattern.compile("(?i)ADD\\s+JARS?\\s+['\"]?(?:file:)?([^'\"\\s]+)");
    private static final Pattern NAME_AS_STRING = Pattern.compile(
            "(?i)(?:CREATE|ALTER|USE|SET)[A-Z\\s]*?\\s(IDENTIFIER\\s*\\(\\s*'([\\w.`-]+)'\\s*\\)|(?<=CATALOG\\s)'(\\w+)')");
    private static final Pattern NEXT_TABLE = Pattern.compile("(?m)^CREATE (?:EXTERNAL )?TABLE ");
    private static final Pattern FRAME = Pattern.compile(
            "(?m)^\\+-+\\+\\h*\\n\\|\\h*createtab_stmt\\h*\\|\\h*\\n\\+-+\\+\\h*\\n((?:\\|.*\\n)++)\\+-+\\+");

    /** The first that fits a statement is its kind. */
    public enum Kind {
        /** Access rights and documentation. */
        WITHOUT_EFFECT("(?:GRANT|REVOKE|DENY|COMMENT ON|(?:UN)?SET TAG|(?:CREATE|ALTER)(?: EXTERNAL)? VOLUME"
                + "|ALTER (?:TABLE|VIEW|DATABASE|SCHEMA|CATALOG) " + SqlScript.NAME + " (?:ALTER COLUMN "
                + SqlScript.NAME
                + " )?(?:(?:UN)?SET TAGS|(?:SET )?OWNER TO|SET OWNER))\\b"),
        CATALOG("CREATE CATALOG " + IF_ABSENT + NAME),
        DATABASE("CREATE (?:DATABASE|SCHEMA|NAMESPACE) " + IF_ABSENT + NAME),
        USE_CATALOG("(?:USE|SET) CATALOG " + NAME + "\\s*$"),
        USE("USE (?:(?:DATABASE|SCHEMA|NAMESPACE) )?" + NAME + "\\s*$"),
        VIEW("CREATE (?:OR REPLACE )?VIEW " + IF_ABSENT + NAME),
        COPY("CREATE (?:OR REPLACE )?(?:EXTERNAL )?TABLE " + IF_ABSENT + NAME
                + "(?: LIKE\\b|.*\\bAS[\\s(]+(?:SELECT|WITH|VALUES|FROM|TABLE)\\b)"),
        TABLE("(?:CREATE (?:OR REPLACE )?(?:EXTERNAL )?|REPLACE )TABLE " + IF_ABSENT + NAME),
        /** A declared table takes these as a part of its definition. */
        AMENDMENT(ALTER + "(?:SET TBLPROPERTIES|SET LOCATION|ADD COLUMNS?|CLUSTER BY"
                + "|WRITE (?:DISTRIBUTED|LOCALLY|ORDERED|UNORDERED))\\b"),
        /** A declared table has its partitions and statistics from its properties. */
        UPKEEP("(?:(?:MSCK )?REPAIR TABLE|ANALYZE TABLE|REFRESH TABLE|VACUUM|ALTER TABLE(?= " + SqlScript.NAME
                + " (?:(?:ADD|DROP) (?:IF (?:NOT )?EXISTS )?(?:PARTITION\\s*\\(|CONSTRAINT)|RECOVER PARTITIONS|SET SERDEPROPERTIES"
                + "|(?:ALTER|CHANGE) (?:COLUMN )?" + SqlScript.NAME + " COMMENT))) " + NAME),
        ALTERATION(ALTER),
        OTHER("");

        private final Pattern start;

        Kind(String words) {
            start = Pattern.compile(words.replace(" ", "\\s+"), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        }
    }

    /** Also cuts the output of several {@code SHOW CREATE TABLE}, which has no semicolons and from Beeline a frame. */
    public static List<Statement> split(String script) {
        String unframed = FRAME.matcher(script)
                .replaceAll(frame -> Matcher.quoteReplacement(
                        ";\n\n\n" + frame.group(1).replaceAll("(?m)^\\| ?|\\h*\\|\\h*$", "") + ";"))
                .replaceAll(
                        "(?m)^(?:createtab_stmt|OK|Time taken: .*|\\d+ rows? selected .*)$(?=\\s*(?:createtab_stmt|OK\\n|CREATE |;|\\z))",
                        "");
        List<Statement> statements = new ArrayList<>();
        for (Statement statement : SqlScript.split(unframed)) {
            int start = 0;
            for (Matcher next = NEXT_TABLE.matcher(statement.syntax()); next.find(); start = next.start()) {
                if (next.start() > 0) {
                    statements.add(statement.part(start, next.start()));
                }
            }
            statements.add(statement.part(start, statement.text().length()));
        }
        return statements;
    }

    public static DdlStatement of(Statement written) {
        Matcher jar = ADD_JAR.matcher(written.code());
        if (jar.lookingAt() && !new File(jar.group(1)).exists()) {
            // Spark would fetch it from production. No plan depends on a SerDe's jar.
            return new DdlStatement(Kind.WITHOUT_EFFECT, List.of(), written);
        }
        Statement statement = withPlainName(written);
        String syntax = statement.syntax();
        for (Kind kind : Kind.values()) {
            Matcher start = kind.start.matcher(syntax);
            if (start.lookingAt()) {
                return kind.start.pattern().contains("?<name>")
                        ? named(kind, statement, start.start("name"), start.end("name"))
                        : new DdlStatement(kind, List.of(), statement);
            }
        }
        throw new IllegalStateException("OTHER fits every statement");
    }

    private static Statement withPlainName(Statement statement) {
        Matcher name = NAME_AS_STRING.matcher(statement.code());
        return name.lookingAt()
                ? replace(statement, name.start(1), name.end(1), name.group(name.group(2) == null ? 3 : 2))
                : statement;
    }

    private static Statement replace(Statement statement, int start, int end, String words) {
        return new Statement(
                new StringBuilder(statement.text()).replace(start, end, words).toString(),
                new StringBuilder(statement.code()).replace(start, end, words).toString(),
                statement.line());
    }

    /** Hive prints {@code `sales.orders`}, with the dot inside the quotes. */
    private static DdlStatement named(Kind kind, Statement statement, int start, int end) {
        String name = statement.code().substring(start, end);
        if (!name.matches("`\\w+\\.\\w+`")) {
            return new DdlStatement(kind, SqlScript.parts(name), statement);
        }
        String apart = name.replace(".", "`.`");
        return new DdlStatement(kind, SqlScript.parts(apart), replace(statement, start, end, apart));
    }
}
