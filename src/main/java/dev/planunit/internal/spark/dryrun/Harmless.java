package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.spark.job.Operators;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;

/** The executions that a dry run lets through. Whatever is not named here does not run. */
final class Harmless {
    private static final String INSPECTS = "Show\\w+|Describe\\w+|Explain|List(Files|Jars|Archives)";
    private static final String CHANGES_THE_SESSION = "Set|Reset|SetCatalog|SetNamespace|SetCatalogAndNamespace|SetPath"
            + "|CreateTempViewUsing|DropTempView|(Create|Drop)Variable|AddJars"
            + "|CacheTable|CacheTableAsSelect|UncacheTable|ClearCache|RefreshTable";
    /** These know only the session catalog, which is the overlay. What they write is an execution of its own. */
    private static final String CHANGES_THE_OVERLAY = "CreateView|AlterViewAs|CreateTable|CreateTableLike|DropTable"
            + "|AlterTable(Rename|AddColumns)|(Create|Drop)Database|(Create|CreateSQL|Drop)Function|SaveAsV1Table";

    private static final Pattern COMMANDS = Pattern.compile("org\\.apache\\.spark\\.sql\\.execution\\.(?:"
            + "(?:command|datasources)(?:\\.v2)?\\.(?:" + INSPECTS + "|" + CHANGES_THE_SESSION
            + ")(?:Command|Exec)?\\$?"
            + "|command\\.(?:" + CHANGES_THE_OVERLAY + ")Command)");

    private static final Set<String> DRIVER_ROWS =
            Set.of("LocalRelation", "OneRowRelation", "CommandResult", "CTERelationRef");

    private Harmless() {}

    static boolean toRun(Execution execution) {
        Object physical = execution.query().executedPlan();
        if (!execution.isCommand() || Reflect.is(physical, "SetVariableExec")) {
            return Operators.of(execution.query().commandExecuted()).stream().allMatch(Harmless::staysOnDriverRows);
        }
        Object command = physical instanceof ExecutedCommandExec wrapper ? wrapper.cmd() : physical;
        return COMMANDS.matcher(command.getClass().getName()).matches();
    }

    /** Jobs work out dates and read the answers of commands with such queries. */
    private static boolean staysOnDriverRows(LogicalPlan operator) {
        String name = Reflect.simpleName(operator.getClass());
        if (operator instanceof LeafNode) {
            return DRIVER_ROWS.contains(name);
        }
        boolean runsForeignCode = Reflect.is(operator, "ObjectConsumer")
                || Reflect.is(operator, "ObjectProducer")
                || name.equals("ScriptTransformation");
        return operator.getClass().getName().startsWith("org.apache.spark.sql.catalyst.")
                && !runsForeignCode
                && (!(operator instanceof Command) || name.equals("SetVariable"));
    }
}
