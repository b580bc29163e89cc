package dev.planunit.internal.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.planunit.internal.record.RecordedViolation;
import dev.planunit.internal.report.PlanEntry.Status;
import dev.planunit.internal.report.Report.Located;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A report as titled lists, which the text and the Markdown summary each print their own way. */
record Section(String title, List<Item> items) {

    /**
     * @param name a plan, test or rule; may be empty
     * @param detail preformatted lines for a reader with room for them
     */
    record Item(String name, List<Line> lines, String detail) {}

    /** A sentence, after a verdict or a rule's id if the label is not empty. */
    record Line(String label, String text, List<String> consequences) {
        Line(String label, String text) {
            this(label, text, List.of());
        }
    }

    /** The sections that have items, the most urgent first. */
    static List<Section> of(Report report) {
        return Stream.of(
                        plans("Worse", report, Status.WORSE),
                        findings("New rule violations", report, RecordedViolation.Status.NEW),
                        plans("Incomplete recordings", report, Status.INCOMPLETE),
                        plans("Inconclusive", report, Status.INCONCLUSIVE),
                        plans("Unreadable", report, Status.UNREADABLE),
                        causes(report),
                        plans("Changed, neither worse nor better", report, Status.NEUTRAL),
                        plans("Better", report, Status.BETTER),
                        plans("New, so not compared", report, Status.NEW),
                        plans("Removed, so not compared", report, Status.REMOVED),
                        findings("Fixed violations, still in the baseline", report, RecordedViolation.Status.FIXED),
                        byRule("Known violations", report, RecordedViolation.Status.KNOWN),
                        byRule("Waived violations", report, RecordedViolation.Status.WAIVED),
                        notApplied(report),
                        new Section(
                                "Rules that selected nothing in this run",
                                report.idleRules().stream()
                                        .map(rule -> new Item(rule, List.of(), ""))
                                        .toList()),
                        new Section(
                                "Unused files",
                                report.unused().stream()
                                        .map(file -> item(file.name(), file.reason()))
                                        .toList()))
                .filter(section -> !section.items().isEmpty())
                .toList();
    }

    private static Section plans(String title, Report report, Status status) {
        return new Section(
                title, report.plans(status).stream().map(Section::plan).toList());
    }

    private static Item plan(PlanEntry plan) {
        List<Line> lines = new ArrayList<>();
        if (!plan.cost().line().isEmpty()) {
            lines.add(new Line("", plan.cost().line()));
        }
        if (plan.accepted()) {
            lines.add(new Line("", "accepted: the snapshot now holds this plan"));
        }
        if (!plan.problem().isEmpty()) {
            lines.add(new Line("", plan.problem()));
        }
        plan.changes().stream()
                .map(change -> new Line(
                        change.verdict().word(), change.sentence(), plan.cost().details(change)))
                .collect(groupingBy(line -> line, LinkedHashMap::new, counting()))
                .forEach((line, times) ->
                        lines.add(new Line(line.label(), line.text() + Words.times(times), line.consequences())));
        return new Item(plan.name(), lines, "");
    }

    // If no two plans share a cause, this section would only repeat the list of plans.
    private static Section causes(Report report) {
        List<Report.Cause> causes = report.causes();
        List<Item> items = new ArrayList<>();
        if (causes.stream().anyMatch(cause -> cause.plans().size() > 1)) {
            for (Report.Cause cause : causes) {
                String text = cause.text() + " (" + Words.count(cause.plans().size(), "plan") + ")";
                items.add(new Item("", List.of(new Line(cause.verdict().word(), text)), ""));
            }
        }
        return new Section("Changes by cause", items);
    }

    private static Section findings(String title, Report report, RecordedViolation.Status status) {
        List<Item> items = new ArrayList<>();
        for (Located located : report.findings(status)) {
            RecordedViolation finding = located.finding();
            items.add(
                    new Item(located.name(), List.of(new Line(finding.ruleId(), finding.message())), finding.detail()));
        }
        return new Section(title, items);
    }

    private static Section byRule(String title, Report report, RecordedViolation.Status status) {
        List<Item> items = new ArrayList<>();
        report.findings(status).stream()
                .map(Located::finding)
                .collect(groupingBy(RecordedViolation::ruleId, LinkedHashMap::new, toList()))
                .forEach((rule, findings) -> items.add(item(
                        rule,
                        findings.get(0).message()
                                + (findings.size() > 1
                                        ? " (and " + Words.number(findings.size() - 1) + " more)"
                                        : ""))));
        return new Section(title, items);
    }

    private static Section notApplied(Report report) {
        Map<String, Set<String>> rulesByReason = report.findings(RecordedViolation.Status.NOT_APPLIED).stream()
                .map(Located::finding)
                .collect(groupingBy(
                        RecordedViolation::message,
                        TreeMap::new,
                        mapping(RecordedViolation::ruleId, toCollection(TreeSet::new))));
        List<Item> items = new ArrayList<>();
        rulesByReason.forEach((reason, rules) -> items.add(item(String.join(", ", rules), reason)));
        return new Section("Rules that could not apply", items);
    }

    private static Item item(String name, String text) {
        return new Item(name, List.of(new Line("", text)), "");
    }
}
