package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Reflect;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import scala.Function0;

/**
 * A subclass of Spark's session that reports its use and its end. Spark passes {@code stop()} on to the context without
 * saying which session it was. The class to extend differs between Spark 3 and 4, so the subclass is written at run
 * time, with the assembler that Spark brings.
 */
public final class ClosableSession {
    /** What the session reports to. */
    public interface Listener {
        /** Called in place of {@code stop()} and {@code close()}. */
        void stop();

        /** Wraps each step of a query: analysis, planning, execution. */
        Function0<?> around(Function0<?> step);
    }

    private static final String NAME = "dev/planunit/internal/spark/hooks/PlanUnitSession";
    private static final String LISTENER = Type.getInternalName(Listener.class);

    private final Class<?> type;

    private ClosableSession(Class<?> base) {
        String parent = Type.getInternalName(base);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, NAME, null, parent, null);
        writer.visitField(Opcodes.ACC_TRANSIENT, "listener", "L" + LISTENER + ";", null, null);
        for (Constructor<?> constructor : base.getConstructors()) {
            String signature = Type.getConstructorDescriptor(constructor);
            method(writer, "<init>", signature, Opcodes.RETURN, code -> {
                IntStream.rangeClosed(0, constructor.getParameterCount())
                        .forEach(i -> code.visitVarInsn(Opcodes.ALOAD, i));
                code.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", signature, false);
            });
        }
        for (String name : List.of("stop", "close")) {
            method(writer, name, "()V", Opcodes.RETURN, code -> {
                loadListener(code);
                code.visitMethodInsn(Opcodes.INVOKEINTERFACE, LISTENER, "stop", "()V", true);
            });
        }
        String withActive = "(Lscala/Function0;)Ljava/lang/Object;";
        method(writer, "withActive", withActive, Opcodes.ARETURN, code -> {
            code.visitVarInsn(Opcodes.ALOAD, 0);
            loadListener(code);
            code.visitVarInsn(Opcodes.ALOAD, 1);
            code.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE, LISTENER, "around", "(Lscala/Function0;)Lscala/Function0;", true);
            code.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "withActive", withActive, false);
        });
        try {
            type = MethodHandles.lookup().defineClass(writer.toByteArray());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes the arguments of a constructor of {@code base}. */
    public static SparkSession create(Class<?> base, Listener listener, Object... arguments) {
        Object session =
                Reflect.create(Jvm.part(ClosableSession.class, () -> new ClosableSession(base)).type, arguments);
        Fields.replace(session, "listener", listener);
        return (SparkSession) session;
    }

    private static void method(
            ClassWriter writer, String name, String signature, int exit, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, name, signature, null, null);
        body.accept(code);
        code.visitInsn(exit);
        code.visitMaxs(0, 0);
    }

    private static void loadListener(MethodVisitor code) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, NAME, "listener", "L" + LISTENER + ";");
    }
}
