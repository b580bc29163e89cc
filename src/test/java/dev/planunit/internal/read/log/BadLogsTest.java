package dev.planunit.internal.read.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Plan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadLogsTest {
    private static final String LOG = NightlyLogs.text(NightlyLogs.GOOD);
    private static final String START = "{\"Event\":\"SparkListenerLogStart\"}\n";

    @TempDir
    Path folder;

    private static void assertRefused(byte[] log, String reason) {
        assertThatThrownBy(() -> NightlyLogs.read(log))
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("Cannot read the event log log: ")
                .hasMessageContaining(reason);
    }

    private static void assertRefused(String log, String reason) {
        assertRefused(log.getBytes(UTF_8), reason);
    }

    @Test
    void anErrorNamesTheLineAndQuotesNothing() {
        assertRefused("", "it holds no whole Spark event");
        assertRefused("id,name\n1,a\n", "line 1 is no Spark event");
        assertRefused(
                START + "{\"Event\":\"SparkListenerJobStart\",\"Job ID\":hunter2}\n" + START, "line 2 is damaged");
        assertRefused(LOG + LOG, "a second application starts");
        assertThatThrownBy(() -> Plans.fromEventLog(folder.resolve("none"))).hasMessageEndingWith("none: no such file");
        assertThatThrownBy(() -> Plans.fromEventLog(folder)).hasMessageEndingWith("it holds no event log");
    }

    @Test
    void aPlanThatIsNestedWithoutEndIsDamage() {
        String plan = "{\"children\":[".repeat(100_000) + "]}".repeat(100_000);

        assertRefused(
                START + "{\"Event\":\"SparkListenerSQLExecutionStart\",\"executionId\":1,\"sparkPlanInfo\":" + plan
                        + "}\n" + START,
                "line 2 is damaged");
    }

    @Test
    void aLineOverTheLimitIsRefused() {
        byte[] endless = new byte[TextFiles.MAX_BYTES + 1];
        Arrays.fill(endless, (byte) 'x');

        assertRefused(endless, "line 1 is longer than the limit of 64 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd"})
    void aBombIsRefusedLongBeforeItsEnd(String codec) throws IOException {
        byte[] megabytes = LogFormsTest.packed(codec, (" ".repeat(4095) + "\n").repeat(1024));
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        for (int i = 0; i < 2_500; i++) {
            bomb.write(megabytes);
        }

        assertRefused(bomb.toByteArray(), "it unpacks to over 500 times its size");
    }

    @Test
    void aZipThatIsABombOrCutOffIsRefused() throws IOException {
        Path zip = folder.resolve("log.zip");
        byte[] megabytes = LogFormsTest.packed("lz4", (" ".repeat(4095) + "\n").repeat(1024));
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            out.putNextEntry(new ZipEntry("events_1_app.lz4"));
            for (int i = 0; i < 100; i++) {
                out.write(megabytes);
            }
        }

        assertThatThrownBy(() -> Plans.fromEventLog(zip)).hasMessageContaining("it unpacks to over 500 times its size");
        Files.write(zip, Arrays.copyOf(Files.readAllBytes(zip), 1000));
        assertThatThrownBy(() -> Plans.fromEventLog(zip)).hasMessageContaining("the zip archive is damaged or cut off");
    }

    @Test
    void aChangedDigitInAnLz4BlockIsDamage() throws IOException {
        byte[] log = LogFormsTest.packed("lz4", LOG + "{\"Event\":\"Other\",\"rows\":9182736450918}\n" + START);
        log[new String(log, ISO_8859_1).lastIndexOf("82736")] = '1';

        assertRefused(
                log, "the file is damaged, and cannot be read beyond " + Sizes.format(LOG.length() & -(32 << 10)));
    }

    @Test
    void aSnappyBlockThatClaimsTwoGigabytesIsDamage() throws IOException {
        byte[] log = LogFormsTest.packed("snappy", LOG);
        byte[] largestLength = {-1, -1, -1, -1, 7};
        int firstBlock = 20;
        System.arraycopy(largestLength, 0, log, firstBlock, largestLength.length);

        assertRefused(log, "the file is damaged");
    }

    @Test
    void aZstdWindowIsReadUpToTheLimit() throws IOException {
        assertThat(NightlyLogs.read(withZstdWindow(30))).hasSize(2);
        assertRefused(withZstdWindow(31), "its zstd window needs more memory than the limit of 1 GB");
    }

    /** The sixth byte of a stream states its window. Compressing with so large a one would take gigabytes. */
    private static byte[] withZstdWindow(int bits) throws IOException {
        byte[] log = LogFormsTest.packed("zstd", LOG);
        log[5] = (byte) ((bits - 10) << 3);
        return log;
    }

    @Test
    void damagedCompressedDataIsNoCut() throws IOException {
        byte[] log = LogFormsTest.packed("lz4", LOG);
        Arrays.fill(log, 9, 13, (byte) 0x7F);

        assertRefused(log, "the file is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "lz4", "snappy", "lzf", "gz"})
    void changedBytesGiveALogOrAClearError(String codec) throws IOException {
        byte[] whole = LogFormsTest.packed(codec, LOG);
        Random random = new Random(8);
        int errors = 0;
        for (int round = 0; round < 30; round++) {
            byte[] log = whole.clone();
            for (int changes = 0; changes < 3; changes++) {
                log[random.nextInt(round % 2 == 0 ? 40 : log.length)] = (byte) random.nextInt();
            }
            try {
                NightlyLogs.read(log).forEach(Plan::outline);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageStartingWith("Cannot read the event log");
                errors++;
            }
        }
        assertThat(errors).isGreaterThan(10);
    }
}
