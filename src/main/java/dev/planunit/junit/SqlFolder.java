package dev.planunit.junit;

import dev.planunit.internal.baseline.RuleCheck;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.record.RunRecords;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.snapshot.SnapshotFailure;
import dev.planunit.internal.snapshot.Snapshots;
import dev.planunit.internal.spark.dryrun.DryRun;
import dev.planunit.internal.spark.dryrun.DryRunSettings;
import dev.planunit.internal.spark.project.DbtProject;
import dev.planunit.internal.spark.project.FileProject;
import dev.planunit.internal.spark.project.SqlModel;
import dev.planunit.internal.spark.project.SqlProject;
import dev.planunit.internal.text.Words;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.RuleSet;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;

/**
 * Turns a folder of SQL files, or a dbt project, into one test for each model, which holds it to rules and to a snapshot.
 * Each is a dry run, so no statement changes data. A model sees the tables and views that others make. Instances are
 * immutable.
 *
 * <pre>{@code
 * @TestFactory
 * List<DynamicNode> models(SparkSession spark) {
 *     return SqlFolder.at(Path.of("models")).withParameter("day", "2025-03-03").tests(spark);
 * }
 * }</pre>
 */
public final class SqlFolder {
    /** The pattern of a parameter that all files get. */
    private static final String ALL = "**";

    private record Parameter(String files, String name, Object value) {}

    private final Path source;
    private final boolean isDbt;
    private final RuleSet rules;
    private final Snapshots.Mode mode;
    private final List<Parameter> parameters;
    private final List<String> excluded;
    private final Map<String, String> functions;

    private SqlFolder(
            Path source,
            boolean isDbt,
            RuleSet rules,
            Snapshots.Mode mode,
            List<Parameter> parameters,
            List<String> excluded,
            Map<String, String> functions) {
        this.source = Objects.requireNonNull(source, "The path must not be null");
        this.isDbt = isDbt;
        this.rules = Objects.requireNonNull(rules, "The rules must not be null");
        this.mode = mode;
        this.parameters = parameters;
        this.excluded = excluded;
        this.functions = functions;
    }

    /** The {@code .sql} and {@code .hql} files in this folder and below it, held to {@link PlanRules#recommended()}. */
    public static SqlFolder at(Path folder) {
        return new SqlFolder(
                folder, false, PlanRules.recommended(), Snapshots.Mode.NO_WORSE, List.of(), List.of(), Map.of());
    }

    /** The models in the {@code target/manifest.json} that {@code dbt compile} writes. Only sources need declaring. */
    public static SqlFolder ofDbt(Path manifest) {
        return new SqlFolder(
                manifest, true, PlanRules.recommended(), Snapshots.Mode.NO_WORSE, List.of(), List.of(), Map.of());
    }

    /** Holds the files to these rules instead. */
    public SqlFolder withRules(RuleSet others) {
        return new SqlFolder(source, isDbt, others, mode, parameters, excluded, functions);
    }

    /** Lets a plan differ from its snapshot as long as it is no worse. This is the default. */
    public SqlFolder failingOnlyWhenWorse() {
        return new SqlFolder(source, isDbt, rules, Snapshots.Mode.NO_WORSE, parameters, excluded, functions);
    }

    /** Fails a model whose plan differs from its snapshot in any way, also for the better. */
    public SqlFolder failingOnAnyChange() {
        return new SqlFolder(source, isDbt, rules, Snapshots.Mode.EXACT, parameters, excluded, functions);
    }

    /** The value of the marker <code>:name</code>, and the text of the variable <code>${name}</code>. */
    public SqlFolder withParameter(String name, Object value) {
        return withParameterFor(ALL, name, value);
    }

    /**
     * A parameter for some files, where it takes the place of one for all.
     *
     * @param files a file or folder within this one, or a glob such as {@code "marts/daily_*.sql"}
     */
    public SqlFolder withParameterFor(String files, String name, Object value) {
        if (isDbt) {
            throw new IllegalStateException(
                    "A dbt project gets its parameters when it is compiled: dbt compile --vars");
        }
        Parameter added = new Parameter(
                Words.requireText(files, "pattern of files"),
                Words.requireText(name, "parameter name"),
                Objects.requireNonNull(value, "The value must not be null"));
        return new SqlFolder(
                source,
                isDbt,
                rules,
                mode,
                Stream.concat(parameters.stream(), Stream.of(added)).toList(),
                excluded,
                functions);
    }

    /**
     * Makes no tests of some files. Other models still see what those make.
     *
     * @param files a file or folder within this one, or a glob such as {@code "**.hql"}
     */
    public SqlFolder excluding(String files) {
        return new SqlFolder(
                source,
                isDbt,
                rules,
                mode,
                parameters,
                Stream.concat(excluded.stream(), Stream.of(Words.requireText(files, "pattern of files")))
                        .toList(),
                functions);
    }

