package dev.planunit.junit;

import dev.planunit.internal.baseline.RuleCheck;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.job.Observation;
import dev.planunit.plan.Plan;
import dev.planunit.rule.RuleSet;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.AssertionFailedError;

/** The extension behind {@link CheckPlanRules}. It runs inside {@link PlanExtension}, which has bound the test. */
final class RulesExtension implements BeforeAllCallback, AfterAllCallback, InvocationInterceptor {
    /** What one annotated class, with its nested classes, has been through. */
    private static final class Checked {
        final Class<?> type;
        final RuleSet rules;
        final Set<Method> passed = ConcurrentHashMap.newKeySet();
        volatile boolean sawQuery;

        Checked(Class<?> type, RuleSet rules) {
            this.type = type;
            this.rules = rules;
        }
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        Class<?> type = context.getRequiredTestClass();
        AnnotationSupport.findAnnotation(type, CheckPlanRules.class)
                .ifPresent(annotation -> context.getStore(Frame.NAMESPACE)
                        .put(
                                Checked.class,
                                new Checked(
                                        type,
                                        ReflectionSupport.newInstance(annotation.value())
                                                .get())));
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        check(invocation, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        check(invocation, context);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context) throws Throwable {
        check(invocation, context);
    }

    private static void check(Invocation<Void> test, ExtensionContext context) throws Throwable {
        boolean alone = !Configuration.isParallel(context);
        Observation observation = Observation.start(sessionOfOnlyThisTest(context, alone), alone);
        try {
            test.proceed();
        } finally {
            observation.finish();
        }
        Checked checked = checked(context);
        TestNames.path(context).forEach(step -> step.getTestMethod().ifPresent(checked.passed::add));
        List<Plan> plans = observation.plans();
        if (!plans.isEmpty()) {
            checked.sawQuery = true;
            Optional<String> failure = RuleCheck.runOnObserved(CurrentTest.get(), plans, checked.rules);
            if (failure.isPresent()) {
                throw new AssertionFailedError(failure.get());
            }
        }
    }

    private static @Nullable SparkSession sessionOfOnlyThisTest(ExtensionContext context, boolean alone) {
        if (!alone && !Frame.nearest(context).orElseThrow().usesSession()) {
            return null;
        }
        return Scala.optional(SparkSession.getActiveSession(), SparkSession.class)
                .or(() -> Scala.optional(SparkSession.getDefaultSession(), SparkSession.class))
                .orElse(null);
    }

    /** A run of some of the tests, as from an IDE, may well hold no query. */
    @Override
    public void afterAll(ExtensionContext context) {
        Checked checked = checked(context);
        if (checked.type != context.getRequiredTestClass() || checked.sawQuery || checked.passed.isEmpty()) {
            return;
        }
        List<Method> tests = ReflectionSupport.findMethods(
                checked.type,
                method -> AnnotationSupport.isAnnotated(method, Testable.class)
                        && !AnnotationSupport.isAnnotated(method, Disabled.class),
                HierarchyTraversalMode.TOP_DOWN);
        if (checked.passed.containsAll(tests)) {
            throw new AssertionFailedError("@CheckPlanRules has checked nothing: no test of "
                    + checked.type.getSimpleName() + " ran an action or a write. To check a Dataset that does not run,"
                    + " use assertThatPlan(df).compliesWith(...).");
        }
    }

    private static Checked checked(ExtensionContext context) {
        return Objects.requireNonNull(context.getStore(Frame.NAMESPACE).get(Checked.class, Checked.class));
    }
}
