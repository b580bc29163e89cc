package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AsyncEventQueue;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * Hears of each event on the thread that posts it.
 *
 * <p>An ordinary listener hears later, on another thread, and loses events when its queue is full. It could neither
 * tell whose query it is nor stop it. The bus hands events to its queues directly, so this is a queue that keeps none.
 */
public final class ListenerTap extends AsyncEventQueue {
    private static final String NAME = "planunit";

    private final Consumer<SparkListenerEvent> listener;

    private ListenerTap(SparkContext context, Consumer<SparkListenerEvent> listener) {
        super(NAME, context.conf(), context.listenerBus().metrics(), context.listenerBus());
        this.listener = listener;
        // The bus discards a queue that has no listener.
        addListener(new SparkListener() {});
    }

    /** A context has one tap for each class of listener, with its first user's instance. The result ends this use. */
    public static Runnable install(SparkContext context, Consumer<SparkListenerEvent> listener) {
        LiveListenerBus bus = context.listenerBus();
        return Jvm.share(List.of(bus, listener.getClass()), undo -> {
            List<AsyncEventQueue> queues = Fields.get(bus, "queues");
            ListenerTap tap = new ListenerTap(context, listener);
            queues.add(0, tap);
            undo.add(() -> queues.remove(tap));
            Jvm.prove(
                    "follow queries",
                    () -> Scala.list(Reflect.call(bus, "activeQueues"), String.class)
                            .contains(NAME));
        });
    }

    @Override
    public void post(SparkListenerEvent event) {
        listener.accept(event);
    }

    @Override
    public void start(SparkContext context) {}

    @Override
    public void stop() {}
}
