package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.hooks.FileOverlay;
import dev.planunit.internal.spark.hooks.Guard;
import dev.planunit.internal.spark.hooks.Owner;
import dev.planunit.internal.spark.table.files.DeclaredFileSystem;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a dry run's threads from changing files outside any query, as jobs, table formats and RDD writers do. The local
 * disk and catalog plugins are read-only for them, and every remote file system is the one of the declared tables.
 */
record FileGuard() implements Guard {
    private static final Pattern READS_A_CATALOG = Pattern.compile(
            "(load|list|invalidate|get|default|use)\\w*|\\w+Exists|name|capabilities|equals|hashCode|toString");

    @Override
    public boolean applies() {
        return DryRun.current().isPresent();
    }

    @Override
    public Optional<Class<? extends FileSystem>> standIn(String scheme, @Nullable String authority) {
        return DeclaredFileSystem.standInFor(scheme).filter(standIn -> applies());
    }

    @Override
    public void beforeChange(String verb, Path path) {
        String deed = "tries to " + verb + " " + path + " outside a query";
        List<DryRun> runs = Owner.ofChange(DryRun.class, path.toString());
        if (!runs.isEmpty()) {
            throw refuse(runs, Call.STREAM_START.isRunning() ? DryRun.STREAM : deed);
        }
    }

    @Override
    public void beforeLook(FileSystem files, Path path, Look look) {
        for (DryRun run : Owner.all(DryRun.class)) {
            run.inquiries().paths().beforeLook(files, path, look, run::isCurrent);
        }
    }

    @Override
    public void beforeCatalogCall(String catalog, String method, Object[] arguments) {
        List<DryRun> runs = Owner.of(DryRun.class, null);
        if (!runs.isEmpty() && !READS_A_CATALOG.matcher(method).matches()) {
            throw refuse(runs, "calls " + method + " on the catalog " + catalog);
        }
        runs.forEach(run -> run.inquiries().tables().beforePlugin(catalog, method, arguments));
    }

    @Override
    public Optional<FileOverlay> overlay() {
        // Finding out whose thread this is costs more than a look at a file.
        return Owner.all(DryRun.class).stream().allMatch(run -> run.files().isEmpty())
                ? Optional.empty()
                : DryRun.current().map(DryRun::files);
    }

    @Override
    public Optional<FileOverlay> pretending() {
        return DryRun.current().filter(DryRun::pretendsChange).map(DryRun::files);
    }

    @Override
    public boolean vouchesFor(RDD<?> rdd) {
        return DryRun.current().filter(run -> run.isAnswer(rdd)).isPresent();
    }

    @Override
    public void beforeSparkJob(Properties properties) {
        List<DryRun> runs = Owner.of(DryRun.class, null);
        if (!runs.stream().allMatch(run -> run.admitsSparkJob(properties))) {
            throw refuse(runs, "runs an RDD action");
        }
    }

    /** A pool's thread may be working for any of several dry runs, and none may pass by swallowing the error. */
    private static IllegalStateException refuse(List<DryRun> runs, String deed) {
        return runs.stream().map(run -> run.refuse(deed)).toList().get(0);
    }

    @Override
    public boolean keepsBlocks(int rddId) {
        return Owner.of(DryRun.class, null).stream().anyMatch(run -> run.keepsBlocks(rddId));
    }
}
