package dev.planunit.internal.job;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the points at which a job may have left out work in a dry run that it does in production. */
final class SkippedWork {
    private static final String OPENING = "Expected to check the whole job, but it may have skipped its work:\n";

    private record Doubt(String question, String line) {}

    private final Set<Scan> looksIntoTargets;
    private final int lastWrite;
    private final int lastUseOfATable;
    /** By the key of the question and its place, since a loop asks one question many times. */
    private final Map<List<String>, Doubt> doubts = new LinkedHashMap<>();

    private SkippedWork(List<Plan> plans, Set<Scan> looksIntoTargets) {
        this.looksIntoTargets = looksIntoTargets;
        lastWrite = lastIndex(plans, plan -> !plan.nodes(Write.class).isEmpty());
        lastUseOfATable = Math.max(
                lastWrite, lastIndex(plans, plan -> !plan.nodes(Scan.class).isEmpty()));
    }

    /** The failure's message, if there is such a point that the test has not confirmed. */
    static Optional<String> find(List<Plan> plans, Transcript transcript, Set<Scan> looksIntoTargets) {
        if (!transcript.swallowedErrors().isEmpty()) {
            return Optional.of(swallowed(transcript.swallowedErrors()));
        }
        SkippedWork search = new SkippedWork(plans, looksIntoTargets);
        transcript.lookups().forEach(search::check);
        transcript.answers().forEach(search::check);
        Set<String> confirmed =
                transcript.confirmed().stream().map(Questions::key).collect(Collectors.toSet());
        search.doubts.values().removeIf(doubt -> confirmed.contains(Questions.key(doubt.question)));
        return search.doubts.isEmpty() ? Optional.empty() : Optional.of(search.message());
    }

    private void check(JobLookup lookup) {
        if (lookup.outcome() == JobLookup.Outcome.MISSING) {
            add(lookup.question(), "it found no " + lookup.subject() + ", and did not create it", lookup.place());
        } else if (lookup.outcome() == JobLookup.Outcome.FOUND && lookup.position() > lastUseOfATable) {
            add(lookup.question(), "it found " + lookup.subject() + ", and no query followed", lookup.place());
        }
    }

    private void check(JobAnswer answer) {
        if (answer.kind() != JobAnswer.Kind.MADE_UP) {
            return;
        }
        List<Scan> scans = answer.query().nodes(Scan.class);
        if (answer.foundNothing() && scans.stream().noneMatch(looksIntoTargets::contains)) {
            String why = scans.stream()
                    .flatMap(scan -> EmptySelections.of(scan).stream())
                    .findFirst()
                    .orElse("the declared tables have no rows for that query");
            add(answer.question(), "it was told " + answer + ", since " + why, answer.place());
        } else if (answer.position() > lastWrite) {
            add(answer.question(), "it was told " + answer + ", and no write followed", answer.place());
        }
    }

    private void add(String question, String what, String place) {
        doubts.putIfAbsent(List.of(Questions.key(question), place), new Doubt(question, line(what, place)));
    }

    private String message() {
        String confirmations = doubts.values().stream()
                .map(doubt -> ".confirming(" + Questions.quoted(doubt.question) + ")")
                .distinct()
                .collect(Collectors.joining());
        return OPENING + doubts.values().stream().map(Doubt::line).collect(Collectors.joining())
                + "\nDeclare what production has, or give the job production's answer with DryRunOptions.withAnswer."
                + " If the job skips nothing there, run it with:\n  DryRunOptions.defaults()" + confirmations;
    }

    private static String swallowed(List<Transcript.SwallowedError> errors) {
        return OPENING
                + errors.stream()
                        .map(error -> line("it went on after the error " + error.text(), error.place()))
                        .distinct()
                        .collect(Collectors.joining())
                + "\nMend the query, or declare what production has and the test lacks.";
    }

    private static String line(String what, String place) {
        return "  " + (place.isEmpty() ? "" : "at " + place + ", ") + what + "\n";
    }

    /** It is -1 if no plan fits. */
    private static int lastIndex(List<Plan> plans, Predicate<Plan> fits) {
        int index = plans.size() - 1;
        while (index >= 0 && !fits.test(plans.get(index))) {
            index--;
        }
        return index;
    }
}
