package dev.planunit.internal.spark.job;

import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.hooks.Owner.Reach;
import dev.planunit.internal.spark.session.SharedContext;
import dev.planunit.plan.Plan;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import scala.Option;

/** Hands on the plan of every action and write of an application, as each ends. Nothing here can fail the job. */
public final class ApplicationWatch extends Watch {
    private final BiConsumer<Plan, Boolean> plans;
    private final Consumer<Throwable> faults;
    private final Undo end = new Undo();

    private ApplicationWatch(BiConsumer<Plan, Boolean> plans, Consumer<Throwable> faults) {
        super(null, Reach.APPLICATION);
        this.plans = plans;
        this.faults = faults;
    }

    /** From now on {@code plans} gets each plan, and whether it is part of a micro-batch. */
    public static void start(SparkContext context, BiConsumer<Plan, Boolean> plans, Consumer<Throwable> faults) {
        ApplicationWatch watch = new ApplicationWatch(plans, faults);
        watch.end.add(listenTo(context));
        watch.end.add(watch.open());
        SharedContext.whenStopped(context, watch.end);
    }

    @Override
    protected void started(Execution execution) {}

    @Override
    protected void ended(Execution execution) {
        try {
            if (execution.isRoot()) {
                execution.plans().forEach(plan -> plans.accept(plan, execution.isMicroBatch()));
            }
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            faults.accept(e);
        }
    }

    /** The context of the session that is starting. That of PlanUnit's own sessions is active only while it is in use. */
    public static SparkContext context() {
        Option<SparkContext> active = SparkContext$.MODULE$.getActive();
        return active.isDefined()
                ? active.get()
                : SharedContext.running()
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("No SparkContext is running"));
    }
}
