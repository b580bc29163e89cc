package dev.planunit.cli;

import picocli.CommandLine.Option;

enum Format {
    TEXT,
    MARKDOWN,
    JSON;

    /** The option that all commands share. */
    static final class Choice {
        @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), markdown or json.")
        Format format = TEXT;
    }
}
