package dev.planunit.internal.spark.table.files;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.spark.hooks.Guard;
import dev.planunit.internal.spark.hooks.GuardedDisk;
import dev.planunit.internal.spark.session.CatalogSettings;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Keeps code from what is really at declared locations, whatever it configures. */
record LocationGuard() implements Guard {
    /** DDL and jobs often reach one store under different schemes. */
    private static final List<List<String>> SAME_STORE = List.of(
            List.of("s3", "s3a", "s3n"),
            List.of("abfs", "abfss", "wasb", "wasbs"),
            List.of("hdfs", "webhdfs", "swebhdfs"));

    @Override
    public boolean applies() {
        return !Locations.ofThisThread().isEmpty();
    }

    @Override
    public Optional<Class<? extends FileSystem>> standIn(String scheme, @Nullable String authority) {
        return DeclaredFileSystem.standInFor(scheme).filter(standIn -> isClosed(scheme, authority));
    }

    private static boolean isClosed(String scheme, @Nullable String authority) {
        // A declared bucket or host is closed to threads that belong to no session, too.
        if (authority != null
                && !scheme.equals("file")
                && Locations.ofAllSessions().hasRoot(scheme, authority)) {
            return true;
        }
        // The cache is off for a session that declares locations. Its code may run where another session is active, or
        // on the threads that a task starts to read footers, which know of none.
        Locations locations = authority == null ? Locations.ofAllSessions() : Locations.ofThisThread();
        return SAME_STORE.stream()
                .filter(schemes -> schemes.contains(scheme))
                .findFirst()
                .orElse(List.of(scheme))
                .stream()
                .anyMatch(locations::hasScheme);
    }

    @Override
    public void beforeChange(String verb, Path path) {
        Locations locations = Locations.ofAllSessions();
        if (LocalPaths.isLocal(path) && locations.hasScheme("file")) {
            LocalPaths.refuseIfWithin(locations, path);
            if (GuardedDisk.REMOVING.contains(verb)) {
                LocalPaths.refuseIfAbove(locations, path);
            }
        }
    }

    @Override
    public void beforeRead(Path path) {
        Optional<Mount> mount = LocalPaths.holding(Locations.ofThisThread(), path);
        if (mount.isPresent()) {
            throw mount.get().refuseRead();
        }
    }

    @Override
    public void beforeSparkJob(Properties properties) {
        properties.setProperty(
                CatalogSettings.ID,
                Locations.catalogsOfThisThread()
                        .map(catalog -> catalog.getOrDefault(CatalogSettings.ID, ""))
                        .collect(joining(",")));
    }
}
