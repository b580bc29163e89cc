package dev.planunit.internal.spark.project;

import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.dryrun.DryRun;
import dev.planunit.internal.spark.project.SqlModel.DryResult;
import dev.planunit.internal.spark.project.SqlModel.Input;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.ddl.TableDeclarer;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/**
 * Plans each model where what it reads exists. A view is created anew, so that Spark plans through it. A table is declared
 * at the size of its query, which is worked out once: a chain of tables takes time in proportion to its length.
 */
public final class SqlProject {
    private final SparkSession spark;
    private final Supplier<DryRun> dryRuns;
    private final Map<SqlModel, Fact<List<Input>>> inputs = new HashMap<>();
    private final Set<SqlModel> readByOthers = new HashSet<>();

    /** Unknown with the reason for a model that cannot be planned. */
    private final Map<SqlModel, Fact<List<TableDefinition>>> tables = new HashMap<>();

    public SqlProject(SparkSession spark, List<SqlModel> models, Supplier<DryRun> dryRuns) {
        this.spark = spark;
        this.dryRuns = dryRuns;
        // Now, while the session holds only what the test has declared.
        models.forEach(model -> inputs.put(model, attempt(model::inputs)));
        models.forEach(model -> readByOthers.addAll(inputsOf(model)));
    }

    /** Works out what the check needs before it returns, since the models' tables are gone afterwards. */
    public synchronized <T> T check(SqlModel model, Function<List<Plan>, T> check) {
        upstreamFirst(model, tables::containsKey).forEach(this::size);
        Undo undo = new Undo();
        try {
            return check.apply(model.plans((own, statements) -> dryRun(model, own, statements, undo)));
        } finally {
            undo.run();
        }
    }

    /** False for a view that other models read: its query runs only as a part of theirs, under their filters. */
    public boolean runsByItself(SqlModel model) {
        return !model.isView() || !isReadByOthers(model);
    }

    public boolean isReadByOthers(SqlModel model) {
        return readByOthers.contains(model);
    }

    /** The models that it reads directly. */
    public List<SqlModel> inputsOf(SqlModel model) {
        return knownInputs(model).stream().map(Input::model).distinct().toList();
    }

    /** Whether all that it names is what it writes, as with {@code INSERT ... VALUES}. */
    public boolean readsNoTable(SqlModel model, List<Plan> plans) {
        return plans.stream().allMatch(plan -> plan.nodes(Scan.class).isEmpty())
                && model.tableNames().stream()
                        .allMatch(name -> plans.stream()
                                .flatMap(plan -> plan.nodes(Write.class).stream())
                                .anyMatch(write -> write.table().identity().matches(DdlWriter.name(name))));
    }

    /** All that it reads, each after its own inputs, without going past those that are done. */
    public List<SqlModel> upstreamFirst(SqlModel model, Predicate<SqlModel> isDone) {
        return inputsFirst(model, input -> !isDone.test(input.model()), true).stream()
                .map(Input::model)
                .distinct()
                .toList();
    }

    private List<Input> inputsFirst(SqlModel model, Predicate<Input> isWanted, boolean pastTables) {
        Set<Input> ordered = new LinkedHashSet<>();
        Deque<Input> path = new ArrayDeque<>(List.of(new Input(model, List.of())));
        Set<SqlModel> onPath = new HashSet<>(List.of(model));
        while (!path.isEmpty()) {
            SqlModel current = path.element().model();
            Optional<Input> next = pastTables || current == model || current.hasViews()
                    ? knownInputs(current).stream()
                            .filter(input -> !ordered.contains(input) && isWanted.test(input))
                            .findFirst()
                    : Optional.empty();
            if (next.isEmpty()) {
                onPath.remove(current);
                ordered.add(path.pop());
            } else if (onPath.add(next.get().model())) {
                path.push(next.get());
            } else {
                throw new IllegalArgumentException(
                        current.label() + " and " + next.get().model().label()
                                + " read each other, directly or through other models. Declare the table of one of them, with its size.");
            }
        }
        return List.copyOf(ordered).subList(0, ordered.size() - 1);
    }

    private List<Input> knownInputs(SqlModel model) {
        return Objects.requireNonNull(inputs.get(model)).optional().orElse(List.of());
    }

    private void size(SqlModel model) {
        Optional<Fact<List<TableDefinition>>> failed = inputsOf(model).stream()
                .map(tables::get)
                .filter(input -> !input.isKnown())
                .findFirst();
        Undo undo = new Undo();
        try {
            tables.put(
                    model,
                    failed.orElseGet(() ->
                            attempt(() -> model.tables((own, statements) -> dryRun(model, own, statements, undo)))));
        } finally {
            undo.run();
        }
    }

    private DryResult dryRun(SqlModel model, List<TableDefinition> own, Runnable statements, Undo undo) {
        Fact<List<Input>> direct = Objects.requireNonNull(inputs.get(model));
        if (!direct.isKnown()) {
            throw new IllegalArgumentException(direct.whyUnknown());
        }
        undo.run();
        List<Input> needed = inputsFirst(model, input -> true, false);
        for (SqlModel input : needed.stream().map(Input::model).distinct().toList()) {
            Fact<List<TableDefinition>> made = Objects.requireNonNull(tables.get(input));
            if (!made.isKnown()) {
                throw new IllegalArgumentException(
                        model.label() + " reads " + input.label() + ", which cannot be planned. " + made.whyUnknown());
            }
            made.value().forEach(table -> undo.add(TableDeclarer.declareForNow(spark, table)));
        }
        own.forEach(table -> undo.add(TableDeclarer.declareForNow(spark, table)));
        DryRun run = dryRuns.get();
        List<Plan> plans = run.run(() -> {
            needed.stream().filter(input -> input.model().hasViews()).forEach(SqlProject::createViews);
            statements.run();
        });
        return new DryResult(plans, run.tablesWritten());
    }

    private static void createViews(Input input) {
        try {
            input.model().createViews(input.name());
        } catch (Exception e) {
            throw new IllegalArgumentException(
                    Secrets.redactOutput(input.model().file() + " cannot be read as a view: " + e.getMessage()));
        }
    }

    private static <T> Fact<T> attempt(Supplier<T> work) {
        try {
            return Fact.of(work.get());
        } catch (Exception e) {
            return Fact.unknown(String.valueOf(e.getMessage()));
        }
    }
}
