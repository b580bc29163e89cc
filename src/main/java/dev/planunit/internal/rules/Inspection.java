package dev.planunit.internal.rules;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.analysis.RowChanges;
import dev.planunit.internal.analysis.size.DataSize;
import dev.planunit.internal.defect.Defect;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One rule's look at one plan. It collects what the rule finds, and what the rule could not see. */
public final class Inspection {
    private static final String UNCHECKED = "unchecked";

    private final boolean oneOfMany;
    private final InspectedPlan subject;
    private final List<Found> violations = new ArrayList<>();
    private @Nullable String whySkipped;
    private boolean unreadable;
    private boolean selected;
    private boolean lacksMetrics;

    /** {@code oneOfMany} is true for a rule that the user did not write or pick, but took with a whole catalogue. */
    public Inspection(boolean oneOfMany, InspectedPlan subject) {
        this.oneOfMany = oneOfMany;
        this.subject = subject;
    }

    public Plan plan() {
        return subject.plan();
    }

    public DataSize sizes() {
        return DataSize.of(plan());
    }

    /** The operators of one kind. If the plan may hide some, the rule counts as not having applied. */
    public <N extends Node> List<N> nodes(Class<N> kind) {
        needs(kind);
        return plan().nodes(kind);
    }

    /** Notes that the rule has not applied if the plan may hide operators of this kind. */
    public void needs(Class<? extends Node> kind) {
        subject.blindSpot(kind).ifPresent(why -> {
            // Most PySpark texts start from an RDD. The catalogue judges the operators above it, and the rule
            // rdd-round-trip reports that those below cannot be seen.
            if (oneOfMany && subject.showsAllAboveRdds(kind)) {
                return;
            }
            cannotApply(why);
            unreadable |= subject.hasUnreadable(kind);
        });
    }

    /** The scans of tables that are not declared small. */
    public List<Scan> scansThatMatter() {
        needs(Scan.class);
        return subject.scansThatMatter();
    }

    /** Reports a violation, unless the operator is a copy that will not run. */
    public void report(Node node, String message, Supplier<Explanation> explanation) {
        report(node, "", message, explanation);
    }

    /** As above; the topic, such as a column's name, tells apart the violations of one operator in a baseline. */
    public void report(Node node, String topic, String message, Supplier<Explanation> explanation) {
        if (!RowChanges.isFormatsOwn(plan(), node)
                || Operator.of(node).metrics().isKnown()) {
            reportAnywhere(node, topic, message, explanation);
        }
    }

    /** As above, also for an operator that a table's format has added and the author cannot rewrite. */
    public void reportAnywhere(Node node, String topic, String message, Supplier<Explanation> explanation) {
        if (plan().runs(node)) {
            violations.add(
                    new Found(node, topic, message, () -> explanation.get().note(emptySelectionBelow(node))));
        }
    }

    private String emptySelectionBelow(Node node) {
        return node instanceof Scan ? "" : EmptySelections.below(plan(), node).orElse("");
    }

    /** What another rule finds in the same plan. */
    List<Found> findingsOf(RuleDefinition rule) {
        Inspection other = new Inspection(oneOfMany, subject);
        rule.search().accept(other);
        return other.violations;
    }

    public void report(Defect defect) {
        report(defect.node(), defect.topic(), defect.sentence(), defect::explanation);
    }

    /** Reports those defects whose operator takes in more rows than one task copes with. */
    public void reportUnlessSmall(List<Defect> defects) {
        defects.stream()
                .filter(defect -> !sizes().inputFitsOneTask(defect.node()))
                .forEach(this::report);
    }

    /** Reports a suspect operator that the plan lacks the facts to clear. It fails a check like any violation. */
    public void undecided(Node node, String why) {
        report(
                node,
                UNCHECKED,
                plan().describe(node) + " cannot be checked, because " + why + ".",
                () -> Explanation.NONE);
    }

    /** Notes that the plan lacks a whole kind of evidence, such as metrics. */
    public void cannotApply(String why) {
        if (whySkipped == null) {
            whySkipped = why;
        }
    }

    /** The same for metrics, which the final plan of a captured query has. */
    public void needsMetrics() {
        cannotApply("the plan has no metrics, which only afterExecution() and Plans.capture give");
        lacksMetrics = true;
    }

    public boolean lacksMetrics() {
        return lacksMetrics;
    }

    /** The fact's value. If it is unknown, the rule counts as not having applied. */
    public <T> Optional<T> known(Fact<T> fact) {
        if (!fact.isKnown()) {
            cannotApply(fact.whyUnknown());
        }
        return fact.optional();
    }

    public void noteSelection() {
        selected = true;
    }

    public boolean hasReported(Node node) {
        return violations.stream().anyMatch(found -> found.node == node);
    }

    public List<Found> violations() {
        return violations;
    }

    public Optional<String> whySkipped() {
        return Optional.ofNullable(whySkipped);
    }

    /** Whether the rule met an operator that may break it, and that PlanUnit cannot read. */
    public boolean metUnreadable() {
        return unreadable;
    }

    public boolean selectedAnything() {
        return selected;
    }

    /** One violation. Its explanation can be costly, since it may list files, so it is worked out on request. */
    public record Found(Node node, String topic, String message, Supplier<Explanation> explanation) {}
}
