package dev.planunit.internal.spark.project;

import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.sql.SqlScript;
import dev.planunit.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** One file of a SQL project, or one node of dbt's: what it reads, what it runs, and what it leaves for others. */
public abstract class SqlModel {
    /** Another model, and the name under which this one reads it. */
    record Input(SqlModel model, List<String> name) {}

    /** Plans statements where the model's inputs exist. */
    interface Planner {
        /** Declares these tables besides the inputs. */
        DryResult dryRun(List<TableDefinition> tables, Runnable statements);
    }

    /** The plans of a dry run, and the tables that it would have filled. */
    record DryResult(List<Plan> plans, List<TableDefinition> tables) {}

    private final Path file;
    private final List<String> path;

    SqlModel(Path file, List<String> path) {
        this.file = file;
        this.path = path;
    }

    public Path file() {
        return file;
    }

    /** Its folders within the project, and its name. */
    public List<String> path() {
        return path;
    }

    public String label() {
        return String.join("/", path);
    }

    /** False for what has no SQL, such as a seed. */
    public boolean hasPlans() {
        return true;
    }

    /** Changes with its SQL, but not with comments, spacing or parameters. */
    public String fingerprint() {
        String code = SqlScript.split(source()).stream()
                .map(SqlScript.Statement::code)
                .collect(Collectors.joining(";"));
        return "%08x".formatted(code.replaceAll("\\s+", "").hashCode());
    }

    /** As its author wrote it. */
    abstract String source();

    /** Whether it is just a query, which others read as a view. */
    abstract boolean isView();

    /** The names that its statements read or write, other than those that they define. */
    abstract List<List<String>> tableNames();

    abstract List<Input> inputs();

    abstract List<Plan> plans(Planner planner);

    /** The tables that it fills, at the size of their queries. */
    abstract List<TableDefinition> tables(Planner planner);

    /** If so, whoever reads it also reads its inputs. */
    boolean hasViews() {
        return isView();
    }

    /** Called within a dry run. */
    abstract void createViews(List<String> name);
}
