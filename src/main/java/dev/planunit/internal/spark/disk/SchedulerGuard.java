package dev.planunit.internal.spark.disk;

import dev.planunit.internal.spark.compat.Fields;
import dev.planunit.internal.spark.compat.Reflect;
import java.util.Properties;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.DAGSchedulerEvent;
import org.apache.spark.scheduler.DAGSchedulerEventProcessLoop;
import org.apache.spark.scheduler.JobSubmitted;
import org.apache.spark.scheduler.MapStageSubmitted;

/**
 * Stands before the scheduler's event loop, which every Spark job is handed to, and shows the job to the guards on the
 * thread that submits it.
 */
final class SchedulerGuard extends DAGSchedulerEventProcessLoop {
    private final DAGSchedulerEventProcessLoop loop;

    private SchedulerGuard(DAGScheduler scheduler) {
        super(scheduler);
        loop = scheduler.eventProcessLoop();
    }

    static synchronized void install(SparkContext context) {
        DAGScheduler scheduler = context.dagScheduler();
        if (!(scheduler.eventProcessLoop() instanceof SchedulerGuard)) {
            Fields.replace(scheduler, "eventProcessLoop", new SchedulerGuard(scheduler));
        }
    }

    @Override
    public void post(DAGSchedulerEvent event) {
        if (event instanceof JobSubmitted || event instanceof MapStageSubmitted) {
            Properties properties = Reflect.run(event, "properties") instanceof Properties own ? own : new Properties();
            Guards.all().forEach(guard -> guard.beforeSparkJob(properties));
        }
        loop.post(event);
    }

    @Override
    public void stop() {
        loop.stop();
    }
}
