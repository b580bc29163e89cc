package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.session.ActiveSession;
import dev.planunit.internal.spark.session.StandInCatalogs;
import dev.planunit.internal.spark.session.StandInParser;
import dev.planunit.internal.spark.table.PendingTable;
import dev.planunit.internal.spark.table.ReplacedTables;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableDefinition.IfExists;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.internal.spark.table.files.LocalPaths;
import dev.planunit.internal.spark.table.iceberg.IcebergCatalogs;
import dev.planunit.internal.sql.DdlStatement.Kind;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.TextFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Goes through DDL files: declares the tables that have a size, wherever that is written, and runs the rest. */
public final class DdlLoader {
    private static final Pattern SETTING = Pattern.compile("(?i)SET\\s+(?!spark\\.sql\\.catalog\\.)([\\w.:-]+)\\s*=");
    private static final Pattern CREATE_OR_DROP = Pattern.compile("(?i)(?:CREATE|DROP)\\b");
    private static final Pattern EXTENSION = Pattern.compile("(?i).*\\.(sql|hql|ddl)");

    private final SparkSession spark;
    private final boolean isFolder;
    private final List<PendingTable> added = new ArrayList<>();
    private final List<DdlStep> waitingViews = new ArrayList<>();

    /** By the key of their table. Those that a declaration has taken in are not run. */
    private final Map<String, List<DdlStep>> amendments = new HashMap<>();

    private final Set<String> created = new HashSet<>();
    private final Set<String> realTables = new HashSet<>();

    private DdlLoader(SparkSession spark, boolean isFolder) {
        this.spark = spark;
        this.isFolder = isFolder;
    }

    /** If a statement fails, the tables that the earlier ones declared are taken out again. */
    public static void load(SparkSession spark, String script, String origin, Map<String, Object> parameters) {
        new DdlLoader(spark, false).load(Map.of(origin, script), origin, parameters);
    }

    /** The files in it and below it, as one load. */
    public static void loadFolder(SparkSession spark, java.nio.file.Path folder, Map<String, Object> parameters) {
        Map<String, String> scripts = new LinkedHashMap<>();
        TextFiles.below(folder, EXTENSION).forEach(file -> scripts.put(file.toString(), TextFiles.read(file)));
        new DdlLoader(spark, true).load(scripts, folder.toString(), parameters);
    }

    /** Declares a table as the statements of an earlier load did, if there were any. */
    public static void declareAgain(SparkSession spark, String label) {
        try (ActiveSession unused = new ActiveSession(spark, false)) {
            LoadedTables.source(spark, label).ifPresent(source -> new DdlLoader(spark, true).declare(source, true));
        }
    }

    private void load(Map<String, String> scripts, String origin, Map<String, Object> parameters) {
        // Spark's parser and catalog take their settings from the thread's session.
        try (ActiveSession unused = new ActiveSession(spark, false)) {
            DdlReader reader = new DdlReader(spark, parameters);
            List<List<DdlStep>> files = scripts.entrySet().stream()
                    .map(script -> reader.read(script.getValue(), script.getKey()))
                    .toList();
            List<DdlStep> steps = files.stream().flatMap(List::stream).toList();
            if (steps.isEmpty()) {
                throw new IllegalArgumentException(
                        origin + " holds no statement" + (isFolder ? " in a .sql, .hql or .ddl file" : ""));
            }
            for (DdlStep step : steps) {
                if (step.kind() == Kind.TABLE) {
                    created.add(step.key());
                } else if (step.kind() == Kind.AMENDMENT) {
                    amendments
                            .computeIfAbsent(step.key(), key -> new ArrayList<>())
                            .add(step);
                }
            }
            files.forEach(this::loadFile);
            createWaitingViews();
        } catch (RuntimeException e) {
            added.forEach(PendingTable::remove);
            throw e;
        }
    }

    /** In a folder, a file's USE and SET are its own: they must not change the plans of all tests. */
    private void loadFile(List<DdlStep> steps) {
        List<String> namespace = TableNames.currentNamespace(spark);
        Undo undo = new Undo();
        if (isFolder) {
            undo.add(() -> use(namespace));
        }
        try {
            for (DdlStep step : steps) {
                Matcher setting = SETTING.matcher(step.statement().code());
                if (isFolder && setting.lookingAt()) {
                    String key = setting.group(1);
                    SQLConf conf = spark.sessionState().conf();
                    String before = conf.contains(key) ? conf.getConfString(key) : null;
                    undo.add(before == null ? () -> conf.unsetConf(key) : () -> conf.setConfString(key, before));
                }
                try {
                    apply(step);
                } catch (Exception e) {
                    fail(step, e);
                }
            }
        } finally {
            undo.run();
        }
    }

