package dev.planunit.internal.record;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.record.SnapshotRecord.Outcome;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.FileNames;
import dev.planunit.internal.run.Settings;
import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Writes one file for each check, atomically, so that parallel tests and forks need not know of each other. */
public final class RunRecords {

    private static final class State {
        final Set<Path> joined = ConcurrentHashMap.newKeySet();
    }

    private final OutputFolder layout;

    RunRecords(Path folder) {
        layout = new OutputFolder(folder.toAbsolutePath().normalize());
    }

    /** The records of this test run. The first call of a run discards those of the run before; later ones are cheap. */
    public static RunRecords ofRun(Path outputDir) {
        RunRecords records = new RunRecords(outputDir);
        if (!state().joined.contains(records.layout.folder())) {
            records.exclusively(records::join);
        }
        return records;
    }

    /** Records a snapshot check, and returns the file that now holds the actual outline. */
    public Path snapshot(SnapshotRecord check) {
        Path record = layout.record(check.name());
        Path actual = layout.actualOf(record);
        TextFiles.write(actual, check.actual());
        String expected =
                check.outcome() == Outcome.MATCHED && check.actual().equals(check.expected()) ? null : check.expected();
        Stored.Snapshot snapshot = new Stored.Snapshot(
                check.className(),
                check.testName(),
                layout.store(check.file()),
                check.outcome(),
                expected,
                check.costFactor());
        Stored.now(snapshot, null, null).write(record);
        return actual;
    }

    /** Records a rule check, also one that found nothing. */
    public void rules(RulesRecord check) {
        String name = FileNames.unique(check.testName() + "\n" + check.check());
        Stored.now(null, check, null).write(layout.record(FileNames.safe(check.className()) + "/rules/" + name));
    }

    /**
     * Notes the snapshots and baselines that a test class has left unused. Call it after the class's last test.
     *
     * @param passedTests the names of the tests that ran to their end and passed
     */
    public void classFinished(Class<?> testClass, Settings settings, Collection<String> passedTests) {
        unused(UnusedSearch.inClass(testClass, settings, passedTests));
    }

    /**
     * Notes the files of dynamic tests that are gone, for a test factory that knows all its tests.
     *
     * @param testNames the name of each test that the factory makes, as in {@code method[name]}
     */
    public void factoryListed(CurrentTest factory, Collection<String> testNames) {
        unused(UnusedSearch.inFactory(factory, testNames));
    }

    /** Notes the files of classes that are gone. Call it at the end of the run. */
    public void runFinished(Settings settings) {
        unused(UnusedSearch.ofMissingClasses(settings, Path.of("src")));
    }

    /** Runs the work while no other thread or fork runs any for this folder. */
    public void exclusively(Runnable work) {
        Path lock = layout.records().resolve(".lock");
        // A file lock is held by the whole JVM, so it does not keep threads apart.
        synchronized (state().joined) {
            try {
                Files.createDirectories(layout.records());
                try (FileChannel channel =
                        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    channel.lock();
                    work.run();
                }
            } catch (IOException e) {
                throw TextFiles.failure("write", lock, e);
            }
        }
    }

    private void join() {
        if (state().joined.contains(layout.folder())) {
            return;
        }
        String build = Build.id();
        if (!Build.wrote(layout.runMarker(), build)) {
            ApplicationRecords.setAllAside(layout);
            layout.clear();
            OutputFolder.delete(layout.page());
            OutputFolder.delete(layout.summary());
            TextFiles.write(layout.runMarker(), build);
        }
        state().joined.add(layout.folder());
    }

    // These are candidates: the reader drops those that a check of the run has used.
    private void unused(List<UnusedFile> candidates) {
        Map<String, String> reasons = new TreeMap<>();
        for (UnusedFile candidate : candidates) {
            if (!Files.exists(layout.record(candidate.name()))) {
                reasons.put(layout.store(candidate.file()), candidate.reason());
            }
        }
        if (!reasons.isEmpty()) {
            Stored.now(null, null, reasons).write(layout.record(FileNames.unique("unused " + reasons)));
        }
    }

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
