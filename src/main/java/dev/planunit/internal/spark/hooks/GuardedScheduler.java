package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.ParallelCollectionRDD;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.DAGSchedulerEvent;
import org.apache.spark.scheduler.DAGSchedulerEventProcessLoop;
import org.apache.spark.scheduler.JobSubmitted;
import org.apache.spark.scheduler.MapStageSubmitted;
import org.apache.spark.util.CallSite;
import scala.Function2;
import scala.reflect.ClassTag$;

/**
 * Stands before the scheduler's event loop, which every Spark job is handed to, and shows the job to the guards on the
 * thread that submits it.
 */
final class GuardedScheduler extends DAGSchedulerEventProcessLoop {
    private final DAGSchedulerEventProcessLoop loop;

    private GuardedScheduler(DAGScheduler scheduler) {
        super(scheduler);
        loop = scheduler.eventProcessLoop();
    }

    static void install(SparkContext context, Undo undo) {
        DAGScheduler scheduler = context.dagScheduler();
        undo.add(Fields.replace(scheduler, "eventProcessLoop", new GuardedScheduler(scheduler)));
    }

    /** Below the context's own methods, which load much that a dry run does not need. */
    static Object submitEmptyJob(SparkContext context) {
        Object rdd = Reflect.create(
                ParallelCollectionRDD.class,
                context,
                Scala.seq(List.of()),
                1,
                Scala.map(Map.of()),
                ClassTag$.MODULE$.Any());
        Function2<Object, Object, Object> nothing = (first, second) -> first;
        return Reflect.call(
                context.dagScheduler(),
                "submitJob",
                rdd,
                nothing,
                Scala.seq(List.of(0)),
                CallSite.empty(),
                nothing,
                new Properties());
    }

    @Override
    public void post(DAGSchedulerEvent event) {
        boolean harmless = event instanceof JobSubmitted job
                && Guards.all().stream().anyMatch(guard -> guard.vouchesFor(job.finalRDD()));
        if (!harmless && (event instanceof JobSubmitted || event instanceof MapStageSubmitted)) {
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
