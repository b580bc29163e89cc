package dev.planunit.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class InterruptedUpdateTest {
    private static final String FILE = "src/test/resources/plans/JobTest/weekly.plan";

    @TempDir
    Path project;

    /** Large, so that writing it takes several system calls. */
    static String outline(int version) {
        return "planunit outline 1\nUnion\n" + ("+- Scan " + "t".repeat(2000) + version % 2 + "\n").repeat(200);
    }

    static class UpdatesForever {
        public static void main(String[] arguments) {
            Settings settings = Settings.of(Map.of(Settings.UPDATE, "true"));
            for (int round = 1; ; round++) {
                new CurrentTest(settings, "JobTest", "weekly", new CurrentTest.Execution("id", round)).bind();
                Snapshots.checkOutline(outline(round), null, Snapshots.Mode.EXACT);
                System.out.print('.');
                System.out.flush();
            }
        }
    }

    @Test
    void aSnapshotIsWholeAtEveryMomentOfAnUpdateAndAfterAKill() throws IOException, InterruptedException {
        List<String> whole = List.of(outline(0), outline(1));
        Random random = new Random(9);
        for (int kill = 0; kill < 5; kill++) {
            Process updater =
                    ChildJvm.builder(project, List.of(), UpdatesForever.class).start();
            try {
                assertThat(new String(updater.getInputStream().readNBytes(2), UTF_8))
                        .isEqualTo("..");
                for (int look = 200 + random.nextInt(800); look > 0; look--) {
                    assertThat(whole.contains(Files.readString(project.resolve(FILE))))
                            .isTrue();
                }
            } finally {
                updater.destroyForcibly().waitFor();
            }
            assertThat(whole.contains(Files.readString(project.resolve(FILE)))).isTrue();
        }
    }
}
