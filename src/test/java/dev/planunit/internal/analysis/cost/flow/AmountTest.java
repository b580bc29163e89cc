package dev.planunit.internal.analysis.cost.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.data.MissingStatistic;
import java.util.List;
import org.junit.jupiter.api.Test;

class AmountTest {
    private static final Amount ROWS = Amount.of(1000).withSpread(3).lacking(MissingStatistic.rowsOf("orders"));
    private static final Amount GUESS =
            Amount.between(0.001, 0.1, 1).lacking(new MissingStatistic("orders", "status", "distinctCount"));

    @Test
    void guessesMakeTheRangeAndSharedDoubtTheSpread() {
        Amount kept = ROWS.times(GUESS);

        assertThat(List.of(kept.low(), kept.likely(), kept.high())).containsExactly(1.0, 100.0, 1000.0);
        assertThat(kept.atMost()).isEqualTo(3000);
    }

    @Test
    void theWiderUncertaintyNamesTheDeclaration() {
        assertThat(ROWS.times(GUESS).narrowedBy()).contains("distinctCount in 'planunit.column.status' of orders");
        assertThat(ROWS.plus(GUESS).narrowedBy()).contains("'planunit.rows' of orders");
    }

    @Test
    void aSmallDoubtfulPartHardlyWidensASum() {
        assertThat(Amount.of(1e6).plus(ROWS).spread()).isLessThan(1.01);
    }

    @Test
    void productsStayFinite() {
        Amount pairs = ROWS;
        for (int join = 0; join < 500; join++) {
            pairs = pairs.times(ROWS);
        }

        assertThat(pairs.atMost()).isFinite();
        assertThat(pairs.rounded()).isEqualTo(Long.MAX_VALUE);
        assertThat(pairs.times(Amount.ZERO).likely()).isZero();
    }
}
