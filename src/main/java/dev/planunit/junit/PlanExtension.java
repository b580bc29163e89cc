package dev.planunit.junit;

import dev.planunit.table.Tables;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestInstancePreDestroyCallback;

/** The extension behind {@link SparkPlanTest}. It holds no state, and runs all user code inside a {@link Frame}. */
final class PlanExtension
        implements BeforeAllCallback,
                AfterAllCallback,
                BeforeEachCallback,
                TestInstancePreDestroyCallback,
                ParameterResolver,
                InvocationInterceptor {

    @Override
    public void beforeAll(ExtensionContext context) {
        Frame frame = Frame.of(context);
        Construction.classStarted(frame);
        frame.enter();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        // A class whose set-up failed may not have asked for all of its snapshots.
        if (context.getExecutionException().isEmpty()) {
            Frame.find(context)
                    .ifPresent(frame -> frame.results().record(context.getRequiredTestClass(), frame.test()));
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        Frame frame = Frame.of(context);
        frame.onClose(() -> frame.results()
                .add(frame.test(), context.getExecutionException().isEmpty()));
        frame.enter();
    }

    @Override
    public void preDestroyTestInstance(ExtensionContext context) {
        Construction.discard();
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        if (parameter.getDeclaringExecutable() instanceof Method) {
            Frame.beforeClassInvocationMethod(context);
        }
        if (Injection.isClock(parameter.getParameter())) {
            return TestNames.path(context).stream()
                    .filter(around -> around.getTestClass().isPresent())
                    .noneMatch(around -> ForeignResolvers.resolve(around, parameter));
        }
        return Injection.isInjected(parameter.getParameter())
                && (parameter.getParameter().getType() == Tables.class
                        || !frame(parameter, context).hasForeignResolver());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (Injection.isClock(parameter.getParameter())) {
            return LauncherRun.of(context).settings().today().clock();
        }
        Frame frame = frame(parameter, context);
        if (frame.hasForeignResolver()) {
            throw new ParameterResolutionException(
                    "The SparkSession comes from another ParameterResolver here. Take that as the parameter, and call Tables.of(spark).");
        }
        return parameter.getParameter().getType() == Tables.class ? Tables.of(frame.spark()) : frame.spark();
    }

    private static Frame frame(ParameterContext parameter, ExtensionContext context) {
        // An argument source is resolved in the context of its test template, which has no frame.
        return parameter.getDeclaringExecutable() instanceof Constructor
                ? Construction.frame(context)
                : Frame.nearest(context).orElseGet(() -> Frame.of(context));
    }

    @Override
    public <T> T interceptTestClassConstructor(
            Invocation<T> invocation, ReflectiveInvocationContext<Constructor<T>> constructor, ExtensionContext context)
            throws Throwable {
        return Construction.run(invocation, context);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame frame = Frame.of(context);
        try {
            return frame.run(invocation);
        } finally {
            // Its dynamic tests take turns of their own.
            frame.leaveTurn();
        }
    }

    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context) throws Throwable {
        try (Frame frame = new Frame(context)) {
            boolean passed = false;
            try {
                frame.run(invocation);
                passed = true;
            } finally {
                frame.results().add(frame.test(), passed);
            }
        }
    }

    @Override
    public void interceptBeforeAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame.of(context).run(invocation);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame.of(context).run(invocation);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame.of(context).run(invocation);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame.of(context).run(TestNames.withArguments(invocation, method, context));
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame.of(context).run(invocation);
    }

    @Override
    public void interceptAfterAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Frame.of(context).run(invocation);
    }
}
