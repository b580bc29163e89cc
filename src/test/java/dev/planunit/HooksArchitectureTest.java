package dev.planunit;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaConstructorCall;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What reaches beyond one test has one owner. */
class HooksArchitectureTest {
    private static final String HOOKS = "dev.planunit.internal.spark.hooks";
    private static final JavaClasses CODE = ArchitectureTest.CODE;

    private static final Pattern MUTABLE = Pattern.compile(
            "java\\.(util\\.(concurrent\\..*|\\w*(Hash|Tree|Linked|Array|Enum)(Map|Set|List|Deque))|lang\\.\\w*ThreadLocal)");

    /** Their entries follow from their keys and never change, so no test can tell whether another has run. */
    private static final Set<String> CACHES = Set.of("Mount", "TableWidths", "PartitionValues");

    private static void forbidOutside(String methods, String... packages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages)
                .should()
                .callMethodWhere(describe(
                        methods,
                        (JavaMethodCall call) ->
                                (call.getTargetOwner().getSimpleName() + "." + call.getName()).matches(methods)))
                .check(CODE);
    }

    @Test
    void onlyTheHooksAndCallerLookAtACallStack() {
        forbidOutside(
                "StackWalker\\..*|Thread\\.get(All)?StackTraces?|ThreadMXBean\\..*",
                HOOKS,
                "dev.planunit.internal.jvm");
    }

    @Test
    void onlyTheHooksSetAField() {
        forbidOutside(
                "Field\\.set(?!Accessible).*|Unsafe\\..*|Platform\\..*|VarHandle\\..*|Lookup\\.defineClass", HOOKS);
        forbidOutside("Reflect\\.(field|findField)", HOOKS, "dev.planunit.internal.spark.compat");
    }

    @Test
    void noStaticFieldIsAssignedTwice() {
        assertThat(CODE.stream().flatMap(type -> type.getFields().stream()).filter(HooksArchitectureTest::isStatic))
                .isNotEmpty()
                .filteredOn(field -> !field.getModifiers().contains(JavaModifier.FINAL))
                .isEmpty();
    }

    /** State that has to outlive a test goes into {@code Jvm.part}. */
    @Test
    void noClassKeepsAMutableObjectInAStaticField() {
        assertThat(CODE.stream()
                        .filter(HooksArchitectureTest::keepsSomethingMutable)
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrderElementsOf(CACHES);
    }

    private static boolean isStatic(JavaField field) {
        return field.getModifiers().contains(JavaModifier.STATIC);
    }

    private static boolean keepsSomethingMutable(JavaClass type) {
        return type.getFields().stream()
                        .anyMatch(field -> isStatic(field) && field.getRawType().isEquivalentTo(StringBuilder.class))
                || type.getStaticInitializer().stream()
                        .flatMap(initializer -> initializer.getCallsFromSelf().stream())
                        .anyMatch(call -> (call instanceof JavaConstructorCall
                                        || call.getName().matches("newKeySet|withInitial"))
                                && MUTABLE.matcher(call.getTargetOwner().getName())
                                        .matches());
    }
}
