package dev.planunit.internal.spark.project;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.spark.project.SqlModel.DryResult;
import dev.planunit.internal.spark.read.Executions;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.sql.DdlStatement;
import dev.planunit.internal.sql.DdlStatement.Kind;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.sql.SqlScript;
import dev.planunit.internal.sql.SqlScript.Statement;
import dev.planunit.internal.sql.SqlVariables;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Input;
import dev.planunit.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A file of SQL statements. Other files see the tables and views that it makes, and a lone query under the file's name. */
final class FileModel extends SqlModel {
    private static final Pattern QUERY = Pattern.compile("(?is)(?:\\(|(?:SELECT|WITH|FROM|VALUES|TABLE)\\b).*");
    private static final Pattern WRITE = Pattern.compile(
            "(?i)\\b(?:INSERT\\s+(?:INTO|OVERWRITE)(?:\\s+TABLE)?|MERGE\\s+INTO)\\s+(" + SqlScript.NAME + ")");
    private static final Pattern PATH = Pattern.compile("(?i)`[^`]*/[^`]*`|\\bIDENTIFIER\\b");

    private final SparkSession spark;
    private final FileProject project;
    private final Map<String, Object> parameters = new HashMap<>();
    private final List<DdlStatement> statements = new ArrayList<>();

    /** It fails the file's own test, and not the whole folder. */
    private @Nullable RuntimeException unreadable;

    FileModel(SparkSession spark, FileProject project, Path file, List<String> path, Map<String, Object> given) {
        super(file, path);
        this.spark = spark;
        this.project = project;
        SqlVariables variables =
                new SqlVariables(given, name -> spark.sessionState().conf().getConfString(name, null));
        try {
            for (Statement statement : SqlScript.split(TextFiles.read(file))) {
                try {
                    variables.fill(statement).map(DdlStatement::of).ifPresent(statements::add);
                } catch (BadDeclaration e) {
                    throw Statements.failure(file, statement, e);
                }
            }
        } catch (RuntimeException e) {
            unreadable = e;
        }
        parameters.putAll(variables.parameters());
    }

    /** The names of what it creates or fills, or its own name if it is one query. */
    List<List<String>> outputs() {
        if (isView()) {
            return List.of(List.of(file().getFileName().toString().replaceFirst("\\.\\w+$", "")));
        }
        List<List<String>> names = new ArrayList<>();
        for (DdlStatement ddl : statements) {
            if (ddl.kind() == Kind.VIEW || ddl.kind() == Kind.COPY) {
                names.add(ddl.name());
            }
            WRITE.matcher(ddl.statement().syntax())
                    .results()
                    .forEach(write ->
                            names.add(SqlScript.parts(ddl.statement().code().substring(write.start(1), write.end(1)))));
        }
        return names;
    }

    @Override
    boolean isView() {
        return statements.size() == 1
                && QUERY.matcher(statements.get(0).statement().code()).matches()
                && !WRITE.matcher(statements.get(0).statement().syntax()).find();
    }

    @Override
    String source() {
        return TextFiles.read(file());
    }

    @Override
    List<List<String>> tableNames() {
        return Statements.tableNames(
                spark, statements.stream().map(DdlStatement::statement).toList());
    }

    @Override
    List<Input> inputs() {
        // Most files name no other, which spares parsing them twice.
        if (statements.stream().noneMatch(ddl -> project.mayName(ddl.statement().code(), this))) {
            return List.of();
        }
        return tableNames().stream()
                .flatMap(name -> project.maker(name, this).map(maker -> new Input(maker, name)).stream())
                .toList();
    }

    @Override
    List<Plan> plans(Planner planner) {
        List<Plan> plans =
                planAlone().map(List::of).orElseGet(() -> run(planner).plans());
        if (plans.isEmpty()) {
            throw new IllegalArgumentException(
                    file() + " holds no query, write or permanent view, so there is nothing to check."
                            + " If that is right, leave it out with excluding(\"" + label() + "\").");
        }
        return plans;
    }

    /** A query on the test's tables needs no dry run, which costs a tenth of planning it. A path in it would be visited. */
    private Optional<Plan> planAlone() {
        if (!isView()
                || unreadable != null
                || !inputs().isEmpty()
                || PATH.matcher(statements.get(0).statement().code()).find()) {
            return Optional.empty();
        }
        try {
            return Optional.of(PlanReader.read(
                    Executions.ofSql(spark, statements.get(0).statement().text()), Run.NEVER));
        } catch (Exception needsTheDryRun) {
            // It has markers or absent functions, or a fault that the dry run reports with its line.
            return Optional.empty();
        }
    }

    @Override
    List<TableDefinition> tables(Planner planner) {
        return run(planner).tables();
    }

    private DryResult run(Planner planner) {
        if (unreadable != null) {
            throw unreadable;
        }
        return planner.dryRun(List.of(), () -> statements.forEach(this::run));
    }

    private void run(DdlStatement ddl) {
        if (ddl.kind() == Kind.VIEW || ddl.kind() == Kind.COPY || ddl.kind() == Kind.TABLE) {
            // Production has the database, though no declared table may be in it.
            TableNames.ensureDatabaseOf(spark, ddl.name());
        }
        boolean isThere = ddl.kind() == Kind.TABLE
                && ddl.statement().syntax().matches("(?is)CREATE\\s+(EXTERNAL\\s+)?TABLE\\s+IF\\s+NOT\\s+EXISTS\\b.*")
                && spark.catalog().tableExists(DdlWriter.name(ddl.name()));
        if (!isThere && ddl.kind() != Kind.WITHOUT_EFFECT) {
            Statements.run(spark, file(), ddl.statement(), parameters);
        }
    }

    @Override
    boolean hasViews() {
        return isView() || statements.stream().anyMatch(ddl -> ddl.kind() == Kind.VIEW);
    }

    @Override
    void createViews(List<String> name) {
        if (isView()) {
            Statements.createView(
                    spark, name, Statements.withLiterals(statements.get(0).statement(), parameters));
            return;
        }
        List<String> namespace = TableNames.currentNamespace(spark);
        for (DdlStatement ddl : statements) {
            if (ddl.kind() == Kind.USE || ddl.kind() == Kind.USE_CATALOG) {
                spark.sql(ddl.statement().text());
            } else if (ddl.kind() == Kind.DATABASE) {
                spark.sql("CREATE NAMESPACE IF NOT EXISTS " + DdlWriter.name(ddl.name()));
            } else if (ddl.kind() == Kind.VIEW) {
                TableNames.ensureDatabaseOf(spark, ddl.name());
                if (!spark.catalog().tableExists(DdlWriter.name(ddl.name()))) {
                    spark.sql(ddl.statement().text());
                }
            }
        }
        spark.sql("USE " + DdlWriter.name(namespace));
    }
}
