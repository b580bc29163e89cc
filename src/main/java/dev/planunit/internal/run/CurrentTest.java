package dev.planunit.internal.run;

import dev.planunit.internal.jvm.Caller;
import dev.planunit.internal.jvm.Jvm;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The test on whose behalf a check runs.
 *
 * @param className the full name of the class being run, also for an inherited method; {@code Outer$Inner} if nested
 * @param testName the same in every run: {@code method}, {@code method[eu]} for a set of arguments, {@code
 *     method[name]} for a dynamic test. Empty where the caller is no test method, as under ScalaTest
 * @param numberedName for a parameterized test, its name by position: {@code method[2]}. It is also the test's name if
 *     the arguments have none
 */
public record CurrentTest(
        Settings settings,
        String className,
        String testName,
        @Nullable String numberedName,
        Execution execution) {

    private static final class State {
        @SuppressWarnings("ThreadLocalUsage") // A JVM has one instance.
        final InheritableThreadLocal<Binding> bound = new InheritableThreadLocal<>();
    }

    /**
     * One execution of a test.
     *
     * @param testId tells tests of the same name apart; the same for a repetition or a rerun
     * @param number differs for each repetition and rerun; 0 without the extension, where that is not known
     */
    public record Execution(String testId, long number) {}

    public CurrentTest(Settings settings, String className, String testName, Execution execution) {
        this(settings, className, testName, null, execution);
    }

    /** The test that the extension bound to this thread, or else what the call stack tells. */
    public static CurrentTest get() {
        return bound().orElseGet(() -> {
            Caller caller = Caller.find();
            return new CurrentTest(
                    Settings.fromSystem(), caller.className(), caller.testName(), new Execution(caller.callSite(), 0));
        });
    }

    /** The test that the extension bound to this thread, or to the thread that started it. */
    public static Optional<CurrentTest> bound() {
        return Optional.ofNullable(state().bound.get()).map(binding -> binding.test);
    }

    /** Whether a test is bound to this thread, and began at that time or later. */
    public static boolean beganAfter(long millis) {
        Binding binding = state().bound.get();
        return binding != null && binding.test != null && binding.sinceMillis >= millis;
    }

    /** The bound test's settings, or else those of the system properties. */
    public static Settings currentSettings() {
        return bound().map(CurrentTest::settings).orElseGet(Settings::fromSystem);
    }

    /** As {@code currentSettings().costFactor()}, without reading all the other settings. */
    public static double costFactor() {
        return bound().map(test -> test.settings.costFactor()).orElseGet(Settings::costFactorFromSystem);
    }

    /** As {@code currentSettings().today()}, without reading all the other settings. */
    public static Today today() {
        return bound().map(test -> test.settings.today()).orElseGet(Settings::todayFromSystem);
    }

    /** Makes this the current test of this thread, and of the threads it starts, until the binding is closed. */
    public Binding bind() {
        Binding binding = new Binding(this, state().bound.get());
        state().bound.set(binding);
        return binding;
    }

    /** See {@link #bind}. */
    public static final class Binding implements AutoCloseable {
        private volatile @Nullable CurrentTest test;
        private final @Nullable Binding outer;
        private final long sinceMillis = System.currentTimeMillis();

        private Binding(CurrentTest test, @Nullable Binding outer) {
            this.test = test;
            this.outer = outer;
        }

        @Override
        public void close() {
            // A pooled thread that the test started keeps this object long after the test.
            test = null;
            state().bound.set(outer);
        }
    }

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
