package dev.planunit.internal.job;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What passed between a job and its dry run.
 *
 * @param swallowedErrors the planning errors after which the job went on
 * @param confirmed the questions after which, says the test, the job skips nothing
 */
public record Transcript(
        List<JobAnswer> answers,
        List<JobLookup> lookups,
        List<SwallowedError> swallowedErrors,
        List<String> confirmed) {
    /** An error with the place where the job's code called Spark, which may be an empty text. */
    public record SwallowedError(String text, String place) {}

    /** The answers that the test did not give, and what was not found, in the order in which the job asked. */
    public List<String> madeUpAnswers() {
        Stream<Map.Entry<Integer, String>> madeUp = answers.stream()
                .filter(answer -> answer.kind() != JobAnswer.Kind.GIVEN)
                .map(answer -> Map.entry(answer.position(), answer.toString()));
        Stream<Map.Entry<Integer, String>> notFound = lookups.stream()
                .filter(lookup -> lookup.outcome() != JobLookup.Outcome.FOUND)
                .map(lookup -> Map.entry(lookup.position(), lookup.toString()));
        return Stream.concat(madeUp, notFound)
                .sorted(Comparator.comparing(Map.Entry::getKey))
                .map(Map.Entry::getValue)
                .toList();
    }
}
