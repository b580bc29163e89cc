package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A table that a job writes and then reads is larger either because of an edit or because its source has grown. */
class StagedRowsTest {
    /** Stages some days of orders, and then does a hundred times that work on them. */
    private static String job(int days) {
        return """
                planunit outline 2
                | revision: 1
                Command Job
                +- Write daily parquet append
                   | cost: work 1 MB, rows 100
                   | query: (377366)
                   | declarations: (%4$06x)
                   Aggregate hash by customer_id
                   | functions: sum
                   | cost: work %2$d00 GB, rows 100
                   Scan stage parquet
                   | columns: amount, customer_id
                   | cost: work %2$d GB, rows %2$dM, read %2$d GB
                   | data: table %2$d GB
                +- Write stage parquet overwrite
                   | replaces: the table
                   | cost: work %2$d GB, rows %2$dM
                   | query: (000000)
                   | declarations: (%5$06x)
                   Scan orders parquet
                   | partition filters: day > ?
                   | columns: amount, customer_id
                   | cost: work %2$d GB, rows %2$dM, read %2$d GB
                   | data: days %1$d, partitions %1$d, selected %2$d GB, table %3$d00 GB
                   | selected by: (%1$06x)
                """.formatted(days, days, 1, days, 1);
    }

    @Test
    void aWiderWindowCostsWhatItsReadersPay() {
        PlanDiff diff = PlanDiff.betweenOutlines(job(2), job(8));

        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff.workFactor().orElseThrow()).isBetween(3.9, 4.1);
        assertThat(PlanDiff.betweenOutlines(job(8), job(2)).verdict()).isEqualTo(Verdict.BETTER);
    }
}
