package dev.planunit.internal.spark.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.plan.Metric;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds pruning verdicts against the files that a run really opens, over seeded random predicates. */
@Tag("spark")
class PruningAgreementTest {
    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "DELTA", "ICEBERG"})
    void onAFewPredicates(Sources source) {
        agree(source, new Random(7), 8);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "DELTA", "ICEBERG"})
    void onManyPredicates(Sources source) {
        agree(source, new Random(2027), 60);
    }

    private static void agree(Sources source, Random random, int predicates) {
        Set<Boolean> verdicts = new HashSet<>();
        for (int i = 0; i < predicates; i++) {
            String where = predicate(random, new ArrayList<>(List.of("day", "region", "amount", "device")), 2);
            Plan plan = source.plan("amount", where);
            Scan scan = plan.scans(source.table).get(0);
            long predicted = scan.selected().value().partitions();
            Scan ran = plan.context().executed().value().scans(source.table).get(0);

            assertThat(ran.metric(Metric.PARTITIONS_READ).value()).as(where).isEqualTo(predicted);
            // The rows that come out of the scan are Spark's own count, and no filter here can skip part of a file.
            assertThat(ran.metric(Metric.OUTPUT_ROWS).value()).as(where).isEqualTo(predicted * 10);
            assertThat(scan.prunes().value()).as(where).isEqualTo(predicted < Sources.PARTITIONS);
            verdicts.add(scan.prunes().value());
        }
        assertThat(verdicts).containsOnly(true, false);
    }

    /** Each column occurs once, so that no predicate is a tautology or a contradiction. */
    private static String predicate(Random random, List<String> columns, int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return condition(random, columns.remove(random.nextInt(columns.size())));
        }
        return "(" + predicate(random, columns, depth - 1) + (random.nextBoolean() ? " AND " : " OR ")
                + predicate(random, columns, depth - 1) + ")";
    }

    private static String condition(Random random, String column) {
        List<String> conditions =
                switch (column) {
                    case "day" ->
                        List.of(
                                "day = 2",
                                "day > 2",
                                "day IN (1, 3)",
                                "day != 3",
                                "day BETWEEN 2 AND 3",
                                "day % 2 = 0",
                                "CAST(day AS STRING) = '2'",
                                "day IS NOT NULL");
                    case "region" ->
                        List.of(
                                "region = 'eu'",
                                "region LIKE 'u%'",
                                "upper(region) = 'EU'",
                                "NOT region = 'us'",
                                "region IS NOT NULL");
                    case "amount" -> List.of("amount = 3", "amount > 4", "amount % 2 = 0", "amount IS NOT NULL");
                    default -> List.of("device.os = 'a'", "length(device.model) = 1");
                };
        return conditions.get(random.nextInt(conditions.size()));
    }
}
