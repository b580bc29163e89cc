package dev.planunit.junit;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Finds out whether the user has a resolver for sessions or clocks, so that PlanUnit's can stand back. JUnit fails when two
 * accept a parameter, and does not list the ones it has.
 */
final class ForeignResolvers {
    private ForeignResolvers() {}

    static boolean resolveSessions(ExtensionContext context) {
        return resolve(context, new SessionParameter());
    }

    /** Looks at what this class or test registers, not at what it inherits from the contexts around it. */
    static boolean resolve(ExtensionContext context, ParameterContext parameter) {
        List<Object> extensions = new ArrayList<>();
        for (ExtendWith annotation :
                AnnotationSupport.findRepeatableAnnotations(context.getElement(), ExtendWith.class)) {
            for (Class<?> type : annotation.value()) {
                if (ParameterResolver.class.isAssignableFrom(type) && type != PlanExtension.class) {
                    extensions.add(ReflectionSupport.newInstance(type));
                }
            }
        }
        extensions.addAll(registered(context.getRequiredTestClass(), null));
        context.getTestInstances()
                .ifPresent(instances -> instances
                        .getAllInstances()
                        .forEach(instance -> extensions.addAll(registered(instance.getClass(), instance))));
        return extensions.stream()
                .anyMatch(extension -> extension instanceof ParameterResolver resolver
                        && resolver.supportsParameter(parameter, context));
    }

    private static List<Object> registered(Class<?> type, @Nullable Object instance) {
        List<Object> extensions = new ArrayList<>();
        for (Field field : AnnotationSupport.findAnnotatedFields(type, RegisterExtension.class)) {
            if (Modifier.isStatic(field.getModifiers()) == (instance == null)) {
                ReflectionSupport.tryToReadFieldValue(field, instance)
                        .toOptional()
                        .ifPresent(extensions::add);
            }
        }
        return extensions;
    }

    /** A parameter to ask about before JUnit has one. */
    private static final class SessionParameter implements ParameterContext {
        @SuppressWarnings("unused") // Only its signature is.
        private static void example(SparkSession spark) {}

        @Override
        public Parameter getParameter() {
            return ReflectionSupport.findMethod(SessionParameter.class, "example", SparkSession.class)
                    .orElseThrow()
                    .getParameters()[0];
        }

        @Override
        public int getIndex() {
            return 0;
        }

        @Override
        public Optional<Object> getTarget() {
            return Optional.empty();
        }
    }
}
