package dev.planunit.rule;

import dev.planunit.internal.why.Explanation;
import dev.planunit.internal.why.Finding;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One place where a plan breaks a rule. */
public final class Violation {
    private final Rule rule;
    private final Plan plan;
    private final Node node;
    private final String topic;
    // Explanations can be costly, since they list files and compare estimates, so they wait for a reader.
    private final Fact<Finding> finding;

    Violation(Rule rule, Plan plan, Node node, String topic, Supplier<Finding> finding) {
        this.rule = rule;
        this.plan = plan;
        this.node = node;
        this.topic = topic;
        this.finding = Fact.lazy(() -> Fact.of(finding.get()));
    }

    public String ruleId() {
        return rule.id();
    }

    /** The offending operator. */
    public Node node() {
        return node;
    }

    /** One sentence that says what is wrong. */
    public String message() {
        return finding.value().summary();
    }

    /** The aligned lines under the message: why Spark chose this, what it costs and what to try. */
    public String details() {
        return explained().facts();
    }

    /** The offending operator and those that the details mention. */
    public List<Node> markedNodes() {
        return explained().explanation().marked().stream().distinct().toList();
    }

    /**
     * The operator, its tables and the columns concerned, without ids, literal values or the rule's wording. With the
     * rule's id it identifies the violation in a baseline.
     */
    public String structure() {
        String tables = node instanceof Scan || node instanceof Write
                ? ""
                : tables().map(Table::name).distinct().sorted().collect(Collectors.joining(", "));
        return plan.describe(node)
                + (topic.isEmpty() ? "" : " [" + topic + "]")
                + (tables.isEmpty() ? "" : " over " + tables);
    }

    boolean concerns(String table) {
        return tables().anyMatch(candidate -> candidate.identity().matches(table));
    }

    private Stream<Table> tables() {
        return Stream.concat(
                node instanceof Write write ? Stream.of(write.table()) : Stream.empty(),
                plan.nodesFeeding(node, Scan.class).stream().map(Scan::table));
    }

    private Finding explained() {
        Explanation specific = finding.value().explanation();
        // The catalogue's general fix would only repeat advice that was worked out for this plan.
        boolean advised = rule.origin() != Rule.Origin.USER
                && !specific.text(Explanation.Label.TRY).isEmpty();
        return new Finding(
                message(),
                specific.cost(rule.reason()).advice(advised ? "" : rule.fix()).marking(node));
    }

    @Override
    public String toString() {
        return ruleId() + ": " + message();
    }
}
