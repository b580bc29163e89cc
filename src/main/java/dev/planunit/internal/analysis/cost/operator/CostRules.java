package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Sample;
import dev.planunit.plan.Sort;
import dev.planunit.plan.Union;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.function.BiFunction;

/** Finds the rule for an operator. */
public final class CostRules {
    private record Entry<N extends Node>(Class<N> kind, BiFunction<N, OperatorInputs, CostRule> rule) {
        CostRule ruleFor(OperatorInputs inputs) {
            return rule.apply(kind.cast(inputs.node()), inputs);
        }
    }

    private static final List<Entry<?>> RULES = List.of(
            new Entry<>(Project.class, ProjectCostRule::new),
            new Entry<>(Filter.class, FilterCostRule::new),
            new Entry<>(Exchange.class, CostRules::ofExchange),
            new Entry<>(Join.class, JoinCostRule::new),
            new Entry<>(Aggregate.class, AggregateCostRule::new),
            new Entry<>(Sort.class, SortCostRule::new),
            new Entry<>(Reuse.class, ReuseCostRule::new),
            new Entry<>(Limit.class, LimitCostRule::new),
            new Entry<>(Union.class, (union, inputs) -> new UnionCostRule(inputs)),
            new Entry<>(Window.class, WindowCostRule::new),
            new Entry<>(WindowGroupLimit.class, GroupLimitCostRule::new),
            new Entry<>(Expand.class, ExpandCostRule::new),
            new Entry<>(Generate.class, GenerateCostRule::new),
            new Entry<>(Coalesce.class, CoalesceCostRule::new),
            new Entry<>(Sample.class, SampleCostRule::new),
            new Entry<>(Cache.class, CacheCostRule::new),
            new Entry<>(OpaqueCode.class, OpaqueCodeCostRule::new),
            new Entry<>(Write.class, WriteCostRule::new));

    private CostRules() {}

    /** An operator without a rule costs nothing, and passes on its rows if it has any. */
    public static CostRule of(OperatorInputs inputs) {
        Node node = inputs.node();
        // The rules in the list need the rows of an input, which a scan or another leaf does not have.
        if (node instanceof ScanNode scan) {
            return new ScanCostRule(scan, inputs);
        } else if (node instanceof Input input) {
            return new InputCostRule(input, inputs);
        } else if (inputs.flows().isEmpty()) {
            return () -> InputCostRule.rowsOf(node, inputs.measuredOr(Metric.OUTPUT_ROWS, Amount.ZERO));
        }
        for (Entry<?> entry : RULES) {
            if (entry.kind.isInstance(node)) {
                return entry.ruleFor(inputs);
            }
        }
        return () -> inputs.first().withRows(inputs.measuredOr(Metric.OUTPUT_ROWS, inputs.first().rows));
    }

    private static CostRule ofExchange(Exchange exchange, OperatorInputs inputs) {
        return exchange.isShuffle() ? new ShuffleCostRule(exchange, inputs) : new BroadcastCostRule(exchange, inputs);
    }
}
