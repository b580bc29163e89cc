package dev.planunit.internal.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuzzTest {

    @Test
    void damagedPlanTextsGiveAPlanOrAnErrorWithTheLine() {
        Fuzz.Outcome outcome = Fuzz.plans(Texts.ALL, 600);

        assertThat(outcome.results()).isGreaterThan(60);
        assertThat(outcome.errors()).isGreaterThan(60);
    }

    @Test
    void damagedSnapshotsGiveAnOutlineOrAnErrorWithTheLine() {
        Fuzz.Outcome outcome = Fuzz.snapshots(600);

        assertThat(outcome.results()).isGreaterThan(30);
        assertThat(outcome.errors()).isGreaterThan(60);
    }

    @Test
    void damagedEventLogsGivePlansOrAnErrorWithTheLine() {
        Fuzz.Outcome outcome = Fuzz.logs(150);

        assertThat(outcome.results()).isGreaterThan(20);
        assertThat(outcome.errors()).isGreaterThan(20);
    }

    @Test
    @Tag("slow")
    void manyRoundsFitInLittleMemoryAndTime(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("fuzz.log");
        String rounds = Boolean.getBoolean("all.rounds") ? "20000" : "8000";
        // The class loader's lists of what Spark's jars hold take 23 MB of the heap.
        Process fuzz = ChildJvm.builder(Path.of("").toAbsolutePath(), List.of("-Xmx40m"), Fuzz.class, rounds)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(fuzz.waitFor(6, TimeUnit.MINUTES)).as("the fuzz ends").isTrue();
            assertThat(fuzz.exitValue()).as(Files.readString(log, UTF_8)).isZero();
            System.out.print(Files.readString(log, UTF_8));
        } finally {
            fuzz.destroyForcibly();
        }
    }
}
