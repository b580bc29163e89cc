package dev.planunit.internal.analysis.cost.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnEstimateTest {
    private static final ColumnEstimate COLUMN = ColumnEstimate.unknown(ColumnType.TEXT, 10_000);

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, -0.5})
    void eachPartRefusesAnImpossibleFigure(double figure) {
        List<ThrowingCallable> changes = List.of(
                () -> COLUMN.withDistinct(figure),
                () -> COLUMN.withRun(figure),
                () -> COLUMN.size().withWidth(figure),
                () -> COLUMN.size().withEntropy(figure),
                () -> new ColumnEstimate.Nulls(figure, true),
                () -> new Frequencies.Entry(Frequencies.hiddenValue(0), figure, false),
                () -> COLUMN.values().withDomains(figure, 1),
                () -> COLUMN.origin().withSourceRows(figure));

        assertThat(changes)
                .allSatisfy(change ->
                        assertThatIllegalArgumentException().isThrownBy(change).withMessageContaining("has " + figure));
    }

    @Test
    void aLimitOnTheValuesReplacesAGuessButNeverRaisesAKnownCount() {
        DistinctValues five = COLUMN.withKnownValues(5).values();

        assertThat(COLUMN.values().atMost(12)).isEqualTo(five.known(12));
        assertThat(five.atMost(12)).isEqualTo(five);
        assertThat(five.atMost(Double.NaN)).isEqualTo(five);
    }

    @Test
    void droppingRowsAtRandomLosesUniqueValuesAndKeepsFrequentOnes() {
        assertThat(COLUMN.withKnownValues(10_000).thinned(10_000, 0.1, 1).distinct())
                .isEqualTo(1000);
        assertThat(COLUMN.withKnownValues(5).thinned(10_000, 0.1, 1).distinct()).isEqualTo(5);
    }
}
