package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.spark.job.Operators;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.ddl.TableDeclarer;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Shows the later steps of a job what a skipped command would have left: in the overlay, or as declared files. */
final class Outputs {
    private static final Pattern NOT_FOUND = Pattern.compile("(?i)not.found|does(n't| not).exist|is not a Delta table");

    private final CatalogOverlay overlay;

    private final SparkSession root;
    private final Undo undo;

    private final PretendedFiles files;
    /** What is declared at paths in place of what was not written. */
    private final Map<Path, TableDefinition> paths = new ConcurrentHashMap<>();
    /** The tables that the job has created and not yet filled, which are empty in production too. */
    private final Set<TableIdentifier> newTables = ConcurrentHashMap.newKeySet();

    private final Map<List<String>, TableDefinition> tables = new ConcurrentHashMap<>();

    private final Set<TableName> targets = ConcurrentHashMap.newKeySet();
    private final Set<TableProfile> ownProfiles = ConcurrentHashMap.newKeySet();
    /** The names of the targets that nothing stands in for. */
    private final Set<String> missing = ConcurrentHashMap.newKeySet();

    /** Why a target could not be declared anew. */
    private final Map<TableName, String> obstacles = new ConcurrentHashMap<>();

    Outputs(SparkSession root, CatalogOverlay overlay, JobLookups lookups, Undo undo) {
        files = new PretendedFiles(lookups::noteWhatWasCreated, this::moved);
        this.root = root;
        this.overlay = overlay;
        this.undo = undo;
    }

    boolean contains(Path path) {
        return paths.containsKey(path);
    }

    boolean hasWritten(Path path) {
        return files.isMadeByJob(path)
                || targets.stream()
                        .flatMap(target -> target.locations().stream())
                        .anyMatch(location -> PretendedFiles.isWithin(path, new Path(location)));
    }

    boolean hasWritten(String table) {
        return targets.stream().anyMatch(target -> target.matches(table));
    }

    PretendedFiles files() {
        return files;
    }

    boolean takeNewTable(String database, String table) {
        return newTables.removeIf(
                name -> name.table().equals(table) && name.database().get().equals(database));
    }

    void declare(SparkSession writer, TableDefinition table) {
        undo.add(TableDeclarer.declare(writer, table));
        if (!table.name.isEmpty()) {
            tables.put(table.name, table);
        }
    }

    List<TableDefinition> tables() {
        return List.copyOf(tables.values());
    }

    /** Declares a table in place of any that has its name. */
    void replace(SparkSession writer, TableDefinition table) {
        if (!table.name.isEmpty()) {
            undo.add(TargetTables.hide(writer, table.name));
        }
        if (table.name.isEmpty() && table.location != null) {
            Path path = Interception.qualify(writer, table.location);
            declare(writer, path, table);
            files.written(path);
        } else {
            declare(writer, table);
        }
        TargetTables.find(writer, table.name, Stream.ofNullable(table.location).toList())
                .ifPresent(target -> ownProfiles.add(target.layout().profile()));
    }

    /** Whether the layout is that of the job's own rows, and not one that the test has declared. */
    boolean hasDeclared(Layout layout) {
        return ownProfiles.contains(layout.profile());
    }

    /** A job that writes to a scratch folder and renames it reads the same rows under the new name. */
    private void moved(Path from, Path to) {
        TableDefinition output = paths.get(from);
        if (output != null) {
            paths.remove(from);
            output.location = to.toString();
            declare(root, to, output);
            files.written(to);
        }
    }

    synchronized void declare(SparkSession writer, Path path, TableDefinition output) {
        paths.put(path, output);
        declare(writer, output);
        if (writer != root) {
            // Otherwise the dry run's session would infer a CSV file's schema without the options of the read.
            declare(root, output);
        }
    }

    /** Works out what a query reads of the job's own tables now, since they end with the dry run. */
    void settle(Execution execution) {
        if (!targets.isEmpty()) {
            execution.plans().stream()
                    .flatMap(plan -> plan.nodes(ScanNode.class).stream())
                    .filter(scan -> targets.stream()
                            .anyMatch(table ->
                                    table.matches(scan.table().identity().label())))
                    .flatMap(scan -> Stream.of(
                            scan.selection(),
                            scan.selected(),
                            scan.keptShares(),
                            scan.table().volume()))
                    .forEach(Fact::isKnown);
        }
    }

    /** A message if the query reads a declared table that lacks what the job has written to it. */
    Optional<String> staleRead(Execution execution) {
        return obstacles.entrySet().stream()
                .filter(target -> execution.plans().stream()
                        .flatMap(plan -> plan.scans(target.getKey().label()).stream())
                        .anyMatch(scan -> scan.table().sizeDeclared()))
                .map(target -> "The dry run stopped because the job reads "
                        + target.getKey().label() + " after writing it, and its new size could not be declared. "
                        + target.getValue())
                .findFirst();
    }

