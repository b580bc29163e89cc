package dev.planunit.internal.spark.project;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.spark.dryrun.QueryOutput;
import dev.planunit.internal.spark.dryrun.WrittenTable;
import dev.planunit.internal.spark.read.Executions;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.ddl.TableDeclarer;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.sql.SqlScript;
import dev.planunit.internal.sql.SqlScript.Statement;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Input;
import dev.planunit.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A model, seed or snapshot of a dbt project, planned as dbt's adapters for Spark and Databricks run it. */
final class DbtModel extends SqlModel {
    private static final String SNAPSHOT_COLUMNS =
            "dbt_scd_id STRING, dbt_updated_at TIMESTAMP, dbt_valid_from TIMESTAMP, dbt_valid_to TIMESTAMP";

    private final SparkSession spark;
    private final DbtProject project;
    private final DbtNode node;
    private final String query;

    /** Whether the test has declared its table, at a size that says more than an estimate. */
    private final boolean isDeclared;

    private @Nullable TableDefinition table;

    DbtModel(SparkSession spark, DbtProject project, DbtNode node, Path file, List<String> path) {
        super(file, path);
        this.spark = spark;
        this.project = project;
        this.node = node;
        query = TextFiles.normalize(node.text("compiled_code"));
        isDeclared = !isView() && TableDeclarer.existsWithSize(spark, node.relation());
    }

    @Override
    public boolean hasPlans() {
        return !is("seed") && !node.text("language").equals("python");
    }

    @Override
    boolean isView() {
        return is("view") || is("ephemeral");
    }

    private boolean is(String materialization) {
        return node.materialization().equals(materialization);
    }

    @Override
    String source() {
        return TextFiles.normalize(node.text("raw_code"));
    }

    @Override
    List<List<String>> tableNames() {
        return Statements.tableNames(spark, SqlScript.split(query));
    }

    @Override
    List<Input> inputs() {
        return node.dependencies().stream()
                .distinct()
                .flatMap(input -> project.model(input).stream())
                .filter(input -> !input.isDeclared)
                .map(input -> new Input(input, input.node.relation()))
                .toList();
    }

    @Override
    List<Plan> plans(Planner planner) {
        Statement select = statement(query);
        if (!is("incremental")) {
            return planner.dryRun(List.of(), () -> run(select)).plans();
        } else if (new IncrementalPart(node).isLeftOut()) {
            throw new IllegalArgumentException(
                    file() + " was compiled without its is_incremental() part, so this is not the query of a"
                            + " daily run. Run dbt compile against a target in which the model's table exists.");
        }
        IncrementalStatements statements = new IncrementalStatements(node, project.isForDatabricks());
        return planner.dryRun(isDeclared ? List.of() : tables(planner), () -> {
                    String source = "CREATE TEMPORARY VIEW " + statements.source() + " AS ";
                    run(new Statement(source + select.text(), source + select.code(), select.line()));
                    statements
                            .into(List.of(
                                    spark.table(DdlWriter.name(node.relation())).columns()))
                            .forEach(sql -> Statements.run(
                                    spark, "the statement that dbt makes of " + file(), statement(sql), Map.of()));
                })
                .plans();
    }

    private void run(Statement statement) {
        applySettings();
        Statements.run(spark, origin(), statement, Map.of());
    }

    /** Hooks that do more than that are not a part of the model's query. */
    private void applySettings() {
        Stream.concat(node.settings("pre-hook").stream(), node.settings("sql_header").stream())
                .flatMap(hook -> SqlScript.split(hook).stream())
                .filter(hook -> hook.code().matches("(?is)SET\\s[^{]*"))
                .forEach(hook -> spark.sql(hook.text()));
    }

    private String origin() {
        return file() + " as compiled";
    }

    private Statement statement(String sql) {
        List<Statement> statements = SqlScript.split(sql);
        if (statements.size() != 1) {
            throw new IllegalArgumentException(
                    statements.isEmpty()
                            ? "The manifest has no compiled_code for " + file()
                                    + ". Write it with dbt compile, for all models."
                            : origin() + " holds more than one statement");
        }
        return statements.get(0);
    }

    @Override
    List<TableDefinition> tables(Planner planner) {
        if (isView()) {
            return List.of();
        } else if (table == null) {
            table = is("seed") ? seed() : sizedByItsQuery(planner);
        }
        return List.of(table);
    }

    private TableDefinition sizedByItsQuery(Planner planner) {
        Optional<String> whole = !hasPlans()
                ? Optional.empty()
                : is("incremental") ? new IncrementalPart(node).fullQuery() : Optional.of(query);
        Statement select = statement(whole.orElseThrow(
                () -> new IllegalArgumentException("The size of " + TableIdentity.label(node.relation())
                        + " does not follow from " + file() + ": declare that table, like a source.")));
        TableDefinition sized = definition();
        planner.dryRun(List.of(), () -> {
            applySettings();
            QueryExecution execution;
            try {
                execution = Executions.ofSql(spark, select.text());
            } catch (Exception e) {
                throw Statements.failure(origin(), select, e);
            }
            sized.schema = new StructType(Stream.of(
                            execution.analyzed().schema(),
                            is("snapshot") ? StructType.fromDDL(SNAPSHOT_COLUMNS) : new StructType())
                    .flatMap(columns -> Arrays.stream(columns.fields()))
                    .map(column -> DataTypes.createStructField(column.name(), column.dataType(), true))
                    .toArray(StructField[]::new));
            Plan plan = PlanReader.read(execution, Run.NEVER);
            new WrittenTable(sized, new QueryOutput(spark, plan, execution.analyzed())).sized();
        });
        // The files can divide only a range that the estimate knows.
        sized.clusterColumns =
                sized.clusterColumns.stream().filter(sized::hasWrittenRange).toList();
        return sized;
    }

    private TableDefinition seed() {
        TableDefinition seed = definition();
        try {
            seed.properties.put(Sizing.SIZE, Long.toString(Files.size(file())));
        } catch (IOException e) {
            throw TextFiles.failure("read", file(), e);
        }
        Map<String, String> types = node.settingMap("column_types");
        for (StructField column : spark.read()
                .options(Map.of(
                        "header",
                        "true",
                        "inferSchema",
                        "true",
                        "sep",
                        node.setting("delimiter").orElse(",")))
                .csv(new org.apache.hadoop.fs.Path(file().toAbsolutePath().toUri()).toString())
                .schema()
                .fields()) {
            seed.schema = types.containsKey(column.name())
                    ? seed.schema.add(column.name(), types.get(column.name()))
                    : seed.schema.add(column);
        }
        return seed;
    }

    private TableDefinition definition() {
        TableDefinition definition = new TableDefinition();
        definition.name = node.relation();
        definition.provider = node.setting("file_format")
                .orElse(project.isForDatabricks() ? TableFormat.DELTA.provider() : definition.provider);
        definition.ifExists = TableDefinition.IfExists.REPLACE;
        definition.partitionColumns.addAll(node.settings("partition_by"));
        definition.clusterColumns = node.settings("liquid_clustered_by");
        definition.bucketColumns = node.setting("buckets").isPresent() ? node.settings("clustered_by") : List.of();
        definition.buckets = node.setting("buckets").map(Integer::parseInt).orElse(0);
        definition.properties.putAll(node.settingMap("tblproperties"));
        definition.properties.keySet().removeIf(Sizing::isOurs);
        return definition;
    }

    @Override
    void createViews(List<String> name) {
        // dbt has copied an ephemeral model into the queries that read it.
        if (is("view")) {
            Statements.createView(spark, name, statement(query).code());
        }
    }
}
