package dev.planunit.internal.job;

import dev.planunit.internal.plan.JobFacts;
import dev.planunit.internal.plan.PhysicalPlan;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import java.util.AbstractList;
import java.util.List;

/** The plans that a capture or a dry run collected. */
public final class RecordedJob extends AbstractList<Plan> implements JobPlans {
    private final List<Plan> plans;
    private final JobFacts facts;

    private final List<String> madeUpAnswers;
    private final List<String> fileChanges;

    private RecordedJob(List<Plan> plans, JobFacts facts, List<String> madeUpAnswers, List<String> fileChanges) {
        this.plans = plans.stream()
                .<Plan>map(plan -> PhysicalPlan.of(plan).inJob(facts))
                .toList();
        this.facts = facts;
        this.madeUpAnswers = List.copyOf(madeUpAnswers);
        this.fileChanges = List.copyOf(fileChanges);
    }

    public static JobPlans ofRun(List<Plan> plans) {
        return new RecordedJob(plans, JobFacts.NONE, List.of(), List.of());
    }

    public static JobPlans ofDryRun(List<Plan> plans, JobFacts facts, Transcript transcript, List<String> fileChanges) {
        return new RecordedJob(plans, facts, transcript.madeUpAnswers(), fileChanges);
    }

    /** Those of a job's plans, or of a copy or a part of them. A dry run has them even if it has no plan. */
    public static List<JobFacts> factsOf(List<Plan> plans) {
        if (plans instanceof RecordedJob job) {
            return List.of(job.facts);
        }
        return plans.stream()
                .map(plan -> PhysicalPlan.of(plan).job())
                .distinct()
                .toList();
    }

    @Override
    public List<String> madeUpAnswers() {
        return madeUpAnswers;
    }

    @Override
    public List<String> fileChanges() {
        return fileChanges;
    }

    @Override
    public List<Plan> writes() {
        return plans.stream().filter(plan -> !plan.nodes(Write.class).isEmpty()).toList();
    }

    @Override
    public String outline() {
        return JobOutline.of(plans);
    }

    @Override
    public Plan get(int index) {
        return plans.get(index);
    }

    @Override
    public int size() {
        return plans.size();
    }
}
