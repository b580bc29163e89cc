package dev.planunit.junit;

import dev.planunit.table.Tables;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** What the signatures of a test class say about its use of Spark. */
final class Injection {

    private Injection() {}

    /** An annotation on a parameter asks for somebody else's resolver. */
    static boolean isInjected(Parameter parameter) {
        return (parameter.getType() == SparkSession.class || parameter.getType() == Tables.class)
                && parameter.getAnnotations().length == 0;
    }

    /** The arguments of a parameterized test come first, so there a clock is PlanUnit's only after the session. */
    static boolean isClock(Parameter parameter) {
        if (parameter.getType() != Clock.class || parameter.getAnnotations().length > 0) {
            return false;
        }
        Executable owner = parameter.getDeclaringExecutable();
        AnnotatedElement test = owner instanceof Constructor ? owner.getDeclaringClass() : owner;
        boolean hasArguments = Arrays.stream(test.getAnnotations())
                .anyMatch(annotation -> isParameterized(annotation.annotationType()));
        return !hasArguments
                || Arrays.stream(owner.getParameters())
                        .takeWhile(earlier -> !earlier.equals(parameter))
                        .anyMatch(Injection::isInjected);
    }

    private static boolean isParameterized(Class<? extends Annotation> annotation) {
        return Stream.concat(
                        Stream.of(annotation),
                        Arrays.stream(annotation.getAnnotations()).map(Annotation::annotationType))
                .anyMatch(type -> type.getName().startsWith("org.junit.jupiter.params.Parameterized"));
    }

    static boolean takesSession(Executable executable) {
        return Arrays.stream(executable.getParameters()).anyMatch(Injection::isInjected);
    }

    /** Whether JUnit may call anything in this class that takes a session. */
    static boolean takesSession(Class<?> type) {
        return constructorTakesSession(type)
                || !ReflectionSupport.findMethods(
                                type,
                                method -> method.getAnnotations().length > 0 && takesSession(method),
                                HierarchyTraversalMode.TOP_DOWN)
                        .isEmpty();
    }

    /** Whether the test may reach its class's session other than through a parameter of its own. */
    static boolean keepsSession(ExtensionContext test) {
        for (ExtensionContext context : TestNames.path(test)) {
            if (context.getTestClass().isPresent() && context.getTestMethod().isEmpty()) {
                Class<?> type = context.getRequiredTestClass();
                Predicate<Field> setOnce = field -> !Modifier.isFinal(field.getModifiers())
                        && (Modifier.isStatic(field.getModifiers()) || isPerClass(context))
                        && mayHoldSession(field.getType());
                if (constructorTakesSession(type)
                        || !ReflectionSupport.findFields(type, setOnce, HierarchyTraversalMode.TOP_DOWN)
                                .isEmpty()) {
                    return true;
                }
            }
        }
        // An argument source may have built a Dataset on it.
        return test.getTestMethod().stream()
                .flatMap(method -> Arrays.stream(method.getParameters()))
                .anyMatch(parameter -> !isInjected(parameter) && mayHoldSession(parameter.getType()));
    }

    static boolean isPerClass(ExtensionContext context) {
        return context.getTestInstanceLifecycle().orElse(Lifecycle.PER_METHOD) == Lifecycle.PER_CLASS;
    }

    private static boolean constructorTakesSession(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors()).anyMatch(Injection::takesSession);
    }

    private static boolean mayHoldSession(Class<?> type) {
        return !(type.isPrimitive()
                || type.isEnum()
                || Number.class.isAssignableFrom(type)
                || type == String.class
                || type == Boolean.class
                || List.of("java.nio.file", "java.io", "java.time", "org.junit.jupiter.api")
                        .contains(type.getPackageName()));
    }
}