    /** Of a folder's tables, views and functions a test needs only some, and a query that needs this one will say so. */
    private void fail(DdlStep step, Exception cause) {
        boolean isSized = new TableSource(step, amendments.getOrDefault(step.key(), List.of())).isSized();
        if (!isFolder
                || isSized
                || !CREATE_OR_DROP.matcher(step.statement().code()).lookingAt()) {
            throw step.failure(cause);
        }
        System.err.println("PlanUnit: left out " + step.failure(cause).getMessage());
    }

    private void apply(DdlStep step) {
        switch (step.kind()) {
            case WITHOUT_EFFECT -> {}
            case CATALOG, DATABASE -> createDatabase(step);
            case USE, USE_CATALOG -> use(step.name());
            case TABLE -> createTable(new TableSource(step, amendments.getOrDefault(step.key(), List.of())));
            case AMENDMENT -> amend(step);
            case UPKEEP -> {
                if (realTables.contains(step.key()) || !(created.contains(step.key()) || isDeclared(step))) {
                    run(step);
                }
            }
            case VIEW -> {
                if (createView(step).isPresent()) {
                    waitingViews.add(step);
                }
            }
            case COPY -> {
                if (isFolder) {
                    throw new BadDeclaration("it would make a real table with none of production's rows: declare "
                            + step.label() + " with its columns");
                }
                IcebergCatalogs.prepareForRealTable(
                        spark, step.name(), step.statement().syntax());
                TableNames.ensureDatabaseOf(spark, step.name());
                run(step);
            }
            case ALTERATION -> {
                run(step);
                LoadedTables.forget(spark, step.label());
            }
            case OTHER -> run(step);
        }
    }

    /** Its location is passed over: the catalog would create the directory there, and delete it with the database. */
    private void createDatabase(DdlStep step) {
        if (TableNames.isInSessionCatalog(spark, tableIn(step.name()))
                && step.name().size() == 2) {
            TableNames.ensureDatabaseOf(spark, tableIn(step.name()));
        } else if (step.kind() == Kind.DATABASE) {
            spark.sql(
                    hasRemoteLocation(step)
                            ? "CREATE NAMESPACE IF NOT EXISTS " + DdlWriter.name(step.name())
                            : step.statement().text());
        }
    }

    private void use(List<String> namespace) {
        if (namespace.size() == 2) {
            TableNames.ensureDatabaseOf(spark, tableIn(namespace));
        }
        if (!namespace.equals(TableNames.currentNamespace(spark)) || isRealNow(namespace)) {
            spark.sql("USE " + DdlWriter.name(namespace));
        }
    }

    /** An Iceberg table has made a real catalog of one that was stood in for. */
    private boolean isRealNow(List<String> namespace) {
        StandInCatalogs catalogs = new StandInCatalogs(spark);
        return catalogs.current().isPresent() && catalogs.isReal(namespace.get(0));
    }

    private static List<String> tableIn(List<String> namespace) {
        return Stream.concat(namespace.stream(), Stream.of("table")).toList();
    }

    private void createTable(TableSource source) {
        DdlStep create = source.create();
        if (source.isSized() || isFolder || !canBeReal(source)) {
            declare(source, false);
            use(create.namespace());
        } else {
            IcebergCatalogs.prepareForRealTable(
                    spark, create.name(), create.statement().syntax());
            TableNames.ensureDatabaseOf(spark, create.name());
            run(create);
            realTables.add(create.key());
            LoadedTables.remember(spark, source, false);
        }
    }

    /** Whether Spark would create it as it is written, and without leaving this machine. */
    private boolean canBeReal(TableSource source) {
        DdlStep create = source.create();
        try {
            Object plan = QueryView.PARSE.of(
                    StandInParser.original(spark), create.statement().text());
            return !hasRemoteLocation(create)
                    && source.amendments().stream().noneMatch(this::hasRemoteLocation)
                    && (!TableNames.isInSessionCatalog(spark, create.name())
                            || CreateStatement.of(plan)
                                    .filter(table -> table.lacksHive(spark))
                                    .isEmpty());
        } catch (Exception notSparkSql) {
            return false;
        }
    }

