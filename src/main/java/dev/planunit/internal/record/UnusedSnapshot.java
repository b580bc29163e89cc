package dev.planunit.internal.record;

import java.nio.file.Path;

/**
 * A snapshot that no test would read in any run.
 *
 * @param reason a clause, such as {@code its test no longer exists}
 */
public record UnusedSnapshot(Path file, String reason) {

    /** The class's folder and the file's name without {@code .plan}. */
    public String name() {
        return Layout.nameOf(file);
    }
}
