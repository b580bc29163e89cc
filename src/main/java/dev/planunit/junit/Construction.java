package dev.planunit.junit;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.session.SessionScope;
import dev.planunit.internal.spark.session.SparkSettings;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;

/**
 * What constructors and field initialisers do to the session belongs to the test that the instance is for. JUnit does
 * not say which that is, so they run in a scope that waits on the thread until the test adopts it.
 */
final class Construction {
    private record OfThread(ThreadLocal<Frame> runningClass, ThreadLocal<Construction> pending) {}

    private final Frame testClass;
    private final SessionScope scope;
    private boolean changedSession;

    private Construction(Frame testClass) {
        this.testClass = testClass;
        this.scope = testClass.scopeForChild().child(SparkSettings.NONE, false);
    }

    private static OfThread ofThread() {
        return Jvm.part(OfThread.class, () -> new OfThread(new ThreadLocal<>(), new ThreadLocal<>()));
    }

    static void classStarted(Frame testClass) {
        Frame outer = ofThread().runningClass.get();
        ofThread().runningClass.set(testClass);
        testClass.onClose(() -> ofThread().runningClass.set(outer));
    }

    /** For the instance that encloses a nested test, JUnit passes the enclosing class's context. */
    static Frame frame(ExtensionContext context) {
        Frame frame = Frame.of(context);
        Frame running = ofThread().runningClass.get();
        return isForOneTest(context) && running != null && running.isWithin(frame) && !running.isConcurrent()
                ? running
                : frame;
    }

    static <T> T run(Invocation<T> constructor, ExtensionContext context) throws Throwable {
        Frame frame = frame(context);
        if (!frame.usesSession() || !isForOneTest(context)) {
            return frame.run(constructor);
        } else if (frame.isConcurrent() && !Injection.keepsSession(context)) {
            return frame.run(constructor, null);
        }
        Construction pending = ofThread().pending.get();
        if (pending != null && pending.testClass != frame && !pending.changedSession) {
            discard();
            pending = null;
        }
        if (pending == null) {
            pending = new Construction(frame);
            ofThread().pending.set(pending);
        }
        return pending.construct(constructor, frame);
    }

    private <T> T construct(Invocation<T> constructor, Frame frame) throws Throwable {
        try {
            scope.takeTurn();
            T instance = frame.run(constructor, scope);
            changedSession = frame.isConcurrent() && scope.hasChanges();
            return instance;
        } catch (Throwable e) {
            discard();
            throw e;
        } finally {
            scope.leaveTurn();
        }
    }

    /** The scope in which the instance for a test of this class was just built, if any. The caller closes it. */
    static Optional<SessionScope> adopt(Frame testClass) {
        Construction pending = ofThread().pending.get();
        if (pending != null && pending.testClass == testClass) {
            ofThread().pending.remove();
            return Optional.of(pending.scope);
        }
        discard();
        if (pending != null && pending.changedSession) {
            throw new IllegalStateException("A constructor or field initialiser changes the Spark session for a nested"
                    + " test that runs concurrently, and JUnit does not say for which. Move that to @BeforeEach.");
        }
        return Optional.empty();
    }

    /** Undoes the construction of an instance whose test does not run. */
    static void discard() {
        Construction pending = ofThread().pending.get();
        ofThread().pending.remove();
        if (pending != null) {
            pending.scope.close();
        }
    }

    private static boolean isForOneTest(ExtensionContext context) {
        return context.getTestMethod().isEmpty() && !Injection.isPerClass(context);
    }
}
