package com.example.orders;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

@SparkPlanTest
class MockedClockTest {
    /** It is final, so that Mockito must rewrite it with its agent. */
    static final class Calendar {
        LocalDate monday() {
            return LocalDate.MIN;
        }
    }

    @Test
    void weekly(SparkSession spark, Tables tables) {
        tables.load(Path.of("src/test/resources/tables.sql"));
        Calendar calendar = mock(Calendar.class);
        when(calendar.monday()).thenReturn(LocalDate.of(2025, 3, 10));

        assertThatPlan(RevenueJob.weekly(spark, calendar.monday())).matchesSnapshot();
    }
}
