package dev.planunit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.testing.Cases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The catalogue on the slow queries, their fixes and the look-alikes of {@code src/test/resources/cases}. */
@Tag("spark")
class SharedCasesTest {
    /** The rule that must tell a pair of each kind apart. Another rule that happens to differ does not count. */
    private static final Map<String, String> RULE_BY_KIND = Map.ofEntries(
            Map.entry("partition-pruning-lost", "partition-pruning-lost"),
            Map.entry("filter-blocked-above-scan", "filter-blocked"),
            Map.entry("pushdown-lost-by-cast", "cast-blocks-pushdown"),
            Map.entry("pushdown-lost-by-function", "function-blocks-pushdown"),
            Map.entry("pushdown-lost-by-char-padding", "char-padding-blocks-pushdown"),
            Map.entry("typed-lambda-hides-query", "lambda-hides-query"),
            Map.entry("no-partial-aggregation", "no-partial-aggregation"),
            Map.entry("rdd-round-trip", "rdd-round-trip"),
            Map.entry("nested-pruning-lost", "nested-pruning-lost"),
            Map.entry("not-in-null-aware-join", "not-in-subquery"),
            Map.entry("non-equi-join", "non-equi-join"),
            Map.entry("accidental-cross-join", "accidental-cross-join"),
            Map.entry("join-key-type-mismatch", "join-key-type-mismatch"),
            Map.entry("bucketing-defeated", "bucketing-defeated"),
            Map.entry("join-hint-ignored", "hint-ignored"),
            Map.entry("window-without-partition", "window-without-partition"),
            Map.entry("expand-row-multiplication", "multiple-distinct-aggregates"),
            Map.entry("sort-aggregate", "sort-aggregate"),
            Map.entry("parallelism-collapsed", "parallelism-collapsed"),
            Map.entry("limit-inside-query", "large-limit-inside-query"),
            Map.entry("redundant-shuffle", "redundant-shuffle"),
            Map.entry("repeated-scan", "scan-per-branch"),
            Map.entry("repeated-expensive-expression", "repeated-expensive-call"),
            Map.entry("plan-explosion", "expression-explosion"),
            Map.entry("cache-hides-pruning", "cache-hides-pruning"),
            Map.entry("dynamic-pruning-lost", "dynamic-pruning-lost"),
            Map.entry("jdbc-single-partition", "jdbc-single-partition"),
            Map.entry("jdbc-filter-not-pushed", "jdbc-filter-not-pushed"),
            Map.entry("window-group-limit-lost", "window-group-limit-lost"),
            Map.entry("wasted-global-sort", "wasted-global-sort"),
            Map.entry("write-sort-dropped", "write-sort-dropped"),
            Map.entry("codegen-lost", "codegen-lost"),
            Map.entry("unsplittable-text-scan", "unsplittable-scan"));

    @Test
    void theRuleOfItsKindTellsEachSlowQueryFromItsFix() {
        List<String> missed = new ArrayList<>();
        for (Cases.Pair pair : Cases.pairs()) {
            Set<String> onlyOnBad = Fired.ids(PlanRules.all(), pair.bad().plan());
            onlyOnBad.removeAll(Fired.ids(PlanRules.all(), pair.good().plan()));
            if (!onlyOnBad.contains(RULE_BY_KIND.get(pair.kind()))) {
                missed.add(pair.id() + " " + onlyOnBad);
            }
        }
        System.out.printf(
                "%d of %d pairs told apart%n",
                Cases.pairs().size() - missed.size(), Cases.pairs().size());
        assertThat(missed).isEmpty();
    }

    @Test
    void recommendedRulesAreQuietOnFixesAndLookAlikes() {
        List<Cases.Query> harmless = new ArrayList<>(Cases.lookAlikes());
        Cases.pairs().forEach(pair -> harmless.add(pair.good()));
        Map<String, List<Violation>> noise = new TreeMap<>();
        harmless.forEach(query -> noise.put(query.id(), PlanRules.recommended().evaluate(query.plan())));
        noise.values().removeIf(List::isEmpty);
        System.out.printf("%d of %d fixes and look-alikes flagged%n", noise.size(), harmless.size());
        assertThat(noise).isEmpty();
    }
}