    void pretend(Execution execution) {
        if (!execution.isCommand()) {
            return;
        }
        SparkSession session = execution.session();
        boolean shown = changeCatalog(session, execution.query().executedPlan());
        List<FileOutput> written = new ArrayList<>();
        for (LogicalPlan operator : Operators.of(execution.query().commandExecuted())) {
            if (operator instanceof CreateDataSourceTableCommand create) {
                // The command itself would object to the files of a table that was dropped only in the overlay.
                if (create.table().schema().isEmpty()) {
                    StatementView.RUN.of(create, session);
                } else {
                    session.sessionState().catalog().createTable(create.table(), create.ignoreIfExists(), false);
                }
                if (!create.ignoreIfExists()
                        && create.table().storage().locationUri().isEmpty()) {
                    newTables.add(session.sessionState()
                            .catalog()
                            .qualifyIdentifier(create.table().identifier()));
                }
            }
            FileOutput.of(operator).ifPresent(written::add);
        }
        FormatOutput tables = new FormatOutput(session, execution.query().analyzed(), this);
        List<Plan> plans = execution.plans();
        if (plans.isEmpty()) {
            attempt(null, tables::declareEmpty);
        }
        for (Plan plan : plans) {
            List<Write> writes = plan.nodes(Write.class);
            for (int i = 0; i < writes.size(); i++) {
                Write write = writes.get(i);
                targets.add(write.table().identity());
                FileOutput output = i < written.size() ? written.get(i) : null;
                shown |= attempt(
                        write.table().identity(),
                        () -> output == null
                                ? tables.declare(plan, write)
                                : output.declare(
                                        session, new QueryOutput(session, plan, write, output.query()), overlay, this));
            }
        }
        if (!shown) {
            execution.plans().stream()
                    .flatMap(plan -> plan.nodes(Write.class).stream())
                    .forEach(write -> missing.add(write.table().name().replaceFirst(".*[./]", "")));
        }
    }

    /** What cannot be declared stops only a job that goes on to read it. */
    private boolean attempt(@Nullable TableName target, BooleanSupplier declaration) {
        try {
            return declaration.getAsBoolean();
        } catch (IllegalArgumentException e) {
            if (target != null) {
                obstacles.put(target, String.valueOf(e.getMessage()));
            }
            return false;
        }
    }

    /** These commands call a catalog plugin, which may do anything, so the overlay is changed directly instead. */
    private boolean changeCatalog(SparkSession session, Object command) {
        String kind = Reflect.simpleName(command.getClass());
        if (kind.matches("(Create|Replace|AtomicReplace)TableExec")) {
            missing.add(StatementView.TABLE.of(command).name());
        }
        if (kind.equals("DropTableExec")
                && !StatementView.CATALOG.of(command).name().equals("spark_catalog")) {
            Identifier dropped = StatementView.TABLE.of(command);
            List<String> name = new ArrayList<>(List.of(dropped.namespace()));
            name.add(0, StatementView.CATALOG.of(command).name());
            name.add(dropped.name());
            undo.add(TargetTables.hide(session, name));
        }
        if (!kind.matches("(DropTable|CreateNamespace|DropNamespace)Exec")
                || !StatementView.CATALOG.of(command).name().equals("spark_catalog")) {
            return false;
        }
        SessionCatalog catalog = session.sessionState().catalog();
        if (kind.equals("DropTableExec")) {
            Identifier name = StatementView.TABLE.of(command);
            TableIdentifier table = new TableIdentifier(name.name(), Option.apply(String.join(".", name.namespace())));
            if (catalog.tableExists(table)) {
                catalog.dropTable(table, true, false);
            }
            return true;
        }
        List<String> namespace = StatementView.NAMESPACE.of(command);
        String database = String.join(".", namespace);
        if (kind.equals("DropNamespaceExec")) {
            catalog.dropDatabase(database, true, true);
        } else {
            TableNames.ensureDatabase(catalog, database);
        }
        return true;
    }

    /** Throws a clearer error if the job failed only because it read what the dry run could not stand in for. */
    void explain(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (!(failure instanceof SparkThrowable || failure instanceof SQLException)
                || !NOT_FOUND.matcher(message).find()) {
            return;
        }
        for (String name : missing) {
            if (Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                    .matcher(message)
                    .find()) {
                throw new IllegalStateException(
                        "The job uses " + name + ", which an earlier step would have created, and for which a dry run"
                                + " cannot stand in. Create " + name + " before the dry run, or run the job on small"
                                + " real tables with Plans.capture."
                                + obstacles.values().stream()
                                        .map(why -> " " + why)
                                        .collect(Collectors.joining()),
                        failure);
            }
        }
    }
}
