package dev.planunit.internal.spark.hooks;

import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** Keeps some threads from some files. Each method is called on the thread that wants them. */
public interface Guard {
    /** What a thread wants to know of a path. */
    enum Look {
        STATUS,
        LISTING,
        GLOB
    }

    /** Whether it keeps this thread from anything. */
    boolean applies();

    /**
     * The file system that this thread gets in place of the real one, if any.
     *
     * @param scheme in lower case
     * @param authority null if Hadoop's cache is off, since Hadoop then does not tell it
     */
    Optional<Class<? extends FileSystem>> standIn(String scheme, @Nullable String authority);

    /** Throws to prevent the change at this qualified path. */
    void beforeChange(String verb, Path path);

    /** The changes that this thread sees in place of the real files, if any. */
    default Optional<FileOverlay> overlay() {
        return Optional.empty();
    }

    /** What takes the change that this thread is making, if that is pretended instead of made or prevented. */
    default Optional<FileOverlay> pretending() {
        return Optional.empty();
    }

    /** Whether a Spark job on this RDD is known to touch nothing, so that no guard needs to be asked. */
    default boolean vouchesFor(RDD<?> rdd) {
        return false;
    }

    /** Throws to prevent opening or listing this qualified local path. */
    default void beforeRead(Path path) {}

    /** Hears that this thread is about to look at or open a qualified path, list a folder, or expand a pattern. */
    default void beforeLook(FileSystem files, Path path, Look look) {}

    /** Throws to prevent this call to a catalog of {@link GuardedCatalogs}. */
    default void beforeCatalogCall(String catalog, String method, Object[] arguments) {}

    /** Throws to prevent the job, or marks the properties that its tasks will have. */
    void beforeSparkJob(Properties properties);

    /** Whether the cached blocks of this RDD stay, though this thread unpersists it. */
    default boolean keepsBlocks(int rddId) {
        return false;
    }
}
