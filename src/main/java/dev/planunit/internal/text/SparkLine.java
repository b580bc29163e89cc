package dev.planunit.internal.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;

/** The line of the Spark on the class path, read from its jar so that snapshots of plan texts need no Spark. */
public final class SparkLine {
    private static final String RESOURCE = "/spark-version-info.properties";

    /** Such as {@code 4.1}; empty without Spark. */
    public static final Optional<String> CURRENT = read();

    private SparkLine() {}

    private static Optional<String> read() {
        try (InputStream in = SparkLine.class.getResourceAsStream(RESOURCE)) {
            return Pattern.compile("(?m)^version=(\\d+\\.\\d+)")
                    .matcher(in == null ? "" : TextFiles.read(in, RESOURCE))
                    .results()
                    .findFirst()
                    .map(version -> version.group(1));
        } catch (IOException e) {
            throw TextFiles.failure("read", RESOURCE, e);
        }
    }
}
