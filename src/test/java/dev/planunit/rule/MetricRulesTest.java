package dev.planunit.rule;

import static dev.planunit.testing.TestPlans.column;
import static dev.planunit.testing.TestPlans.named;
import static dev.planunit.testing.TestPlans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.ExchangeNode;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.model.node.ShuffleReadNode;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.PlanContext;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import dev.planunit.testing.TestPlans;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits of the rules that need a run, at sizes that no test can afford to run. */
class MetricRulesTest {
    private static final long KB = 1 << 10;
    private static final long MB = 1 << 20;

    @ParameterizedTest
    @CsvSource(textBlock = """
            # largest, median and total MB, how AQE reads it, whether it is skew
            257, 50, 9000, coalesced, true
            256, 50, 9000, coalesced, false
            300, 60, 9000, coalesced, false
            257, 50, 9000, split,     false
            257, 50, 9000, local,     false
            1,   0,  2,    coalesced, true
            1,   0,  3,    coalesced, false
            """)
    void skewIsALargePartitionThatAqeLeftWhole(long largest, long median, long total, String read, boolean flagged) {
        Map<Metric, Long> sizes = Map.of(
                Metric.LARGEST_PARTITION_BYTES,
                largest * MB,
                Metric.MEDIAN_PARTITION_BYTES,
                median * MB,
                Metric.SHUFFLE_BYTES,
                total * MB);
        Exchange shuffle = new ExchangeNode(
                measured(sizes, scan("t", "id")),
                ExchangeKind.HashPartitioning,
                List.of(column("id")),
                OptionalInt.of(200),
                Exchange.Origin.REQUIRED);
        Node root = new ShuffleReadNode(
                named("AQEShuffleRead", List.of(), shuffle),
                true,
                read.equals("split"),
                read.equals("local"),
                OptionalInt.empty());

        assertThat(flags("skew", root)).isEqualTo(flagged);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # files, partitions, KB in each file, whether they are many and small
            50, 10, 1023, true
            49, 1,  1,    false
            50, 11, 1,    false
            50, 10, 1024, false
            """)
    void aScanReadsManySmallFiles(long files, long partitions, long each, boolean flagged) {
        Scan plain = scan("t", "id");
        Scan scan = new ScanNode(
                measured(Map.of(
                        Metric.FILES_READ,
                        files,
                        Metric.PARTITIONS_READ,
                        partitions,
                        Metric.BYTES_READ,
                        files * each * KB)),
                plain.table(),
                plain.readColumns(),
                plain.partitionFilters(),
                plain.dynamicPruning(),
                plain.pushedFilters(),
                plain.selected(),
                plain.reader());

        assertThat(flags("small-files", scan)).isEqualTo(flagged);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # whether the table is partitioned, the keys of the shuffle before the write, whether it is flagged
            true,  day,    false
            true,  day id, true
            true,  '',     true
            false, day,    true
            """)
    void aWriteMayMakeOneSmallFileForEachPartition(boolean partitioned, String shuffledBy, boolean flagged) {
        Scan target = scan("out", List.of("id"), partitioned ? List.of("day") : List.of(), List.of(), List.of());
        List<Expression> keys = Stream.of(shuffledBy.split(" ", -1))
                .filter(key -> !key.isEmpty())
                .map(TestPlans::column)
                .toList();
        Node rows = new ExchangeNode(
                named("Exchange", keys, scan("t", "day", "id")),
                keys.isEmpty() ? ExchangeKind.RoundRobinPartitioning : ExchangeKind.HashPartitioning,
                keys,
                OptionalInt.of(200),
                Exchange.Origin.REPARTITION);
        Operator operator = measured(Map.of(Metric.FILES_WRITTEN, 90L, Metric.BYTES_WRITTEN, MB), rows);

        assertThat(flags("small-files", new WriteNode(operator, target.table(), Write.Mode.APPEND, List.of(), true)))
                .isEqualTo(flagged);
    }

    private static Operator measured(Map<Metric, Long> metrics, Node... children) {
        return Operator.named("Measured")
                .children(List.of(children))
                .metrics(Fact.of(metrics))
                .build();
    }

    private static boolean flags(String rule, Node root) {
        Plan plan =
                new PhysicalPlan(root, QueryFacts.unknown(PlanContext.Stage.EXECUTED, "the plan was built by hand"));
        return Fired.ids(PlanRules.recommended(), plan).contains(rule);
    }
}
