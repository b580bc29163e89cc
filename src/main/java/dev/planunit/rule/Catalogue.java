package dev.planunit.rule;

import dev.planunit.internal.rules.RuleDefinition;
import dev.planunit.internal.rules.code.CodegenRules;
import dev.planunit.internal.rules.code.OpaqueCodeRules;
import dev.planunit.internal.rules.join.BroadcastRules;
import dev.planunit.internal.rules.join.BucketRules;
import dev.planunit.internal.rules.join.HintRules;
import dev.planunit.internal.rules.join.JoinKeyRules;
import dev.planunit.internal.rules.join.JoinRules;
import dev.planunit.internal.rules.runtime.MetricRules;
import dev.planunit.internal.rules.scan.BlockedFilterRules;
import dev.planunit.internal.rules.scan.DynamicPruningRules;
import dev.planunit.internal.rules.scan.MergeRules;
import dev.planunit.internal.rules.scan.PruningRules;
import dev.planunit.internal.rules.scan.PushdownRules;
import dev.planunit.internal.rules.scan.ReadRules;
import dev.planunit.internal.rules.scan.RepetitionRules;
import dev.planunit.internal.rules.shuffle.AggregateRules;
import dev.planunit.internal.rules.shuffle.CoalesceRules;
import dev.planunit.internal.rules.shuffle.FrameRules;
import dev.planunit.internal.rules.shuffle.KeyRules;
import dev.planunit.internal.rules.shuffle.LimitRules;
import dev.planunit.internal.rules.shuffle.LoadRules;
import dev.planunit.internal.rules.shuffle.RankingRules;
import dev.planunit.internal.rules.shuffle.ShuffleRules;
import dev.planunit.internal.rules.shuffle.SingleTaskRules;
import dev.planunit.internal.rules.shuffle.SizeRules;
import dev.planunit.internal.rules.shuffle.WriteRules;
import java.util.List;
import java.util.stream.Stream;

/** Which rules there are, and which of them are recommended. Each has an entry in docs/catalogue.md. */
final class Catalogue {
    static final RuleSet RECOMMENDED = of(
            PruningRules.LOST,
            PruningRules.NONE_SELECTED,
            DynamicPruningRules.LOST,
            MergeRules.WHOLE_TARGET,
            BlockedFilterRules.BLOCKED,
            BlockedFilterRules.CACHE,
            PushdownRules.CAST,
            PushdownRules.FUNCTION,
            PushdownRules.JDBC,
            ReadRules.NESTED_PRUNING,
            JoinRules.NON_EQUI,
            JoinRules.ACCIDENTAL_CROSS,
            JoinRules.NOT_IN,
            JoinKeyRules.TYPE_MISMATCH,
            BucketRules.DEFEATED,
            HintRules.IGNORED,
            LoadRules.BROADCAST,
            SingleTaskRules.WINDOW,
            CoalesceRules.COLLAPSED,
            LoadRules.TASKS,
            KeyRules.FEW_VALUES,
            KeyRules.NULLS,
            KeyRules.HOT,
            SizeRules.TASK,
            SizeRules.ROW,
            SizeRules.RESULT,
            FrameRules.QUADRATIC,
            SingleTaskRules.JDBC,
            LimitRules.LARGE,
            ShuffleRules.REDUNDANT,
            ShuffleRules.WASTED_SORT,
            RankingRules.LIMIT_LOST,
            WriteRules.SORT_DROPPED,
            WriteRules.TOO_MANY_FILES,
            RepetitionRules.SCAN_PER_BRANCH,
            RepetitionRules.REPEATED_CALL,
            CodegenRules.EXPRESSION_EXPLOSION,
            OpaqueCodeRules.LAMBDA_HIDES_QUERY,
            OpaqueCodeRules.RDD_ROUND_TRIP,
            OpaqueCodeRules.PYTHON_UDF,
            OpaqueCodeRules.PHOTON_FALLBACK,
            OpaqueCodeRules.ENGINE_FALLBACK,
            MetricRules.SKEW,
            MetricRules.SPILL,
            MetricRules.SMALL_FILES,
            MetricRules.JOIN_BLOW_UP);

    static final RuleSet ALL = RECOMMENDED.and(of(
            PruningRules.FULL_SCAN,
            BlockedFilterRules.LATE,
            PushdownRules.CHAR_PADDING,
            PushdownRules.OTHER,
            ReadRules.WHOLE_STRUCT,
            ReadRules.WIDE_CACHE,
            ReadRules.UNSPLITTABLE,
            ReadRules.TEXT_FORMAT,
            JoinRules.CROSS,
            JoinKeyRules.CAST,
            BroadcastRules.NEAR_THRESHOLD,
            SingleTaskRules.OTHER,
            CoalesceRules.NARROW,
            LimitRules.SMALL,
            ShuffleRules.GLOBAL_SORT,
            RankingRules.RANKS_ALL,
            AggregateRules.NO_PARTIAL,
            AggregateRules.DISTINCT,
            AggregateRules.GROUPING_SETS,
            AggregateRules.MULTIPLICATION,
            AggregateRules.SORT,
            AggregateRules.OBJECT_HASH,
            RepetitionRules.REPEATED_SCAN,
            RepetitionRules.REPEATED_PARSE,
            OpaqueCodeRules.LAMBDA,
            CodegenRules.PLAN_EXPLOSION,
            CodegenRules.LOST,
            CodegenRules.INTERPRETED,
            CodegenRules.HUGE_METHOD));

    /** The ids of the rules that judge what a run measured, rather than the query. */
    static final List<String> NEED_METRICS = Stream.of(
                    MetricRules.SKEW, MetricRules.SPILL, MetricRules.SMALL_FILES, MetricRules.JOIN_BLOW_UP)
            .map(RuleDefinition::id)
            .toList();

    private Catalogue() {}

    private static RuleSet of(RuleDefinition... rules) {
        return RuleSet.of(Stream.of(rules)
                .map(rule -> new Rule(
                        rule.id(), rule.demand(), rule.reason(), rule.fix(), Rule.Origin.CATALOGUE, rule.search()))
                .toArray(Rule[]::new));
    }
}