    /** Stands in for a UDF that exists only in production, and returns a SQL type such as {@code STRING}. */
    public SqlFolder withFunction(String name, String returnType) {
        Map<String, String> more = new HashMap<>(functions);
        more.put(Words.requireText(name, "function name"), Words.requireText(returnType, "return type"));
        return new SqlFolder(source, isDbt, rules, mode, parameters, excluded, more);
    }

    /** A test for each file and a container for each subfolder, in the order of their names. */
    public List<DynamicNode> tests(SparkSession spark) {
        CurrentTest factory = CurrentTest.bound()
                .orElseThrow(() -> new IllegalStateException(
                        "SqlFolder needs @SparkPlanTest on the class, to name its snapshots"));
        List<SqlModel> models =
                isDbt ? DbtProject.read(spark, source) : FileProject.read(spark, source, this::parametersOf);
        Stream.concat(excluded.stream(), parameters.stream().map(Parameter::files))
                .filter(files -> models.stream().noneMatch(model -> matches(files, model.path())))
                .forEach(files -> {
                    throw new IllegalArgumentException("No file of " + source + " matches " + files
                            + ". They have paths such as " + models.get(0).label());
                });
        List<SqlModel> tested = models.stream()
                .filter(model -> model.hasPlans() && excluded.stream().noneMatch(files -> matches(files, model.path())))
                .toList();
        if (tested.isEmpty()) {
            throw new IllegalArgumentException("All files of " + source + " are excluded");
        }
        RunRecords.ofRun(factory.settings().outputDir())
                .factoryListed(
                        factory,
                        tested.stream().map(model -> testName(factory, model)).toList());
        SqlProject project = new SqlProject(
                spark,
                models,
                () -> new DryRun(spark, new DryRunSettings(List.of(), List.of(), functions, Set.of(), 0)));
        UpstreamEdits edits = new UpstreamEdits(project, factory);
        return nodes(tested, 0, model -> check(project, edits, model));
    }

    static String testName(CurrentTest factory, SqlModel model) {
        return factory.testName() + "[" + String.join("][", model.path()) + "]";
    }

    private static List<DynamicNode> nodes(List<SqlModel> models, int depth, Consumer<SqlModel> check) {
        List<DynamicNode> nodes = new ArrayList<>();
        models.stream()
                .collect(Collectors.groupingBy(model -> model.path().get(depth), TreeMap::new, Collectors.toList()))
                .forEach((name, inside) -> {
                    SqlModel first = inside.get(0);
                    nodes.add(
                            first.path().size() == depth + 1
                                    ? DynamicTest.dynamicTest(name, first.file().toUri(), () -> check.accept(first))
                                    : DynamicContainer.dynamicContainer(name, nodes(inside, depth + 1, check)));
                });
        return nodes;
    }

    private Map<String, Object> parametersOf(List<String> path) {
        Map<String, Object> values = new HashMap<>();
        parameters.stream()
                .sorted(Comparator.comparing(parameter -> !parameter.files.equals(ALL)))
                .filter(parameter -> matches(parameter.files, path))
                .forEach(parameter -> values.put(parameter.name, parameter.value));
        return values;
    }

    private static boolean matches(String glob, List<String> path) {
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob.replaceFirst("/$", ""));
        return IntStream.rangeClosed(1, path.size())
                .anyMatch(depth -> matcher.matches(Path.of(String.join("/", path.subList(0, depth)))));
    }

    private void check(SqlProject project, UpstreamEdits edits, SqlModel model) {
        record Findings(Optional<String> violations, Optional<SnapshotFailure> changed) {}
        // Both, so that an update writes the snapshot and the report has the findings whichever fails.
        Findings found = project.check(
                model,
                plans -> new Findings(
                        !project.runsByItself(model)
                                ? Optional.empty()
                                : project.readsNoTable(model, plans)
                                        ? RuleCheck.runOnObserved(CurrentTest.get(), plans, rules)
                                        : RuleCheck.run(CurrentTest.get(), plans, rules),
                        Snapshots.checkOutline(JobOutline.of(plans) + edits.mark(model), plans, null, mode)));
        if (found.violations.isEmpty() && found.changed.isEmpty()) {
            return;
        }
        String message = Stream.of(edits.of(model), found.violations, found.changed.map(SnapshotFailure::message))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("\n\n", model.file() + "\n\n", ""));
        throw found.changed
                .map(changed -> new AssertionFailedError(message, changed.expected(), changed.actual()))
                .orElseGet(() -> new AssertionFailedError(message));
    }
}
