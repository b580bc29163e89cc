package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.text.StandInNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
            ".*\\.(tableExists|getTable\\w*|load(Iceberg)?Table|forName|listColumns)|.*GuardedCatalogs\\$Checked\\.invoke");
    private static final Pattern ASKS_FOR_DATABASE = Pattern.compile(".*\\.(databaseExists|getDatabase\\w*)");
    private static final Pattern ASKS_FOR_LIST = Pattern.compile(".*\\.(listTables|tableNames)");
    private static final Pattern SHOW = Pattern.compile("Show(Tables|Views|Partitions|Namespaces)\\w*");

    private final SparkSession spark;
    private final JobLookups lookups;
    private final Outputs outputs;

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
        } else if (method.equals("listTables") && JobCall.isTo(ASKS_FOR_LIST)) {
            lookups.note("rows of SHOW TABLES", () -> true, () -> false);
        }
    }

    /** Called before each method of a catalog plugin that the job or Iceberg holds. */
    void beforePlugin(String catalog, String method, Object[] arguments) {
        if (method.matches("tableExists|loadTable") && JobCall.isTo(ASKS_FOR_TABLE)) {
            note(parts(catalog + "." + arguments[0]));
        }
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
            default -> false;
        };
    }

    /** Takes a name as Spark writes it, with or without backticks. */
    private static List<String> parts(String name) {
        return List.of(name.replace("`", "").split("\\."));
    }

    private boolean noteDatabase(List<String> parts) {
        String quoted = TableNames.quote(parts);
        List<String> name = new ArrayList<>(withoutDefaults(parts));
        name.addAll(StandInNames.namespace(name.remove(name.size() - 1)));
        return lookups.note(
                "database " + String.join(".", name), () -> spark.catalog().databaseExists(quoted), () -> false);
    }

    private boolean note(List<String> parts) {
        String quoted = TableNames.quote(parts);
        String name = String.join(".", withoutDefaults(StandInNames.original(parts)));
        return lookups.note(name, () -> spark.catalog().tableExists(quoted), () -> outputs.hasWritten(name));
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
