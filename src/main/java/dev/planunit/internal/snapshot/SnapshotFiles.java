package dev.planunit.internal.snapshot;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.CurrentTest.Execution;
import dev.planunit.internal.run.FileNames;
import dev.planunit.internal.run.Settings.Update;
import dev.planunit.internal.text.SparkLine;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which file a check uses, and sees to it that no other check uses the same. */
final class SnapshotFiles {
    private record Claim(Execution execution, int outlineHash) {}

    private static final class State {
        final Map<Path, Claim> claims = new HashMap<>();
        final Map<String, Path> claimedIgnoringCase = new HashMap<>();
    }

    private SnapshotFiles() {}

    /**
     * @param file the override for this Spark line if there is one, or else the base file, which may not exist yet
     * @param numbered whether the file is named by a position among a test's arguments, and so may be another's
     */
    record Claimed(Path file, boolean numbered) {}

    static synchronized Claimed claim(CurrentTest test, @Nullable String name, String outline) {
        Path folder = test.settings().snapshotsDir().resolve(FileNames.safe(test.className()));
        String stem = stem(folder, title(test.testName(), name));
        String numberedStem = test.numberedName() == null ? null : stem(folder, title(test.numberedName(), name));
        if (numberedStem != null
                && !numberedStem.equals(stem)
                && filesOf(folder, stem).isEmpty()) {
            List<Path> files = filesOf(folder, numberedStem);
            if (test.settings().update() == Update.SNAPSHOTS) {
                for (Path file : files) {
                    TextFiles.move(
                            file,
                            folder.resolve(stem + file.getFileName().toString().substring(numberedStem.length())));
                }
            } else if (!files.isEmpty()) {
                stem = numberedStem;
            }
        }
        Path base = folder.resolve(stem + OutputFolder.PLAN);
        boolean numbered = stem.equals(numberedStem);
        // A numbered file belongs to a position, whichever arguments a rerun has there.
        Execution execution = numbered ? new Execution(stem, test.execution().number()) : test.execution();
        Claim claim = new Claim(execution, outline.hashCode());
        Claim earlier = state().claims.get(key(base));
        if (earlier != null && !isRepetition(earlier, claim)) {
            throw new IllegalStateException("Two checks claim the snapshot " + base
                    + ". Give each a name of its own, as in matchesSnapshot(\"weekly\").");
        }
        state().claims.put(key(base), claim);
        state().claimedIgnoringCase.putIfAbsent(ignoringCase(base), key(base));
        return new Claimed(override(folder, stem).filter(Files::exists).orElse(base), numbered);
    }

    /** The snapshot of another test of the same class, if it has one. */
    static synchronized Optional<Path> find(CurrentTest test, String testName) {
        Path folder = test.settings().snapshotsDir().resolve(FileNames.safe(test.className()));
        String stem = stem(folder, testName);
        return Stream.concat(override(folder, stem).stream(), Stream.of(folder.resolve(stem + OutputFolder.PLAN)))
                .filter(Files::exists)
                .findFirst();
    }

    /** The base file and its overrides for all Spark lines. */
    private static List<Path> filesOf(Path folder, String stem) {
        return OutputFolder.filesBelow(folder, OutputFolder.PLAN).stream()
                .filter(file ->
                        OutputFolder.withoutOverride(OutputFolder.stem(file)).equals(stem))
                .toList();
    }

    private static boolean isRepetition(Claim earlier, Claim claim) {
        if (!earlier.execution.testId().equals(claim.execution.testId())) {
            return false;
        }
        // Without the extension, a rerun differs from a loop over several queries only in having the same plan.
        return claim.execution.number() == 0
                ? earlier.outlineHash == claim.outlineHash
                : earlier.execution.number() != claim.execution.number();
    }

    private static String title(String testName, @Nullable String name) {
        if (name != null) {
            Words.requireText(name, "name of a snapshot");
            return testName.isEmpty() ? name : testName + "-" + name;
        } else if (testName.isEmpty()) {
            throw new IllegalStateException("PlanUnit cannot tell which test this snapshot belongs to. Give it a name,"
                    + " as in matchesSnapshot(\"weekly\"), or check it in a test of a class with @SparkPlanTest.");
        }
        return testName;
    }

    /** A title that differs from another only in letter case gets a digest, or they would share a file on a Mac. */
    private static String stem(Path folder, String title) {
        String plain = FileNames.safe(title);
        String unique = FileNames.unique(title);
        if (plain.equals(unique) || isTaken(folder, unique)) {
            return unique;
        } else if (isTaken(folder, plain)) {
            return plain;
        }
        Path file = folder.resolve(plain + OutputFolder.PLAN);
        boolean clashes = state().claimedIgnoringCase.containsKey(ignoringCase(file))
                || OutputFolder.filesBelow(folder, OutputFolder.PLAN).stream()
                        .anyMatch(other -> other.toString().equalsIgnoreCase(file.toString()));
        return clashes ? unique : plain;
    }

    private static boolean isTaken(Path folder, String stem) {
        Path base = folder.resolve(stem + OutputFolder.PLAN);
        Path claimed = state().claimedIgnoringCase.get(ignoringCase(base));
        return (claimed != null && claimed.toString().equals(key(base).toString()))
                || existsAsSpelt(base)
                || override(folder, stem).filter(SnapshotFiles::existsAsSpelt).isPresent();
    }

    private static boolean existsAsSpelt(Path file) {
        try {
            return file.toRealPath(LinkOption.NOFOLLOW_LINKS)
                    .getFileName()
                    .toString()
                    .equals(file.getFileName().toString());
        } catch (IOException e) {
            return false;
        }
    }

    private static Optional<Path> override(Path folder, String stem) {
        return SparkLine.CURRENT.map(line -> folder.resolve(stem + ".spark-" + line + OutputFolder.PLAN));
    }

    private static Path key(Path file) {
        return file.toAbsolutePath().normalize();
    }

    private static String ignoringCase(Path file) {
        return key(file).toString().toLowerCase(Locale.ROOT);
    }

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
