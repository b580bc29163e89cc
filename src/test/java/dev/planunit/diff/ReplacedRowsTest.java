package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacedRowsTest {
    private static final String RANGE = "day <= ?, day >= ?";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            day = ?                | the table              | WORSE
            the written partitions | the table              | WORSE
            day <= ?, day >= ?     | day >= ?               | WORSE
            day = ?, region = ?    | day = ?                | WORSE
            day = ?                | the written partitions | NEUTRAL
            day = ?                | day IN ?               | NEUTRAL
            """)
    void replacingMoreIsWorseAndTheReverseBetter(String before, String after, Verdict verdict) {
        assertThat(PlanDiff.betweenOutlines(overwrite(before, ""), overwrite(after, ""))
                        .verdict())
                .isEqualTo(verdict);
        assertThat(PlanDiff.betweenOutlines(overwrite(after, ""), overwrite(before, ""))
                        .verdict())
                .isEqualTo(verdict == Verdict.WORSE ? Verdict.BETTER : verdict);
    }

    @Test
    void aWiderRangeIsWorse() {
        String week = overwrite(RANGE, "| data: replaced 14 GB\n| replaced by: 2025-03-01 2025-03-07 (5f1c2a)\n");
        String grown = week.replace("14 GB", "730 GB");

        assertThat(PlanDiff.betweenOutlines(
                                week, week.replace("2025-03-01", "2025-02-28").replace("14 GB", "16 GB"))
                        .changes())
                .isEmpty();
        assertThat(PlanDiff.betweenOutlines(week, grown.replace("2025-03-01", "2024-03-08"))
                        .regressions())
                .extracting(Change::sentence)
                .containsExactly("the write to daily replaces 730 GB instead of 14 GB");
    }

    private static String overwrite(String replaces, String measures) {
        return "planunit outline 2\nWrite daily delta overwrite\n| replaces: " + replaces + "\n" + measures
                + "Scan orders parquet\n| columns: id\n";
    }
}
