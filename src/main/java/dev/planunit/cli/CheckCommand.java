package dev.planunit.cli;

import dev.planunit.internal.baseline.RuleCheck;
import dev.planunit.internal.production.runs.RunComparison;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.internal.record.RulesRecord;
import dev.planunit.internal.report.PlanEntry;
import dev.planunit.internal.report.Report;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.RuleSet;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Hold plans to the recommended rules.")
final class CheckCommand implements Callable<Integer> {
    private static final int MOST_REPEATS = 5;

    private final Terminal terminal;
    private final List<RulesRecord> checks = new ArrayList<>();
    private final List<PlanEntry> unchecked = new ArrayList<>();

    @Parameters(
            paramLabel = "INPUT",
            description = "Explain output, event logs, folders of them, or the folder of a listener or test run."
                    + " Default or -: standard input.")
    private List<String> inputs = List.of(Source.STANDARD_INPUT);

    @Option(names = "--all", description = "Add the rules against what is costly but may be intended.")
    private boolean all;

    @Option(names = "--rule", paramLabel = "ID", split = ",", description = "Apply only these rules.")
    private List<String> only = List.of();

    @Option(names = "--skip", paramLabel = "ID", split = ",", description = "Leave these rules out.")
    private List<String> skipped = List.of();

    @Mixin
    private final Logs logReader = new Logs();

    @Mixin
    private final InitialOption initial = new InitialOption();

    @Mixin
    private final Output output = new Output();

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<String> skippedIds =
                skipped.stream().map(id -> PlanRules.rule(id).id()).toList();
        RuleSet rules = rules(skippedIds);
        for (String input : inputs) {
            List<String> logs = Logs.in(input, terminal);
            if (logs.size() == 1 && inputs.size() == 1) {
                checkRun(input, rules);
            } else if (!logs.isEmpty()) {
                logs.forEach(log -> checkOneOfMany(log, () -> checkRun(log, rules)));
            } else if (Source.isFolder(input) && new OutputFolder(Path.of(input)).exists()) {
                takeRecorded(Path.of(input), skippedIds);
            } else if (Source.isFolder(input) || inputs.size() > 1) {
                Source.expand(input)
                        .forEach(file -> checkOneOfMany(file, () -> check(Source.read(file, terminal), rules)));
            } else {
                check(Source.read(input, terminal), rules);
            }
        }
        return output.print(Report.of(unchecked, new RecordedRun(List.of(), checks, List.of())), terminal);
    }

    private RuleSet rules(List<String> skippedIds) {
        RuleSet chosen = !only.isEmpty()
                ? PlanRules.all().only(only.toArray(String[]::new))
                : all ? PlanRules.all() : PlanRules.recommended();
        return chosen.without(chosen.rules().stream()
                .map(rule -> rule.id())
                .filter(skippedIds::contains)
                .toArray(String[]::new));
    }

    private void takeRecorded(Path folder, List<String> skippedIds) {
        if (all || !only.isEmpty()) {
            throw new IllegalArgumentException("--all and --rule do not work on " + folder
                    + ": its plans were held to rules when they were recorded. --skip does.");
        }
        List<RulesRecord> recorded = RecordedRun.read(folder).ruleChecks();
        List<PlanEntry> incomplete = PlanEntry.incomplete(folder);
        unchecked.addAll(incomplete);
        if (recorded.isEmpty() && incomplete.isEmpty()) {
            throw new IllegalArgumentException("No plan in " + folder + " was held to rules when it was recorded");
        }
        for (RulesRecord check : recorded) {
            List<RecordedViolation> kept = check.findings().stream()
                    .filter(finding -> !skippedIds.contains(finding.ruleId()))
                    .toList();
            checks.add(new RulesRecord(check.className(), check.testName(), check.check(), kept, check.userRules()));
        }
    }

    /** A stream or a loop repeats one query, so a finding is listed for the first few of a name and call site. */
    private void checkRun(String input, RuleSet rules) {
        EventLog log = logReader.withQueries(input, terminal);
        unchecked.addAll(RunComparison.gaps(log));
        Map<List<String>, Integer> repeats = new HashMap<>();
        for (LoggedQuery query : log.queries()) {
            String name = log.name() + ", " + query.title();
            query.whyUnreadable()
                    .ifPresent(
                            reason -> unchecked.add(PlanEntry.unreadable(name, new IllegalArgumentException(reason))));
            query.failure()
                    .map(failure -> "It " + failure + ", so the rules saw only a part of its run")
                    .ifPresent(reason -> unchecked.add(PlanEntry.inconclusive(name, reason)));
            List<RecordedViolation> findings =
                    RuleCheck.findings(initial.wanted ? query.plan() : query.latest(), rules);
            Set<String> repeated = findings.stream()
                    .filter(finding -> finding.status() == RecordedViolation.Status.NEW)
                    .map(RecordedViolation::ruleId)
                    .distinct()
                    .filter(rule -> repeats.merge(List.of(query.name(), query.callSite(), rule), 1, Integer::sum)
                            > MOST_REPEATS)
                    .collect(Collectors.toSet());
            checks.add(new RulesRecord(
                    name,
                    "",
                    "",
                    findings.stream()
                            .filter(finding -> !repeated.contains(finding.ruleId()))
                            .toList(),
                    Map.of()));
        }
    }

    private void checkOneOfMany(String file, Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException | UncheckedIOException e) {
            unchecked.add(PlanEntry.unreadable(file, e));
        }
    }

    private void check(Source source, RuleSet rules) {
        if (source.isOutline()) {
            throw new IllegalArgumentException(source.name() + " is a snapshot, which lacks the filters and sizes that"
                    + " rules read. Give explain output, or the folder of the listener or test run.");
        }
        Plan plan = source.plan(initial.wanted);
        List<RecordedViolation> findings = RuleCheck.findings(plan, rules);
        if (findings.stream().noneMatch(finding -> finding.status() == RecordedViolation.Status.NEW)) {
            // Without a violation, a check fails only if the plan shows too little for a pass to mean anything.
            RuleCheck.failure(plan, rules).ifPresent(blindness -> {
                throw new IllegalArgumentException(source.name() + ": " + blindness.strip());
            });
        }
        checks.add(new RulesRecord(source.name(), "", "", findings, Map.of()));
    }
}
