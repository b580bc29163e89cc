package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.disk.Guard;
import dev.planunit.internal.spark.job.Origin;
import dev.planunit.internal.spark.table.DeclaredFileSystem;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a dry run's threads from changing files outside any query, as jobs, table formats and RDD writers do. The local
 * disk is read-only for them, and every remote file system is the one of the declared tables.
 */
final class FileGuard implements Guard {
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
        DryRun.current().ifPresent(run -> {
            boolean streaming = Origin.isWithin("DataStreamWriter", "startInternal");
            throw run.refuse(
                    streaming ? "starts a streaming query" : "tries to " + verb + " " + path + " outside a query");
        });
    }

    @Override
    public void beforeSparkJob(Properties properties) {
        DryRun.current().ifPresent(run -> run.beforeSparkJob(properties));
    }
}
