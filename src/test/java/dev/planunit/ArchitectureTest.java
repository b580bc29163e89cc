package dev.planunit;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.planunit.diff.PlanDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
    private static final String[] ENGINE = {
        "org.apache.spark.sql.catalyst..",
        "org.apache.spark.sql.execution..",
        "org.apache.spark.sql.internal..",
        "scala.."
    };
    static final JavaClasses CODE = importCode();

    private static JavaClasses importCode() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .withImportOption(location -> !location.contains("/shaded/"))
                .importUrl(Plans.class.getProtectionDomain().getCodeSource().getLocation());
    }

    @Test
    void packagesFormNoCycle() {
        // PlanDiff is the entry to code that speaks in the types beside it.
        slices().matching("dev.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        JavaClass.Predicates.type(PlanDiff.class), resideInAnyPackage("dev.planunit.internal.diff.."))
                .check(CODE);
    }

    /** From the bottom up. A package belongs to the last pattern that fits it, and uses only its own layer and those below. */
    private static final List<String> LAYERS = List.of(
            "plan|internal.(text|jvm)",
            "internal.(data.*|sql|expression|model.*|read)",
            "internal.analysis.*",
            "internal.(outline|message).*",
            "diff|internal.(plan|diff|defect|rules|job).*",
            "rule|internal.(read.text|read.log|production|run|record|snapshot|baseline|report).*",
            "internal.spark.compat",
            "internal.spark.hooks",
            "internal.spark.(session|connect)",
            "internal.spark.table.files",
            "internal.spark.table",
            "internal.spark.table.export",
            "internal.spark.table.(delta|iceberg)",
            "internal.spark.table.ddl",
            "internal.spark.read.*",
            "internal.spark.job",
            "internal.spark.sample",
            "internal.spark.dryrun",
            "internal.spark.project",
            "|assertion|table|junit|listener|cli");

    private static final int MOST_CLASSES = 30;

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        List<String> upward = CODE.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> CODE.contain(use.getTargetClass().getName())
                        && layer(use.getTargetClass()) > layer(use.getOriginClass()))
                .map(use -> use.getDescription())
                .toList();

        assertThat(upward).isEmpty();
    }

    private static int layer(JavaClass type) {
        // PlanDiff reads the settings of the run; the types beside it are what the diff speaks in.
        String name = type.isEquivalentTo(PlanDiff.class)
                ? "internal.run"
                : type.getPackageName().replaceFirst("dev\\.planunit\\.?", "");
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> name.matches(LAYERS.get(layer)))
                .max()
                .orElseThrow(() -> new AssertionError(name + " belongs to no layer"));
    }

    @Test
    void nothingThatReadsSnapshotsTextsOrLogsUsesTheSparkLayer() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "dev.planunit.internal.spark..",
                        "dev.planunit",
                        "dev.planunit.assertion",
                        "dev.planunit.table",
                        "dev.planunit.junit",
                        "dev.planunit.listener")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.planunit.internal.spark..")
                .check(CODE);
    }

    @Test
    void noInternalPackageIsCrowded() {
        Map<String, Long> classes = CODE.stream()
                .filter(type -> isInternal(type)
                        && type.isTopLevelClass()
                        && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        assertThat(classes)
                .isNotEmpty()
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(MOST_CLASSES));
    }

    @Test
    void noTwoClassesShareAName() {
        Map<String, List<String>> packages = CODE.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(
                        JavaClass::getSimpleName, Collectors.mapping(JavaClass::getPackageName, Collectors.toList())));
        packages.values().removeIf(homes -> homes.size() == 1);

        assertThat(packages).isEmpty();
    }

    @Test
    void catalystExecutionAndScalaStayUnderInternalSpark() {
        DescribedPredicate<JavaClass> queryExecution =
                describe("QueryExecution", type -> type.getSimpleName().equals("QueryExecution"));

        noClasses()
                .that()
                .resideOutsideOfPackages("dev.planunit.internal.spark..", "dev.planunit", "dev.planunit.listener")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ENGINE)
                .check(CODE);
        // The entry points take a QueryExecution and hand it on.
        noClasses()
                .that()
                .resideInAnyPackage("dev.planunit", "dev.planunit.listener")
                .should()
                .dependOnClassesThat(resideInAnyPackage(ENGINE).and(DescribedPredicate.not(queryExecution)))
                .check(CODE);
    }

    /** The hooks test their own patches, HiveMetastore calls Hive and not Spark, and Warmup's results are not used. */
    @Test
    void sparkIsCalledByNameOnlyThroughTheViews() {
        noClasses()
                .that()
                .resideInAPackage("dev.planunit.internal.spark..")
                .and()
                .haveNameNotMatching(".*\\.(compat\\..*|hooks\\..*|HiveMetastore|Warmup)")
                .should()
                .accessTargetWhere(describe(
                        "a member of Spark is found by its name",
                        access -> access.getTarget()
                                .getFullName()
                                .matches(".*\\.Reflect\\.(call|run|has|field|create)\\(.*")))
                .check(CODE);
    }

    @Test
    void assertjStaysInTheAssertionsAndEntryPoints() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.planunit.assertion", "dev.planunit")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.assertj..")
                .check(CODE);
    }

    @Test
    void junitStaysInTheExtension() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.planunit.junit")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.junit..")
                .check(CODE);
    }

    @Test
    void theCommandLineReachesNeitherSparkNorAssertjNorJunit() {
        noClasses()
                .that()
                .resideInAPackage("dev.planunit.cli")
                .should()
                .transitivelyDependOnClassesThat()
                .resideInAnyPackage("org.apache..", "scala..", "org.assertj..", "org.junit..", "org.opentest4j..")
                .check(CODE);
    }

    @Test
    void noPublicSignatureHoldsAnInternalType() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : CODE) {
            if (isInternal(type) || !type.getModifiers().contains(JavaModifier.PUBLIC)) {
                continue;
            }
            type.getAllRawInterfaces().stream()
                    .filter(ArchitectureTest::isInternal)
                    .forEach(parent -> leaks.add(type.getName()));
            type.getAllRawSuperclasses().stream()
                    .filter(ArchitectureTest::isInternal)
                    .forEach(parent -> leaks.add(type.getName()));
            for (JavaMember member : type.getMembers()) {
                boolean visible = member.getModifiers().contains(JavaModifier.PUBLIC)
                        || member.getModifiers().contains(JavaModifier.PROTECTED);
                if (visible && member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal)) {
                    leaks.add(member.getFullName());
                }
            }
        }
        assertThat(CODE.contain(Plans.class)).isTrue();
        assertThat(leaks).isEmpty();
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("dev.planunit.internal");
    }
}
