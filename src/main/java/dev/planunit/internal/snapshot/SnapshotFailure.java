package dev.planunit.internal.snapshot;

import java.nio.file.Path;

/**
 * A failed snapshot check, with what an IDE needs for its diff view.
 *
 * @param expected the text of the snapshot; empty if there is none
 * @param file the snapshot, which may not exist
 */
public record SnapshotFailure(String message, String expected, String actual, Path file) {}
