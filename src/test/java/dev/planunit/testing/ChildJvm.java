package dev.planunit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a main class in a new JVM on the tests' class path. */
public final class ChildJvm {
    /** The {@code --add-opens} flags of this JVM. */
    public static final List<String> OPENS = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("--add-opens"))
            .toList();

    private ChildJvm() {}

    /** Its error stream is merged into its output. */
    public static ProcessBuilder builder(Path directory, List<String> flags, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    }

    /** Runs it to its end. */
    public static String output(Path directory, List<String> flags, Class<?> main, String... arguments)
            throws IOException {
        return new String(
                builder(directory, flags, main, arguments)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }
}
