package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Measure;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Coalesce;
import java.util.List;

/** The few tasks of a coalesce do all the work since the last shuffle, and read even what a filter then drops. */
record CoalesceCostRule(Coalesce coalesce, OperatorInputs inputs) implements CostRule {
    @Override
    public Flow output() {
        Flow input = inputs.first();
        return narrows() ? input.withStage(new Flow.Stage(coalesce.partitions(), input.stage.input())) : input;
    }

    @Override
    public void charge(Flow output, Charges charges) {
        if (narrows()) {
            charges.record(Measure.LARGEST_TASK, largestTask());
        }
    }

    @Override
    public List<Hazard> hazards(Flow output) {
        String cause = "the query asks for " + Words.count(coalesce.partitions(), "partition");
        return narrows() ? List.of(Hazards.ofTask(coalesce, largestTask(), cause)) : List.of();
    }

    private boolean narrows() {
        return coalesce.partitions() < inputs.first().stage.tasks();
    }

    /** An explode or a join may make far more of the bytes that the tasks take in. */
    private Amount largestTask() {
        Amount made = inputs.first().bytes().times(1 / Thresholds.BEST_COMPRESSION);
        return inputs.first().stage.input().max(made).times(1.0 / coalesce.partitions());
    }
}
