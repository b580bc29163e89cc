package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.plan.Plan;
import dev.planunit.testing.Cases;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("spark")
class EditedQueriesTest {
    static List<Cases.Pair> pairs() {
        return Cases.pairs();
    }

    static List<Edit> edits() {
        return Edit.all();
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void theSlowQueryIsARegressionAndItsFixIsNone(Cases.Pair pair) {
        assertOnlyWorse(diff(pair.good(), pair.bad()));
    }

    @ParameterizedTest
    @MethodSource("edits")
    void anEditGetsItsVerdict(Edit edit) {
        PlanDiff diff = diff(edit.before(), edit.after());

        switch (edit.verdict()) {
            case "worse" -> assertThat(diff.regressions()).as("%s", diff).isNotEmpty();
            case "harmless" -> assertThat(diff.regressions()).isEmpty();
            default -> assertThat(diff.changes()).isEmpty();
        }
    }

    @Test
    void saysWhatChangedAndWhatFollowsFromIt() {
        Cases.Pair pair = Cases.pair("broadcast-hint-names-table-not-alias");
        Plan before = pair.good().plan();
        Plan after = pair.bad().plan();

        PlanDiff diff = PlanDiff.between(before, after);

        assertThat(diff).hasToString("""
                        worse    the join of order_items and products went from broadcast to sort-merge, adding 2 shuffles
                                   that adds 2 sorts
                        worse    Spark now ignores the hint BROADCAST(products)\
                        """);
    }

    @Test
    void thePropertiesHoldBetweenUnrelatedQueries() {
        List<Cases.Pair> pairs = Cases.pairs();
        for (int i = 0; i < pairs.size(); i++) {
            for (int distance = 1; distance < 8; distance++) {
                diff(
                        pairs.get(i).bad(),
                        pairs.get((i + distance) % pairs.size()).good());
            }
        }
    }

    private static void assertOnlyWorse(PlanDiff diff) {
        assertThat(diff.regressions()).as("%s", diff).isNotEmpty();
        assertThat(diff.improvements()).as("regressions of the fix").isEmpty();
    }

    private static PlanDiff diff(Cases.Query before, Cases.Query after) {
        return DiffProperties.check(before.plan().outline(), after.plan().outline());
    }
}
