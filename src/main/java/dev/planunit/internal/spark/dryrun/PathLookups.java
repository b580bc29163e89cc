package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.job.JobLookup;
import dev.planunit.internal.spark.hooks.Guard.Look;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.text.Secrets;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Picks, from all the looks that Hadoop's file systems take, those by which a job finds out whether a path is there. */
final class PathLookups {
    private static final String DELTA_LOG = "_delta_log";
    /** Hadoop looks at a path before it changes it, too. */
    private static final Pattern HADOOP_READ =
            Pattern.compile("(org\\.apache\\.hadoop\\.|.*\\.(Declared\\w*FileSystem|GuardedDisk))"
                    + ".*\\.(?!create|copy|append|mkdir|delete|rename|move|set|truncate)[^.]+");

    private static final Pattern DELTA_READ = Pattern.compile(".*\\.(DeltaTable\\$?|Data(Frame|Stream)Reader)\\.\\w+");

    private record Sought(FileSystem files, Path path, Look look) {
        boolean exists() throws IOException {
            if (look == Look.STATUS) {
                return files.exists(path);
            }
            FileStatus[] matches = look == Look.GLOB ? files.globStatus(path) : files.listStatus(path);
            return matches != null && matches.length > 0;
        }
    }

    private final JobLookups lookups;
    private final Outputs outputs;
    private final Answers answers;
    private final UpwardSearch<Path> deltaLogs = new UpwardSearch<>();

    @SuppressWarnings("ThreadLocalUsage") // It ends with the dry run.
    private final ThreadLocal<@Nullable Sought> lastOnThisThread = new ThreadLocal<>();

    PathLookups(JobLookups lookups, Outputs outputs, Answers answers) {
        this.lookups = lookups;
        this.outputs = outputs;
        this.answers = answers;
    }

    /** @param isOfThisJob asked only where it matters, since it costs more than a look at a file */
    void beforeLook(FileSystem files, Path path, Look look, BooleanSupplier isOfThisJob) {
        Sought sought = new Sought(files, path, look);
        lastOnThisThread.set(sought);
        if (path.getName().equals(DELTA_LOG) && JobCall.isTo(DELTA_READ) && isOfThisJob.getAsBoolean()) {
            Path folder = path.getParent();
            deltaLogs.step(folder, folder.getParent(), () -> noteDeltaTable(files, folder));
        } else if (JobCall.isCallingHadoop() && JobCall.isTo(HADOOP_READ) && isOfThisJob.getAsBoolean()) {
            noteDirect(sought);
        }
    }

    /** Spark reports a missing path on the thread that has just looked for it. False if it is not missing. */
    boolean noteMissedRead() {
        Sought sought = lastOnThisThread.get();
        boolean isMissing = sought != null && note(sought);
        if (isMissing) {
            lookups.missedReads().add();
        }
        return isMissing;
    }

    private void noteDirect(Sought sought) {
        if (ChecksumFileSystem.isChecksumFile(sought.path) || outputs.files().isDeleted(sought.path)) {
            return;
        } else if (sought.look == Look.STATUS
                && answers.saysYes(JobLookup.question(Secrets.redact(sought.path.toString())))) {
            outputs.files().assume(sought.path);
        }
        note(sought);
    }

    private boolean note(Sought sought) {
        return lookups.note(sought.path.toString(), sought::exists, () -> outputs.hasWritten(sought.path));
    }

    private boolean noteDeltaTable(FileSystem files, Path folder) {
        boolean isMissing =
                lookups.note(folder.toString(), () -> isInDeltaTable(files, folder), () -> outputs.hasWritten(folder));
        if (isMissing) {
            lookups.missedReads().add();
        }
        return isMissing;
    }

    private static boolean isInDeltaTable(FileSystem files, Path path) throws IOException {
        for (Path folder :
                Stream.iterate(path, Objects::nonNull, Path::getParent).toList()) {
            if (files.exists(new Path(folder, DELTA_LOG))) {
                return true;
            }
        }
        return false;
    }
}
