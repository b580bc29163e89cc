package dev.planunit.testing;

import dev.planunit.internal.record.ApplicationRecords;
import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.internal.record.RulesRecord;
import dev.planunit.internal.record.RunRecords;
import dev.planunit.internal.record.SnapshotRecord;
import dev.planunit.internal.record.SnapshotRecord.Outcome;
import dev.planunit.internal.run.Settings;
import dev.planunit.internal.run.Today;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A project folder as a test run would leave it, made without running tests. */
public record SampleRun(Path project) {
    public static final String CLASS = "com.example.JobTest";

    public static final String GOOD = """
            planunit outline 1
            Join inner broadcast on customer_id = id
            +- Scan orders parquet
               | partition filters: event_date >= ?
               | columns: amount, customer_id
            +- Broadcast
               Scan customers parquet
               | columns: id, segment
            """;

    public static final String UNPRUNED = GOOD.replace("event_date >= ?", "none");

    public static final String OTHER_COLUMN = GOOD.replace("id, segment", "id, region");

    public Path output() {
        return project.resolve("target/planunit");
    }

    public Path snapshots() {
        return project.resolve("src/test/resources/plans");
    }

    public Settings settings() {
        return new Settings(
                Settings.Update.NONE,
                snapshots(),
                output(),
                project.resolve("src/test/resources/plan-baseline"),
                1.5,
                false,
                new Today(Optional.empty()));
    }

    public Path snapshot(String test) {
        return snapshots().resolve(CLASS).resolve(test + ".plan");
    }

    public RunRecords records() {
        return RunRecords.ofRun(output());
    }

    /** A snapshot check. Null is a missing snapshot. */
    public SampleRun checked(String test, String expected, String actual) {
        if (expected != null) {
            TextFiles.write(snapshot(test), expected);
        }
        Outcome outcome =
                expected == null ? Outcome.MISSING : expected.equals(actual) ? Outcome.MATCHED : Outcome.DIFFERED;
        records().snapshot(new SnapshotRecord(CLASS, test, snapshot(test), outcome, expected, actual));
        return this;
    }

    public SampleRun found(String test, RecordedViolation... findings) {
        records().rules(new RulesRecord(CLASS, test, "1", List.of(findings), Map.of()));
        return this;
    }

    /** A finished run of an application with one plan. */
    public static ApplicationRecords recorded(
            Path folder, String application, String query, String outline, List<RecordedViolation> findings) {
        ApplicationRecords records = new ApplicationRecords(folder, application);
        records.plan(query, outline, findings);
        records.ended();
        return records;
    }

    /** A snapshot of a class that is gone. */
    public Path leftOver() {
        Path file = snapshots().resolve("com.example.GoneTest/old.plan");
        TextFiles.write(file, GOOD);
        records().runFinished(settings());
        return file;
    }
}
