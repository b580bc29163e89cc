package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the declared slices of a column save a scan. {@link RealRowGroupsTest} holds that against real runs. */
class RowGroupsTest extends OnDeclaredTables {
    private static final String TIMESTAMP_TYPE = "spark.sql.parquet.outputTimestampType";
    private static final String BY_DAY = "day BETWEEN '2025-03-03' AND '2025-03-09'";
    private static final String BY_TIME = "to_date(ts) BETWEEN '2025-03-03' AND '2025-03-09'";
    private static final String TABLE = """
            CREATE TABLE %1$s (id BIGINT, ts TIMESTAMP, fare DOUBLE, day DATE) USING %2$s PARTITIONED BY (day)
            TBLPROPERTIES ('planunit.size' = '365 GB', 'planunit.rows' = '3650000000',
              'planunit.partitions.day' = '2025-01-01..2025-12-31',
              'planunit.column.id' = 'min=1, max=3650000000%3$s',
              'planunit.column.ts' = 'min=2025-01-01, max=2026-01-01, nullCount=0%3$s');
            """;

    @BeforeEach
    void declareRides(Tables tables) {
        spark.conf().set(TIMESTAMP_TYPE, "TIMESTAMP_MICROS");
        tables.loadSql(TABLE.formatted("sliced", "parquet", ", slices=365") + TABLE.formatted("plain", "parquet", ""));
    }

    private static String fares(String table, String filter) {
        return "SELECT fare FROM " + table + " WHERE " + filter;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ts >= '2025-03-03' AND ts < '2025-03-10'                          | 8
            ts >= '2025-12-02'                                                | 31
            ts < '2025-01-31' AND fare > 5                                    | 31
            id = 7                                                            | 1
            id IN (7, 900000000, 2000000000)                                  | 3
            id BETWEEN 5 AND 500                                              | 1
            ts >= '2025-03-03' AND ts < '2025-03-10' AND id < 1825000000      | 8
            ts >= '2025-03-03' AND ts < '2025-03-10' AND month(day) = 3       | 8
            ts >= '2025-03-03' AND ts < '2025-03-10' AND day = '2025-03-03'   | 1
            id = 7 AND day = '2025-01-01'                                     | 1
            id <> 7                                                           | 365
            ts IS NULL                                                        | 365
            id = 7 OR fare = 3                                                | 365
            date_format(ts, 'yyyy-MM') = '2025-03'                            | 365
            """)
    void aFilterReadsTheSlicesThatItTouchesAndKeepsAsManyRows(String filter, int days) {
        Plan plan = plan(fares("sliced", filter));

        assertThat(plan.cost().rowsOf(plan.scans("sliced").get(0)).value().doubleValue())
                .isCloseTo(days * 1e7, withinPercentage(3));
        assertThat(rows(fares("sliced", filter))).isCloseTo(rows(fares("plain", filter)), withinPercentage(7));
    }

    @Test
    void aFilterThatIsNoLongerPushedIsChargedForAllRowGroups() {
        PlanDiff diff = PlanDiff.between(
                plan(fares("sliced", BY_TIME)), plan(fares("sliced", "date_format(ts, 'yyyyMMdd') = '20250303'")));

        assertThat(diff.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(diff.toString()).contains("lost its pushed filter on ts");
        assertThat(read(fares("sliced", BY_TIME)))
                .isCloseTo(read(fares("plain", BY_TIME)) * 8 / 365, withinPercentage(3));
    }

    @Test
    void skippedFilesAreStillOpened() {
        assertThat(work(fares("sliced", BY_TIME)) / work(fares("sliced", BY_DAY)))
                .isBetween(2.0, 10.0);
    }

    @Test
    void textHasNoFooters(Tables tables) {
        tables.loadSql(TABLE.formatted("lines", "csv", ", slices=365"));

        assertThat(read(fares("lines", BY_TIME))).isEqualTo(365 * GB);
    }

    @Test
    void thatATimestampMayFollowTheDaysOnlyWidensTheRange() {
        Amount pushed = PlanCost.of(plan(fares("plain", BY_TIME))).knownPart(Measure.BYTES_READ);
        spark.conf().set(TIMESTAMP_TYPE, "INT96");
        Amount ignored = PlanCost.of(plan(fares("sliced", BY_TIME))).knownPart(Measure.BYTES_READ);

        assertThat(pushed.likely()).isEqualTo(ignored.likely()).isEqualTo(ignored.low());
        assertThat(pushed.low()).isLessThan(pushed.likely() * 7 / 365);
        assertThat(pushed.narrowedBy()).contains("slices in 'planunit.column.ts' of plain");
    }
}
