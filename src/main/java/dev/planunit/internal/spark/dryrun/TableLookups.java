package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.hooks.GuardedCatalogs;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.StandInNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;

/** Picks, from all that catalogs and the analyzer are asked, the calls by which a job finds out whether a table is there. */
final class TableLookups {
    private static final Pattern ASKS_FOR_TABLE = Pattern.compile(
            ".*\\.(tableExists|getTable\\w*|load(Iceberg)?Table|forName|listColumns)|.*GuardedCatalogs\\$Checked\\.invoke"
                    + "|.*\\.DataFrameWriter\\.(save|insertInto)");
    private static final Pattern ASKS_FOR_DATABASE =
            Pattern.compile(".*\\.(databaseExists|getDatabase\\w*|setCurrentDatabase)");
    private static final Pattern ASKS_FOR_FUNCTION = Pattern.compile(".*\\.functionExists");
    private static final Pattern ASKS_FOR_CATALOG = Pattern.compile(".*\\.setCurrentCatalog");
    private static final Pattern ASKS_FOR_LIST = Pattern.compile(".*\\.(listTables|tableNames)");
    private static final Pattern NAME_PART = Pattern.compile("`((?:[^`]|``)*+)`|[^.]+");
    private static final Pattern SHOW = Pattern.compile("Show(Tables|Views|Partitions|Namespaces)\\w*");

    private final SparkSession spark;
    private final JobLookups lookups;
    private final Outputs outputs;

    /** After a miss, Iceberg tries the name's last part as a branch or a metadata table of the rest. */
    private final UpwardSearch<List<String>> pluginsTables = new UpwardSearch<>();

    TableLookups(SparkSession spark, JobLookups lookups, Outputs outputs) {
        this.spark = spark;
        this.lookups = lookups;
        this.outputs = outputs;
    }

    /** Called before each method of the session catalog. */
    void beforeSessionCatalog(String method, Object[] arguments) {
        if (method.matches("tableExists|getTable") && JobCall.isTo(ASKS_FOR_TABLE)) {
            String database = (String) arguments[0];
            boolean isCurrent = database.equals(spark.sessionState().catalog().getCurrentDatabase());
            note(isCurrent ? List.of((String) arguments[1]) : List.of(database, (String) arguments[1]));
        } else if (method.equals("databaseExists") && JobCall.isTo(ASKS_FOR_DATABASE)) {
            noteDatabase(List.of((String) arguments[0]));
        } else if (method.equals("functionExists") && JobCall.isTo(ASKS_FOR_FUNCTION)) {
            String function = (String) arguments[1];
            lookups.note("function " + function, () -> spark.catalog().functionExists(function), () -> false);
        } else if (method.equals("listTables") && JobCall.isTo(ASKS_FOR_LIST)) {
            lookups.note("rows of SHOW TABLES", () -> true, () -> false);
        }
    }

    /** Called before each method of a catalog plugin that the job or Iceberg holds. */
    void beforePlugin(String catalog, String method, Object[] arguments) {
        if (method.equals(GuardedCatalogs.LOAD) && JobCall.isTo(ASKS_FOR_CATALOG)) {
            lookups.note("catalog " + catalog, () -> spark.conf().contains("spark.sql.catalog." + catalog), () -> true);
        } else if (method.matches("tableExists|loadTable")) {
            List<String> parts = parts(catalog + "." + arguments[0]);
            pluginsTables.step(parts, parts.subList(0, parts.size() - 1), () -> notePluginsTable(parts));
        }
    }

    private boolean notePluginsTable(List<String> parts) {
        if (JobCall.isTo(PlanningErrors.LOAD) && note(parts)) {
            lookups.missedReads().add();
            return true;
        }
        return JobCall.isTo(ASKS_FOR_TABLE) && note(parts);
    }

