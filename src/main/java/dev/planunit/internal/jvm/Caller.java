package dev.planunit.internal.jvm;

import java.lang.StackWalker.StackFrame;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The test on the call stack, for checks that run without the extension.
 *
 * @param testName empty where the caller is no test method
 * @param callSite the place of the check in the code, which is all that identifies it
 */
public record Caller(String className, String testName, String callSite) {
    private static final Set<String> TEST_ANNOTATIONS =
            Set.of("org.junit.jupiter.api.Test", "org.junit.Test", "org.testng.annotations.Test");
    private static final Pattern LIBRARY =
            Pattern.compile("(?:java|jdk|sun|scala|org\\.assertj|py4j)\\..*|.*\\$ByteBuddy\\$.*");

    public static Caller find() {
        List<StackFrame> frames = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(stack -> stack.filter(frame -> !isLibrary(frame.getDeclaringClass()))
                        .toList());
        for (int depth = 0; depth < frames.size(); depth++) {
            StackFrame frame = frames.get(depth);
            // The stack does not say which subclass runs a method of an abstract class.
            if (!Modifier.isAbstract(frame.getDeclaringClass().getModifiers()) && isTestMethod(frame)) {
                return new Caller(
                        frame.getClassName(), frame.getMethodName(), callSite(frames.subList(0, depth + 1).stream()));
            }
        }
        // What follows a $ is the compiler's name for a closure or a Scala object.
        String className =
                frames.isEmpty() ? "script" : frames.get(0).getClassName().replaceFirst("(?<=[^.])\\$.*", "");
        return new Caller(
                className,
                "",
                callSite(frames.stream().filter(frame -> frame.getClassName().startsWith(className))));
    }

    private static String callSite(Stream<StackFrame> frames) {
        return frames.map(frame -> frame.getClassName() + "." + frame.getMethodName() + ":" + frame.getByteCodeIndex())
                .collect(Collectors.joining(" "));
    }

    private static boolean isLibrary(Class<?> type) {
        boolean planUnit = type.getName().startsWith("dev.planunit.")
                && Objects.equals(
                        type.getProtectionDomain().getCodeSource(),
                        Caller.class.getProtectionDomain().getCodeSource());
        return planUnit || LIBRARY.matcher(type.getName()).matches();
    }

    private static boolean isTestMethod(StackFrame frame) {
        for (Method method : frame.getDeclaringClass().getDeclaredMethods()) {
            if (method.getName().equals(frame.getMethodName()) && marksTest(method.getAnnotations(), new HashSet<>())) {
                return true;
            }
        }
        return false;
    }

    private static boolean marksTest(Annotation[] annotations, Set<Class<?>> seen) {
        return Arrays.stream(annotations)
                .map(Annotation::annotationType)
                .anyMatch(type -> TEST_ANNOTATIONS.contains(type.getName())
                        || (seen.add(type) && marksTest(type.getAnnotations(), seen)));
    }
}
