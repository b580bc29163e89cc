package dev.planunit.internal.spark.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.commons.ClassRemapper;
import org.apache.xbean.asm9.commons.Remapper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A later Spark or JDK may rename what a guard looks for. Each test here starts a JVM in which that has happened. */
@Tag("spark")
@Tag("quick")
class RenamedMembersTest {
    @TempDir
    Path folder;

    static class AsksForACall {
        public static void main(String[] arguments) {
            System.out.println("running: " + Call.SAVE_AS_TABLE.isRunning());
        }
    }

    static class FollowsThreads {
        public static void main(String[] arguments) {
            new JobThreads(true, ClassLoader.getSystemClassLoader()).mark().run();
            System.out.println("following: true");
        }
    }

    @Test
    void thisSparkHasEveryCall() {
        assertThat(Call.values()).noneMatch(Call::isRunning);
    }

    @Test
    void aCallThatSparkHasRenamedIsAnError() throws IOException {
        for (String writer : List.of("DataFrameWriter", "classic/DataFrameWriter")) {
            copyRenaming("org/apache/spark/sql/" + writer, "saveAsTable");
        }
        List<String> renamedFirst = List.of("-cp", folder + File.pathSeparator + System.getProperty("java.class.path"));

        assertThat(ChildJvm.output(folder, renamedFirst, AsksForACall.class))
                .contains("PlanUnit cannot recognize a call of DataFrameWriter.saveAsTable")
                .doesNotContain("running:");
    }

    @Test
    void aFieldThatTheJdkHasRenamedIsAnError() throws IOException {
        copyRenaming("java/util/concurrent/ThreadPoolExecutor$Worker", "this$0");

        assertThat(ChildJvm.output(folder, List.of("--patch-module", "java.base=" + folder), FollowsThreads.class))
                .contains("PlanUnit cannot see the tasks that wait in pools and timers")
                .doesNotContain("following:");
    }

    private void copyRenaming(String type, String member) throws IOException {
        Remapper renaming = new Remapper() {
            @Override
            public String mapMethodName(String owner, String name, String descriptor) {
                return name.equals(member) ? "renamed" : name;
            }

            @Override
            public String mapFieldName(String owner, String name, String descriptor) {
                return mapMethodName(owner, name, descriptor);
            }
        };
        try (InputStream original = ClassLoader.getSystemResourceAsStream(type + ".class")) {
            if (original != null) {
                ClassWriter copy = new ClassWriter(0);
                new ClassReader(original).accept(new ClassRemapper(copy, renaming), 0);
                Path file = folder.resolve(type + ".class");
                Files.createDirectories(file.getParent());
                Files.write(file, copy.toByteArray());
            }
        }
    }
}
