package dev.planunit.internal.record;

import java.nio.file.Path;

/**
 * A snapshot or baseline that no test would read in any run.
 *
 * @param reason a clause, such as {@code its test no longer exists}
 */
public record UnusedFile(Path file, String reason) {
    /** The class's folder and the file's name, a snapshot's without {@code .plan}. */
    public String name() {
        return Layout.nameOf(file);
    }
}
