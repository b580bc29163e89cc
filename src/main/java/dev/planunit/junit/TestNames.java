package dev.planunit.junit;

import static java.util.stream.Collectors.joining;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Names a test the same in every run and on every JUnit version, which its display name does not. */
final class TestNames {
    private static final Pattern NUMBERED = Pattern.compile("/\\[([a-z-]+):#(\\d+)]$");

    private static final class State {
        final AtomicLong executions = new AtomicLong();
    }

    private TestNames() {}

    /** Runs one invocation of a parameterized test under the name of its arguments. */
    static Invocation<Void> withArguments(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        String arguments = ArgumentNames.of(
                method.getExecutable().getParameters(), method.getArguments(), context.getDisplayName());
        return () -> {
            CurrentTest outer = CurrentTest.get();
            CurrentTest named = of(context, outer.settings(), arguments);
            CurrentTest.Binding binding = (named.testName().equals(outer.testName()) ? outer : named).bind();
            try (binding) {
                return invocation.proceed();
            }
        };
    }

    static CurrentTest of(ExtensionContext context, Settings settings) {
        return of(context, settings, "");
    }

    private static CurrentTest of(ExtensionContext context, Settings settings, String arguments) {
        String className = "";
        String method = "";
        StringBuilder variants = new StringBuilder();
        StringBuilder numbers = new StringBuilder();
        boolean parameterized = false;
        boolean allNamed = true;
        String testId = context.getUniqueId();
        for (ExtensionContext step : path(context)) {
            Matcher numbered = NUMBERED.matcher(step.getUniqueId());
            if (!numbered.find()) {
                if (step.getTestMethod().isPresent()) {
                    method = name(step.getRequiredTestMethod(), step.getRequiredTestClass());
                } else if (step.getTestClass().isPresent()) {
                    // Built up step by step, since two classes can inherit the same nested class.
                    Class<?> type = step.getRequiredTestClass();
                    className = className.isEmpty() ? type.getName() : className + "$" + type.getSimpleName();
                }
            } else if (AnnotationSupport.isAnnotated(step.getTestMethod(), RepeatedTest.class)) {
                testId = numbered.replaceFirst("");
            } else if (numbered.group(1).startsWith("dynamic")) {
                // A dynamic test's name is the user's own text, and unlike its number survives adding another.
                variants.append('[').append(step.getDisplayName()).append(']');
                numbers.append('[').append(step.getDisplayName()).append(']');
            } else {
                String name = step.getTestMethod().isPresent()
                        ? arguments
                        : ArgumentNames.ofDisplayName(step.getDisplayName());
                parameterized = true;
                allNamed &= !name.isEmpty() && isFirstCalled(name, step);
                variants.append(name);
                numbers.append('[').append(numbered.group(2)).append(']');
            }
        }
        if (parameterized && allNamed) {
            // In a rerun the same arguments may come at another position.
            testId = testId.replaceAll("template-invocation:#\\d+", "") + variants;
        }
        return new CurrentTest(
                settings,
                className,
                method + (allNamed ? variants : numbers),
                parameterized ? method + numbers : null,
                new CurrentTest.Execution(testId, state().executions.incrementAndGet()));
    }

    /** Two invocations can have one name, if they differ only in arguments that have none. */
    private static boolean isFirstCalled(String name, ExtensionContext invocation) {
        ExtensionContext template = invocation.getParent().orElseThrow();
        return invocation
                .getUniqueId()
                .equals(template.getStore(ExtensionContext.Namespace.create(TestNames.class, template.getUniqueId()))
                        .getOrComputeIfAbsent(name, key -> invocation.getUniqueId()));
    }

    /** The contexts from the root down to this one. */
    static List<ExtensionContext> path(ExtensionContext context) {
        Deque<ExtensionContext> path = new ArrayDeque<>();
        for (ExtensionContext step = context;
                step != null;
                step = step.getParent().orElse(null)) {
            path.addFirst(step);
        }
        return List.copyOf(path);
    }

    private static String name(Method method, Class<?> testClass) {
        List<Method> namesakes = ReflectionSupport.findMethods(
                testClass,
                other -> other.getName().equals(method.getName())
                        && !Arrays.equals(other.getParameterTypes(), method.getParameterTypes())
                        && AnnotationSupport.isAnnotated(other, Testable.class),
                HierarchyTraversalMode.TOP_DOWN);
        return namesakes.isEmpty()
                ? method.getName()
                : Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(joining(".", method.getName() + "[", "]"));
    }

    private static State state() {
        return Jvm.part(State.class, State::new);
    }
}
