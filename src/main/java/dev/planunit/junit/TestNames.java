package dev.planunit.junit;

import static java.util.stream.Collectors.joining;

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
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Names a test the same in every run and on every JUnit version, which its display name does not. */
final class TestNames {
    private static final Pattern NUMBERED = Pattern.compile("/\\[([a-z-]+):#(\\d+)]$");
    private static final AtomicLong EXECUTIONS = new AtomicLong();

    private TestNames() {}

    static CurrentTest of(ExtensionContext context, Settings settings) {
        String className = "";
        String method = "";
        StringBuilder variants = new StringBuilder();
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
            } else {
                // A dynamic test's name is the user's own text, and unlike its number survives adding another.
                boolean dynamic = numbered.group(1).startsWith("dynamic");
                variants.append('[')
                        .append(dynamic ? step.getDisplayName() : numbered.group(2))
                        .append(']');
            }
        }
        return new CurrentTest(
                settings,
                className,
                method + variants,
                new CurrentTest.Execution(testId, EXECUTIONS.incrementAndGet()));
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
}
