package dev.planunit.internal.spark.dryrun;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a test has told a dry run.
 *
 * @param confirmed the questions after which the job skips nothing
 * @param functions the SQL type that each absent function returns, by its name
 * @param microBatchBytes 0 if streaming queries are refused
 */
public record DryRunSettings(
        List<GivenAnswer> answers,
        List<String> confirmed,
        Map<String, String> functions,
        Set<String> connectors,
        long microBatchBytes) {
    public static final DryRunSettings NONE = new DryRunSettings(List.of(), List.of(), Map.of(), Set.of(), 0);

    /** The test's own answer to one of the job's questions. */
    public record GivenAnswer(String question, @Nullable Object value) {}
}
