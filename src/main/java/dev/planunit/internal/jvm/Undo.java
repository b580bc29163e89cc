package dev.planunit.internal.jvm;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/** Steps that reverse some changes, last first. Each runs once, even if an earlier one throws. */
public final class Undo implements Runnable {
    private final Deque<Runnable> steps = new ConcurrentLinkedDeque<>();

    /** Makes the changes, or none of them if that throws. */
    public static Undo of(Consumer<Undo> changes) {
        Undo undo = new Undo();
        try {
            changes.accept(undo);
            return undo;
        } catch (Throwable e) {
            undo.run();
            throw e;
        }
    }

    public void add(Runnable step) {
        steps.push(step);
    }

    @Override
    public void run() {
        for (Runnable step = steps.poll(); step != null; step = steps.poll()) {
            try {
                step.run();
            } catch (Throwable e) {
                run();
                throw e;
            }
        }
    }
}
