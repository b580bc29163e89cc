package dev.planunit.internal.spark.compat;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Everything that PlanUnit calls in Spark, directly or through a view, exists on this Spark line. It starts no Spark. */
@Tag("spark")
@Tag("quick")
@Tag("every-line")
class SparkMembersTest {
    private static final Set<String> ADDED_AFTER_4_1 = Set.of("DefaultCatalogManager");
    private static final Set<String> OPTIONAL_LIBRARIES = Set.of("delta", "iceberg", "connect", "comet");

    @Test
    void everyMemberOfAViewResolvesOnItsLinesAndOnNoOther() throws ReflectiveOperationException {
        List<String> faults = new ArrayList<>();
        List<Member<?>> members = declaredMembers();
        for (Member<?> member : members) {
            List<Class<?>> owners =
                    member.owners.stream().flatMap(SparkClasses::named).toList();
            if (owners.isEmpty()
                    && OPTIONAL_LIBRARIES.contains(member.owners.get(0).split("\\.")[0])) {
                continue;
            }
            List<Class<?>> lacking = owners.stream()
                    .filter(owner -> !declares(owner, member))
                    // A class that became an interface is excused by its implementation.
                    .filter(owner ->
                            owners.stream().noneMatch(other -> other != owner && owner.isAssignableFrom(other)))
                    .toList();
            boolean resolves = !owners.isEmpty() && lacking.isEmpty();
            // An owner may be new or gone on other lines, but on this one a name that matches no class is misspelt.
            if (resolves && SparkVersion.line().equals("4.1")) {
                member.owners.stream()
                        .filter(owner ->
                                SparkClasses.named(owner).findAny().isEmpty() && !ADDED_AFTER_4_1.contains(owner))
                        .forEach(owner -> faults.add("there is no class " + owner));
            }
            if (resolves != member.isOnThisLine()) {
                faults.add(member + (resolves ? " exists outside its declared lines" : " is missing from " + lacking));
            }
        }

        assertThat(members).hasSizeGreaterThan(100);
        assertThat(faults).isEmpty();
    }

    @Test
    void theCheckNoticesAWrongNameArityOrType() {
        Class<?> sort = SparkClasses.named("SortExec").findFirst().orElseThrow();

        assertThat(declares(sort, Member.value("SortExec.global", Boolean.class)))
                .isTrue();
        assertThat(Stream.of(
                        Member.value("SortExec.isGlobal", Boolean.class),
                        Member.value("SortExec.global(first)", Boolean.class),
                        Member.value("SortExec.global", String.class),
                        Member.list("SortExec.global", Boolean.class),
                        Member.option("SortExec.sortOrder", Object.class)))
                .noneMatch(member -> declares(sort, member));
    }

    /** The jar is compiled against one Spark line, and a call links only where its whole signature is the same. */
    @Test
    void everyDirectCallLinks() {
        Set<String> checked = new TreeSet<>();
        Set<String> unlinked = new TreeSet<>();
        for (JavaClass caller : SparkClasses.callers()) {
            for (JavaAccess<?> access : caller.getAccessesFromSelf()) {
                if (access.getTarget() instanceof CodeUnitAccessTarget target
                        && target.getOwner().getName().matches("(org\\.apache\\.spark|scala)\\..*")
                        && checked.add(target.getFullName())
                        && !links(target)) {
                    unlinked.add(target.getFullName() + " in " + caller.getSimpleName());
                }
            }
        }

        assertThat(checked).hasSizeGreaterThan(200);
        assertThat(unlinked).isEmpty();
    }

    /** Also looks up the views' constructors, which fails if one lacks a parameter. */
    private static List<Member<?>> declaredMembers() throws ReflectiveOperationException {
        List<Member<?>> members = new ArrayList<>();
        for (JavaClass view : SparkClasses.callers()) {
            if (view.getPackageName().equals(Member.class.getPackageName())
                    && view.getName().endsWith("View")) {
                for (Field field : view.reflect().getFields()) {
                    if (field.get(null) instanceof Member<?> member) {
                        members.add(member);
                    } else {
                        ((CaseClass<?>) field.get(null)).bind();
                    }
                }
            }
        }
        return members;
    }

    private static boolean declares(Class<?> owner, Member<?> member) {
        if (member.shape == Member.Shape.FIELD) {
            return lineage(owner)
                    .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                    .anyMatch(field -> member.names.contains(field.getName()));
        }
        return methods(owner)
                .filter(method -> member.names.contains(method.getName()) && method.getParameterCount() == member.arity)
                .map(method ->
                        MethodType.methodType(method.getReturnType()).wrap().returnType())
                .anyMatch(result -> switch (member.shape) {
                    case LIST ->
                        result.isArray()
                                || result == scala.Option.class
                                || scala.collection.Iterable.class.isAssignableFrom(result);
                    case OPTION -> result == scala.Option.class;
                    // A generic method is erased to its bound, and a trait does not extend its base class.
                    case VALUE ->
                        member.type.isAssignableFrom(result)
                                || result.isAssignableFrom(member.type)
                                || (result.isInterface() && !Modifier.isFinal(member.type.getModifiers()));
                    case STRINGS -> scala.collection.Map.class.isAssignableFrom(result);
                    case VARIABLE ->
                        methods(owner).anyMatch(setter -> setter.getName().equals(member.names.get(0) + "_$eq"));
                    case NULLABLE, FIELD -> true;
                });
    }

    private static boolean links(CodeUnitAccessTarget target) {
        Class<?> owner;
        try {
            owner = Class.forName(target.getOwner().getName(), false, Member.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            return false;
        }
        List<String> parameters =
                target.getRawParameterTypes().stream().map(JavaClass::getName).toList();
        Stream<? extends Executable> candidates = target.getName().equals("<init>")
                ? Arrays.stream(owner.getDeclaredConstructors())
                : methods(owner)
                        .filter(method -> method.getName().equals(target.getName())
                                && method.getReturnType()
                                        .getName()
                                        .equals(target.getRawReturnType().getName()));
        return candidates.anyMatch(found -> Arrays.stream(found.getParameterTypes())
                .map(Class::getName)
                .toList()
                .equals(parameters));
    }

    private static Stream<Method> methods(Class<?> owner) {
        Stream<Method> declared = lineage(owner).flatMap(type -> Arrays.stream(type.getDeclaredMethods()));
        return Stream.concat(
                declared, Stream.of(owner, Object.class).flatMap(type -> Arrays.stream(type.getMethods())));
    }

    private static Stream<Class<?>> lineage(Class<?> owner) {
        return Stream.<Class<?>>iterate(owner, type -> type != null, Class::getSuperclass);
    }
}
