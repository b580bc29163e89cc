package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.TableDefinition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** The paths that a dry run has declared in place of what it did not write. */
final class OutputPaths {
    private final SparkSession root;
    private final Set<Path> paths = new HashSet<>();
    private final Deque<Runnable> undo = new ArrayDeque<>();

    OutputPaths(SparkSession root) {
        this.root = root;
    }

    synchronized boolean contains(Path path) {
        return paths.contains(path);
    }

    synchronized void declare(SparkSession writer, Path path, TableDefinition files) {
        paths.add(path);
        undo.push(DeclaredTables.declare(writer, files));
        if (writer != root) {
            // Otherwise the dry run's session would infer a CSV file's schema without the options of the read.
            undo.push(DeclaredTables.declare(root, files));
        }
    }

    /** Only these go, since a test in parallel may have declared other locations on the same catalog. */
    synchronized void forget() {
        undo.forEach(Runnable::run);
    }
}
