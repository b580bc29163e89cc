package dev.planunit.internal.report;

import dev.planunit.diff.Change;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.record.RecordedRun;
import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.internal.record.RulesRecord;
import dev.planunit.internal.record.UnusedFile;
import dev.planunit.internal.report.PlanEntry.Status;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Everything that a report says, the worst first, and among equally bad plans that with the most work at stake.
 *
 * @param ruleChecks in how many checks a rule could apply
 * @param idleRules the user's rules that selected nothing
 */
public record Report(
        List<PlanEntry> plans,
        List<Located> findings,
        int ruleChecks,
        List<String> idleRules,
        List<UnusedFile> unused) {

    private static final int MOST_GROWN = 10;

    /** A finding, with the test or file that it is about. */
    public record Located(String name, RecordedViolation finding) {
        private List<String> subject() {
            return List.of(name, finding.ruleId());
        }

        private boolean isNotApplied() {
            return finding.status() == RecordedViolation.Status.NOT_APPLIED;
        }
    }

    /** A kind of change, with the names of the plans that have it. */
    record Cause(Verdict verdict, String text, Set<String> plans) {}

    public Report {
        plans = plans.stream()
                .sorted(Comparator.comparing(PlanEntry::status)
                        .thenComparingDouble(plan -> -plan.cost().workAtStake())
                        .thenComparing(PlanEntry::name))
                .toList();
        // A rule that found something has applied, even if not to the whole plan.
        Set<List<String>> applied = findings.stream()
                .filter(located ->
                        !located.isNotApplied() && located.finding().status() != RecordedViolation.Status.FIXED)
                .map(Located::subject)
                .collect(Collectors.toSet());
        findings = findings.stream()
                .filter(located -> !located.isNotApplied() || !applied.contains(located.subject()))
                .sorted(Comparator.comparing(
                                (Located located) -> located.finding().status())
                        .thenComparing(located -> located.finding().ruleId())
                        .thenComparing(Located::name))
                .toList();
    }

    public static Report of(RecordedRun run) {
        return of(run.snapshots().parallelStream().map(PlanEntry::of).toList(), run);
    }

    /** These plans, with the run's findings and unused files. */
    public static Report of(List<PlanEntry> plans, RecordedRun run) {
        List<Located> findings = new ArrayList<>();
        for (RulesRecord check : run.ruleChecks()) {
            String name = check.testName().isEmpty() ? check.className() : check.className() + "/" + check.testName();
            check.findings().forEach(finding -> findings.add(new Located(name, finding)));
        }
        int ruleChecks =
                (int) run.ruleChecks().stream().filter(RulesRecord::hasLooked).count();
        return new Report(plans, findings, ruleChecks, run.idleRules(), run.unused());
    }

    public static Report of(List<PlanEntry> plans) {
        return new Report(plans, List.of(), 0, List.of(), List.of());
    }

    /** Whether a plan that nobody has accepted may be worse, or there is a new violation. */
    public boolean fails() {
        return plans.stream().anyMatch(plan -> plan.mayBeWorse() && !plan.accepted())
                || !findings(RecordedViolation.Status.NEW).isEmpty();
    }

    /** Whether plans were held to rules, and no rule could apply to any of them. */
    public boolean rulesSawNothing() {
        return ruleChecks == 0 && blindChecks() > 0;
    }

    private int blindChecks() {
        return (int) findings.stream()
                .filter(located -> located.finding().equals(RecordedViolation.NOTHING_APPLIED))
                .count();
    }

    public List<PlanEntry> plans(Status status) {
        return plans.stream().filter(plan -> plan.status() == status).toList();
    }

    List<Located> findings(RecordedViolation.Status status) {
        return findings.stream()
                .filter(located -> located.finding().status() == status)
                .toList();
    }

    /** The worst first, and among equals the most common. */
    List<Cause> causes() {
        Map<List<Object>, Cause> causes = new LinkedHashMap<>();
        for (PlanEntry plan : plans) {
            for (Change change : plan.changes()) {
                causes.computeIfAbsent(
                                List.of(change.verdict(), change.cause()),
                                key -> new Cause(change.verdict(), change.cause(), new LinkedHashSet<>()))
                        .plans()
                        .add(plan.name());
            }
        }
        return causes.values().stream()
                .sorted(Comparator.comparing((Cause cause) -> cause.verdict() != Verdict.WORSE)
                        .thenComparing(cause -> -cause.plans().size()))
                .toList();
    }

    /** {@code 3 of 8 plans got worse; 1 new rule violation}. */
    String headline() {
        List<String> parts = new ArrayList<>();
        if (!plans.isEmpty()) {
            parts.add(plansHeadline());
        }
        if (ruleChecks > 0) {
            int violations = findings(RecordedViolation.Status.NEW).size();
            parts.add((violations == 0 ? "no new rule violation" : Words.count(violations, "new rule violation"))
                    + " in " + Words.count(ruleChecks, "check"));
        }
        if (blindChecks() > 0) {
            parts.add("no rule could apply in " + Words.count(blindChecks(), "check"));
        }
        String text = parts.isEmpty() ? "no plan was checked" : String.join("; ", parts);
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    private String plansHeadline() {
        int worse = plans(Status.WORSE).size();
        int changed = plans(Status.NEUTRAL).size() + plans(Status.BETTER).size();
        int compared = worse + changed + plans(Status.UNCHANGED).size();
        String ofAll = " of " + Words.count(compared, "plan");
        List<String> parts = new ArrayList<>();
        if (worse > 0) {
            parts.add(Words.number(worse) + ofAll + " got worse");
        } else if (changed > 0) {
            parts.add(Words.number(changed) + ofAll + " changed, none for the worse");
        } else if (compared > 0) {
            parts.add(Words.count(compared, "plan") + " unchanged");
        }
        for (Status status : List.of(
                Status.INCOMPLETE,
                Status.INCONCLUSIVE,
                Status.UNREADABLE,
                Status.NEW,
                Status.REMOVED,
                Status.RECORDED)) {
            int count = plans(status).size();
            if (count > 0) {
                parts.add(Words.count(count, status == Status.INCOMPLETE ? "recording" : "plan") + " "
                        + Names.of(status));
            }
        }
        return String.join(", ", parts);
    }

    /** Says which of the snapshots that the run renewed have grown most; empty if none has. */
    Optional<String> largestGrowth() {
        List<String> grown = plans.stream()
                .filter(plan -> plan.accepted() && plan.cost().isOutOfDate())
                .filter(plan -> plan.cost().factor().orElse(0) > Thresholds.NOTICEABLE_FACTOR)
                .limit(MOST_GROWN)
                .map(plan -> "  " + plan.name() + ": " + plan.cost().line() + "\n")
                .toList();
        return Optional.of("PlanUnit: with their new figures, these grew most:\n" + String.join("", grown))
                .filter(text -> !grown.isEmpty());
    }
}
