package dev.planunit.internal.spark.table.ddl;

import static dev.planunit.internal.spark.session.StandInCatalogs.DEFAULT_DATABASE;
import static dev.planunit.internal.spark.session.StandInCatalogs.SESSION_CATALOG;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.spark.session.StandInCatalogs;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.sql.DdlStatement;
import dev.planunit.internal.sql.DdlStatement.Kind;
import dev.planunit.internal.sql.SqlScript.Statement;
import dev.planunit.internal.sql.SqlVariables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Reads DDL files and runs nothing, so that a table's size is known before it is created, wherever that is written. */
final class DdlReader {
    private static final Pattern CATALOG_SETTING =
            Pattern.compile("(?i)SET\\s+spark\\.sql\\.(?:catalog\\.(\\w+)\\s*=|defaultCatalog\\s*=\\s*(\\w+))");

    private final SparkSession spark;
    private final Map<String, Object> parameters;
    private final StandInCatalogs catalogs;

    /** Those that the files have named so far. */
    private final Set<String> knownCatalogs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** Those that a SET statement will have added by the time that the next one runs. */
    private final Set<String> configured = new HashSet<>();

    private List<String> namespace;

    DdlReader(SparkSession spark, Map<String, Object> parameters) {
        this.spark = spark;
        this.parameters = parameters;
        catalogs = new StandInCatalogs(spark);
        namespace = TableNames.currentNamespace(spark);
    }

    List<DdlStep> read(String script, String origin) {
        namespace = TableNames.currentNamespace(spark);
        SqlVariables variables =
                new SqlVariables(parameters, name -> spark.sessionState().conf().getConfString(name, null));
        List<DdlStep> steps = new ArrayList<>();
        for (Statement statement : DdlStatement.split(script)) {
            try {
                variables.fill(statement).map(DdlStatement::of).ifPresent(ddl -> steps.add(step(ddl, origin)));
            } catch (BadDeclaration e) {
                throw new DdlStep(origin, Kind.OTHER, List.of(), namespace, statement).failure(e);
            }
        }
        return steps;
    }

    private DdlStep step(DdlStatement ddl, String origin) {
        List<String> written = ddl.name();
        Matcher setting = CATALOG_SETTING.matcher(ddl.statement().code());
        if (setting.lookingAt() && setting.group(1) != null) {
            configured.add(setting.group(1));
        } else if (setting.lookingAt()) {
            namespace = catalog(setting.group(2));
        } else if (String.join(".", written).equalsIgnoreCase("IDENTIFIER")) {
            throw new BadDeclaration(
                    "IDENTIFIER", "IDENTIFIER can hold only a plain string here, such as '${catalog}.sales.orders'");
        }
        List<String> name =
                switch (ddl.kind()) {
                    case WITHOUT_EFFECT, OTHER -> written;
                    case CATALOG, USE_CATALOG -> catalog(written.get(0));
                    case USE ->
                        written.size() == 1 && isCatalog(written.get(0)) ? catalog(written.get(0)) : database(written);
                    case DATABASE -> database(written);
                    default -> table(written);
                };
        if (ddl.kind() == Kind.USE || ddl.kind() == Kind.USE_CATALOG) {
            namespace = name;
        }
        name.stream().limit(1).forEach(knownCatalogs::add);
        return new DdlStep(origin, ddl.kind(), name, namespace, ddl.statement());
    }

    private boolean isReal(String catalog) {
        return configured.contains(catalog) || catalogs.isReal(catalog);
    }

    private boolean isCatalog(String name) {
        return knownCatalogs.contains(name) || isReal(name) || catalogs.exists(name);
    }

    private List<String> catalog(String name) {
        return isReal(name) && !name.equalsIgnoreCase(SESSION_CATALOG)
                ? List.of(name)
                : List.of(name, DEFAULT_DATABASE);
    }

    private List<String> database(List<String> name) {
        return name.size() == 1 ? List.of(namespace.get(0), name.get(0)) : name;
    }

    private List<String> table(List<String> name) {
        if (name.size() > 2 || name.get(name.size() - 1).contains("/")) {
            return name;
        }
        List<String> prefix = name.size() == 1
                ? namespace
                : isReal(name.get(0)) ? catalog(name.get(0)) : database(name.subList(0, 1));
        return Stream.concat(prefix.stream(), Stream.of(name.get(name.size() - 1)))
                .toList();
    }
}