    /** The methods of {@code spark.catalog} have the analyzer resolve a bare name. */
    void beforeAnalysis(LogicalPlan plan) {
        if (plan instanceof LeafNode && !plan.resolved() && JobCall.isTo(ASKS_FOR_TABLE)) {
            StatementView.UNRESOLVED_NAME.find(plan).ifPresent(this::note);
        }
    }

    /** A job may look for a name in the rows of a {@code SHOW} command, and may drop what it has created. */
    void beforeCommand(Execution execution) {
        LogicalPlan command = execution.query().analyzed();
        String kind = Reflect.simpleName(command.getClass());
        Matcher show = SHOW.matcher(kind);
        if (kind.startsWith("Drop") || kind.contains("Rename")) {
            lookups.noteWhatWasCreated();
        } else if (show.matches()) {
            lookups.note(
                    "rows of SHOW " + show.group(1).toUpperCase(Locale.ROOT),
                    () -> hasRows(execution.session(), command),
                    () -> false);
        }
    }

    /** Returns whether the error only says that a table or database is missing, which makes it a lookup. */
    boolean noteIfMissed(Throwable error) {
        if (!(error instanceof SparkThrowable known)) {
            return false;
        }
        Map<String, String> names = known.getMessageParameters();
        return switch (String.valueOf(known.getErrorClass())) {
            case "TABLE_OR_VIEW_NOT_FOUND" -> note(parts(names.getOrDefault("relationName", "")));
            case "SCHEMA_NOT_FOUND" -> noteDatabase(parts(names.getOrDefault("schemaName", "")));
            case "UNRESOLVED_ROUTINE" -> JobCall.isTo(ASKS_FOR_FUNCTION);
            default -> false;
        };
    }

    /** Spark's parser would refuse the names of Iceberg's own catalogs, which have no backticks. */
    private static List<String> parts(String name) {
        return NAME_PART
                .matcher(name)
                .results()
                .map(part ->
                        part.group(1) == null ? part.group() : part.group(1).replace("``", "`"))
                .toList();
    }

    private boolean noteDatabase(List<String> parts) {
        String quoted = DdlWriter.name(parts);
        List<String> name = new ArrayList<>(withoutDefaults(parts));
        name.addAll(StandInNames.namespace(name.remove(name.size() - 1)));
        return lookups.note(
                "database " + String.join(".", name), () -> spark.catalog().databaseExists(quoted), () -> false);
    }

    private boolean note(List<String> parts) {
        String quoted = DdlWriter.name(parts);
        String name = nameOf(parts);
        // A temporary view is known only to its own session.
        SparkSession asked = Scala.optional(SparkSession.getActiveSession(), SparkSession.class)
                .filter(active -> Patches.sharedStateIfBuilt(active) == spark.sharedState())
                .orElse(spark);
        // A real catalog plugin does not get the table that a dry run pretends to create in it.
        BooleanSupplier isWrittenInAPlugin = () -> parts.size() > 2 && outputs.hasWritten(String.join(".", parts));
        return lookups.note(
                name,
                () -> isWrittenInAPlugin.getAsBoolean() || asked.catalog().tableExists(quoted),
                () -> outputs.hasWritten(name));
    }

    private String nameOf(List<String> parts) {
        return String.join(".", withoutDefaults(StandInNames.original(parts)));
    }

    /** Spark's versions qualify one name in different ways. */
    private List<String> withoutDefaults(List<String> parts) {
        List<String> name = parts;
        for (String current :
                List.of(spark.catalog().currentCatalog(), spark.catalog().currentDatabase())) {
            if (name.size() > 1 && name.get(0).equalsIgnoreCase(current)) {
                name = name.subList(1, name.size());
            }
        }
        return name;
    }

    private static boolean hasRows(SparkSession session, LogicalPlan command) {
        return session.sessionState()
                        .executePlan(command, CommandExecutionMode.SKIP())
                        .executedPlan()
                        .executeCollect()
                        .length
                > 0;
    }
}
