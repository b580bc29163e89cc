package dev.planunit.internal.spark.job;

import dev.planunit.plan.Plan;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;

/** Hands on the plan of every action and write of an application, as each ends. Nothing here can fail the job. */
public final class ApplicationWatch extends Watch {
    private final SparkContext context;
    private final BiConsumer<Plan, Boolean> plans;
    private final Consumer<Throwable> faults;

    private ApplicationWatch(SparkContext context, BiConsumer<Plan, Boolean> plans, Consumer<Throwable> faults) {
        super(null);
        this.context = context;
        this.plans = plans;
        this.faults = faults;
    }

    /** From now on {@code plans} gets each plan, and whether it is part of a micro-batch. */
    public static void start(SparkContext context, BiConsumer<Plan, Boolean> plans, Consumer<Throwable> faults) {
        listenTo(context);
        new ApplicationWatch(context, plans, faults).openEverywhere();
    }

    @Override
    protected void started(Execution execution) {}

    @Override
    protected void ended(Execution execution) {
        try {
            if (context.isStopped()) {
                close();
            } else if (execution.isRoot()) {
                execution.plans().forEach(plan -> plans.accept(plan, execution.isMicroBatch()));
            }
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            faults.accept(e);
        }
    }
}
