package dev.planunit.internal.spark.hooks;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The call into Spark, Hadoop or a table format that a job's own code is making on this thread. */
public final class JobCall {
    private static final Pattern PLATFORM = Pattern.compile("(java|jdk|sun|com\\.sun|scala)\\.");
    private static final Pattern PLANUNIT = Pattern.compile("dev\\.planunit\\.internal\\.");
    private static final Pattern HADOOP = Pattern.compile("org\\.apache\\.hadoop(?!\\.hive)\\.");
    private static final Pattern DATA_LIBRARY = Pattern.compile(
            "(org\\.apache\\.(spark|hadoop|iceberg|hudi|paimon)|org\\.sparkproject|org\\.antlr|io\\.delta)\\.");
    /** Spark's rules and commands try things out and catch the errors, so the job sees only what leaves them. */
    private static final Pattern SPARKS_OWN_STEP = Pattern.compile("org\\.apache\\.spark\\.sql\\."
            + "(catalyst\\.rules\\.RuleExecutor|execution\\.command\\.|execution\\.datasources\\.v2\\.V2CommandExec)");

    /** PlanUnit's other classes on the stack, such as its session and its file systems, only hand the job's call on. */
    private static final Pattern DRY_RUNS_OWN_STEP =
            Pattern.compile("dev\\.planunit\\.internal\\.spark\\.(dryrun|job)\\.(?!CatalogFacade)");

    private JobCall() {}

    /** False if the hook that asks was reached on behalf of PlanUnit, or of one of Spark's rules or commands. */
    public static boolean isDirect() {
        return !directFrames().isEmpty();
    }

    /** Whether the job has directly called a method of this qualified name, such as {@code io.delta.tables.DeltaTable.forName}. */
    public static boolean isTo(Pattern method) {
        List<String> frames = directFrames();
        return !frames.isEmpty()
                && method.matcher(frames.get(frames.size() - 1)).matches();
    }

    /** Whether the job's direct call has led to a method of this qualified name, which is still running. */
    public static boolean hasReached(Pattern method) {
        return directFrames().stream().anyMatch(method.asMatchPredicate());
    }

    /** The line of the job that this thread is running, such as {@code Nightly.java:21}. Empty if Java has none. */
    public static String place() {
        return StackWalker.getInstance()
                .walk(stack -> withoutPlatform(stack)
                        .dropWhile(JobCall::isLibrary)
                        .limit(1)
                        .filter(frame -> !frame.getClassName().matches("py4j\\..*|dev\\.planunit\\.Plans"))
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .findFirst()
                        .orElse(""));
    }

    /** Whether the job itself is calling a file system, and not Spark or a table format, which rely on the outcome. */
    public static boolean isCallingHadoop() {
        return StackWalker.getInstance()
                .walk(stack -> withoutPlatform(stack)
                        .dropWhile(frame -> is(PLANUNIT, frame) || is(HADOOP, frame))
                        .limit(1)
                        .anyMatch(frame -> !is(DATA_LIBRARY, frame)));
    }

    /** The methods between the hook and the job's code, innermost first. Empty unless the call is direct. */
    private static List<String> directFrames() {
        List<StackFrame> frames = StackWalker.getInstance()
                .walk(stack ->
                        withoutPlatform(stack).takeWhile(JobCall::isLibrary).toList());
        boolean isForAnother = frames.stream()
                .dropWhile(frame -> is(PLANUNIT, frame))
                .anyMatch(frame -> is(SPARKS_OWN_STEP, frame) || is(DRY_RUNS_OWN_STEP, frame));
        return isForAnother ? List.of() : frames.stream().map(JobCall::name).toList();
    }

    private static Stream<StackFrame> withoutPlatform(Stream<StackFrame> stack) {
        return stack.filter(frame -> !is(PLATFORM, frame));
    }

    private static boolean isLibrary(StackFrame frame) {
        return is(PLANUNIT, frame) || is(DATA_LIBRARY, frame);
    }

    private static boolean is(Pattern classes, StackFrame frame) {
        return classes.matcher(frame.getClassName()).lookingAt();
    }

    private static String name(StackFrame frame) {
        return frame.getClassName() + "." + frame.getMethodName();
    }
}
