package dev.planunit.internal.spark.hooks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;

/** Tells the classes of the project under test from those of its libraries. */
final class ProjectClasses {
    /** The tag of a class in a class file's constant pool. */
    private static final int CONSTANT_CLASS = 7;

    private static final ClassValue<List<Class<?>>> USED = new ClassValue<>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> type) {
            return new ProjectClasses(type.getClassLoader(), type.getName()).findUsedBy(type);
        }
    };

    private final ClassLoader loader;
    private final String projectPackage;
    private final Map<String, Boolean> known = new ConcurrentHashMap<>();

    /** @param ownClass the name of one class of the project */
    ProjectClasses(ClassLoader loader, String ownClass) {
        this.loader = loader;
        projectPackage = ownClass.replaceFirst("^((org\\.apache|\\w+)\\.\\w+\\.).*", "$1");
    }

    /** The project's classes are in a folder, or in a jar under the package of its tests. */
    boolean contains(String className) {
        return className.startsWith(projectPackage)
                || known.computeIfAbsent(className, name -> {
                    URL file = loader.getResource(fileOf(name));
                    return file != null && !file.getProtocol().matches("jar|jrt");
                });
    }

    /** The project's classes that the code of this one names. They are loaded, and not initialized. */
    static List<Class<?>> usedBy(Class<?> type) {
        return USED.get(type);
    }

    private List<Class<?>> findUsedBy(Class<?> type) {
        List<Class<?>> used = new ArrayList<>();
        for (String name : namesIn(type)) {
            try {
                if (!name.startsWith("java.") && contains(name)) {
                    used.add(Class.forName(name, false, loader));
                }
            } catch (ClassNotFoundException | LinkageError e) {
                // The job cannot use a class that does not load, and neither can such a class hold anything.
            }
        }
        return List.copyOf(used);
    }

    private List<String> namesIn(Class<?> type) {
        try (InputStream file = loader.getResourceAsStream(fileOf(type.getName()))) {
            // A lambda's class has no file. Its code stands in the class around it.
            return file == null ? List.of() : namesIn(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> namesIn(byte[] classFile) {
        // The reader refuses the class files of a later Java, although their constants have the same form.
        classFile[7] = (byte) Opcodes.V17;
        ClassReader constants = new ClassReader(classFile);
        char[] buffer = new char[constants.getMaxStringLength()];
        List<String> names = new ArrayList<>();
        for (int index = 1; index < constants.getItemCount(); index++) {
            int offset = constants.getItem(index);
            if (offset > 0 && constants.readByte(offset - 1) == CONSTANT_CLASS) {
                names.add(constants.readUTF8(offset, buffer).replace('/', '.'));
            }
        }
        return names;
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
