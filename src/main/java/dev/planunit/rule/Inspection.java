package dev.planunit.rule;

import dev.planunit.internal.why.Explanation;
import dev.planunit.internal.why.Finding;
import dev.planunit.internal.why.Offence;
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
final class Inspection {
    private static final String UNCHECKED = "unchecked";

    private final Rule rule;
    private final Subject subject;
    private final List<Violation> violations = new ArrayList<>();
    private @Nullable String whySkipped;
    private boolean unreadable;
    private boolean selected;

    Inspection(Rule rule, Subject subject) {
        this.rule = rule;
        this.subject = subject;
    }

    Plan plan() {
        return subject.plan();
    }

    Smallness smallness() {
        return subject.smallness();
    }

    /** The operators of one kind. If the plan may hide some, the rule counts as not having applied. */
    <N extends Node> List<N> nodes(Class<N> kind) {
        needs(kind);
        return plan().nodes(kind);
    }

    /** Notes that the rule has not applied if the plan may hide operators of this kind. */
    void needs(Class<? extends Node> kind) {
        subject.blindSpot(kind).ifPresent(why -> {
            // Most PySpark texts start from an RDD. The catalogue judges the rest, and rdd-round-trip owns up to the
            // gap.
            if (rule.origin() == Rule.Origin.CATALOGUE && subject.showsAllAboveRdds(kind)) {
                return;
            }
            cannotApply(why);
            unreadable |= subject.hasUnreadable(kind);
        });
    }

    /** The scans of tables that are not declared small. */
    List<Scan> scansThatMatter() {
        needs(Scan.class);
        return subject.scansThatMatter();
    }

    /** Reports a violation, unless the operator is a copy that will not run. */
    void report(Node node, String message, Supplier<Explanation> explanation) {
        report(node, "", message, explanation);
    }

    /** As above; the topic, such as a column's name, tells apart the violations of one operator in a baseline. */
    void report(Node node, String topic, String message, Supplier<Explanation> explanation) {
        if (plan().runs(node)) {
            violations.add(new Violation(rule, plan(), node, topic, () -> new Finding(message, explanation.get())));
        }
    }

    void report(Offence offence) {
        report(offence.node(), offence.topic(), offence.sentence(), offence::explanation);
    }

    /** Reports those offences whose operator takes in more rows than one task copes with. */
    void reportUnlessSmall(List<Offence> offences) {
        offences.stream()
                .filter(offence -> !smallness().inputFitsOneTask(offence.node()))
                .forEach(this::report);
    }

    /** Reports a suspect operator that the plan lacks the facts to clear. It fails a check like any violation. */
    void undecided(Node node, String why) {
        report(
                node,
                UNCHECKED,
                plan().describe(node) + " cannot be checked, because " + why + ".",
                () -> Explanation.NONE);
    }

    /** Notes that the plan lacks a whole kind of evidence, such as metrics. */
    void cannotApply(String why) {
        if (whySkipped == null) {
            whySkipped = why;
        }
    }

    /** The fact's value. If it is unknown, the rule counts as not having applied. */
    <T> Optional<T> known(Fact<T> fact) {
        if (!fact.isKnown()) {
            cannotApply(fact.whyUnknown());
        }
        return fact.optional();
    }

    void noteSelection() {
        selected = true;
    }

    List<Violation> violations() {
        return violations;
    }

    Optional<String> whySkipped() {
        return Optional.ofNullable(whySkipped);
    }

    /** Whether the rule met an operator that may break it, and that PlanUnit cannot read. */
    boolean metUnreadable() {
        return unreadable;
    }

    boolean selectedAnything() {
        return selected;
    }
}