    private void declare(TableSource source, boolean again) {
        try {
            TableDefinition table = source.definition(spark);
            if (!source.isSized()) {
                table.properties.put(Sizing.SIZE, "0");
            }
            if (again) {
                table.ifExists = IfExists.REPLACE;
            }
            PendingTable pending = TableDeclarer.prepare(spark, table);
            if (pending.replaces()) {
                ReplacedTables.note(spark, table.name);
            }
            pending.apply();
            if (!pending.replaces()) {
                added.add(pending);
            }
        } catch (BadDeclaration e) {
            throw source.failure(e);
        } finally {
            // The fault of a table that is left out shows again once it gets a size.
            if (!source.isSized()) {
                LoadedTables.remember(spark, source, true);
            }
        }
        if (source.isSized()) {
            LoadedTables.remember(spark, source, false);
        }
    }

    private void amend(DdlStep step) {
        if (realTables.contains(step.key())) {
            run(step);
        } else if (!created.contains(step.key())) {
            Optional<TableSource> source = LoadedTables.source(spark, step.label());
            List<DdlStep> all = Objects.requireNonNull(amendments.get(step.key()));
            boolean sized = all.stream().anyMatch(TableSource::hasSize);
            if (source.isPresent() && (sized || isDeclared(step))) {
                if (!isDeclared(step)) {
                    dropEmptyTable(step);
                }
                declare(source.get().with(all), true);
                created.add(step.key());
            } else if (TableSource.hasSize(step)) {
                throw new BadDeclaration("no CREATE TABLE " + step.label()
                        + " that lists its columns has been loaded, so nothing takes this size");
            } else {
                run(step);
            }
        }
    }

    private boolean isDeclared(DdlStep step) {
        return LoadedTables.lacksSize(spark, step.label())
                || LoadedTables.source(spark, step.label())
                        .filter(TableSource::isSized)
                        .isPresent();
    }

    /** An earlier load made it a real table, since its size was not yet known. */
    private void dropEmptyTable(DdlStep step) {
        String name = DdlWriter.name(step.name());
        if (spark.catalog().tableExists(name)) {
            if (!spark.table(name).isEmpty()) {
                throw new BadDeclaration(step.label() + " is a real table with rows, so it cannot be given a size");
            }
            spark.sql("DROP TABLE " + name);
        }
    }

    /** Gives the error if it reads what may yet be created. */
    private Optional<Exception> createView(DdlStep step) {
        try {
            TableNames.ensureDatabaseOf(spark, step.name());
            run(step);
            return Optional.empty();
        } catch (Exception e) {
            if (e instanceof AnalysisException && String.valueOf(e.getMessage()).contains("TABLE_OR_VIEW_NOT_FOUND")) {
                return Optional.of(e);
            }
            fail(step, e);
            return Optional.empty();
        }
    }

    private void createWaitingViews() {
        List<String> namespace = TableNames.currentNamespace(spark);
        try {
            while (!waitingViews.isEmpty()) {
                boolean progress = waitingViews.removeIf(view -> {
                    use(view.namespace());
                    return createView(view).isEmpty();
                });
                if (!progress) {
                    DdlStep last = waitingViews.remove(waitingViews.size() - 1);
                    fail(last, createView(last).orElseThrow());
                }
            }
        } finally {
            use(namespace);
        }
    }

    private void run(DdlStep step) {
        if (TableSource.hasSize(step)) {
            throw new BadDeclaration(
                    "planunit properties work only in the TBLPROPERTIES of a table whose CREATE TABLE statement lists its columns");
        } else if (hasRemoteLocation(step)) {
            throw new BadDeclaration(
                    "LOCATION",
                    "Spark would connect to this remote location. Only a table whose CREATE TABLE statement lists its columns can have one");
        }
        spark.sql(step.statement().text());
    }

    private boolean hasRemoteLocation(DdlStep step) {
        return step.clauses().locations().stream()
                .anyMatch(location -> !LocalPaths.isLocal(Interception.qualify(spark, location)));
    }
}
