package dev.planunit.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.cli.Main;
import dev.planunit.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads compressed logs in JVMs that restrict what a codec may load. */
@Tag("slow")
class CodecLoadingTest {
    private static final String READ = "2 queries on Spark 3.5.10";

    @TempDir
    Path folder;

    private String show(String codec, List<String> flags) throws IOException {
        Files.write(folder.resolve(codec), LogFormsTest.packed(codec, NightlyLogs.text(NightlyLogs.GOOD)));
        return ChildJvm.output(folder, flags, Main.class, "show", codec);
    }

    @Test
    void noCodecNeedsUnsafe() throws IOException {
        List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
        // Java 17 cannot deny the calls, but it can lack the module that has the class.
        flags.add(
                Runtime.version().feature() >= 23 ? "--sun-misc-unsafe-memory-access=deny" : "--limit-modules=java.se");

        for (String codec : List.of("zstd", "lz4", "snappy", "lzf")) {
            assertThat(show(codec, flags)).as(codec).startsWith(READ).doesNotContain("WARNING");
        }
    }

    @Test
    void withoutSparksCodecsOnlyTheirLogsAreRefused() throws IOException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> !jar.contains("zstd-jni") && !jar.contains("snappy-java"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> flags = List.of("-cp", classPath);

        assertThat(show("lz4", flags)).startsWith(READ);
        assertThat(show("zstd", flags)).contains("event log zstd: unpacking it needs com.github.luben:zstd-jni");
        assertThat(show("snappy", flags))
                .contains("event log snappy: unpacking it needs org.xerial.snappy:snappy-java");
    }

    @Test
    void aTemporaryFolderThatCannotHoldNativeCodeIsNamed() throws IOException {
        Path noFolder = Files.createFile(folder.resolve("file"));

        for (String codec : List.of("zstd", "snappy")) {
            assertThat(show(codec, List.of("-Djava.io.tmpdir=" + noFolder)))
                    .contains("cannot be loaded from " + noFolder + "; set -Djava.io.tmpdir");
        }
    }
}
