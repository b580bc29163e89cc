package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.RuleSet;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
class CheckPlanRulesTest {
    private static final String RULE = "window-without-partition";

    @TempDir
    Path folder;

    private Engine engine() {
        return new Engine(folder)
                .with("planunit.baseline.dir", folder.resolve("baseline").toString());
    }

    private static void violate(SparkSession spark) {
        assertThat(spark.sql("SELECT row_number() OVER (ORDER BY id) FROM range(20000000) WHERE id < 0")
                        .collectAsList())
                .isEmpty();
    }

    /** Tests as a project has them before it adopts PlanUnit. */
    @CheckPlanRules
    static class Existing {
        private static final SparkSession SPARK = PlanSessions.create();

        @Test
        void good() {
            assertThat(SPARK.range(3).collectAsList()).hasSize(3);
        }

        @Test
        void bad() {
            violate(SPARK);
        }

        @Nested
        class Inner {
            @TestFactory
            Stream<DynamicTest> factory() {
                return Stream.of(DynamicTest.dynamicTest("bad too", () -> violate(SPARK)));
            }
        }
    }

    @Test
    void aViolationFailsItsOwnTestUntilItIsInTheBaseline() {
        assertThat(engine().inParallel().failures(Existing.class))
                .hasSize(2)
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining(RULE));

        engine().with("planunit.update", "baseline").passes(3, Existing.class);
        engine().passes(3, Existing.class);
    }

    static final class Lenient implements Supplier<RuleSet> {
        @Override
        public RuleSet get() {
            return PlanRules.recommended().without(RULE);
        }
    }

    @SparkPlanTest
    @CheckPlanRules(Lenient.class)
    static class OwnRules {
        @Test
        void bad(SparkSession spark) {
            violate(spark);
        }
    }

    @Test
    void takesTheProjectsOwnRules() {
        engine().passes(1, OwnRules.class);
    }

    @CheckPlanRules
    static class RunsNothing {
        @BeforeEach
        void fixture(SparkSession spark) {
            violate(spark);
        }

        @Test
        void schemaOnly(SparkSession spark) {
            assertThat(spark.range(1).columns()).containsExactly("id");
        }
    }

    @Test
    void aClassWhoseTestsRunNoQueryFails() {
        assertThat(engine().failure(RunsNothing.class)).hasMessageContaining("has checked nothing");
    }

    @CheckPlanRules
    static class StartsSparkItself {
        @Test
        void bad() {
            try (SparkSession spark = SparkSession.builder()
                    .master("local[2]")
                    .config("spark.ui.enabled", "false")
                    .config("spark.driver.host", "127.0.0.1")
                    .getOrCreate()) {
                violate(spark);
            }
        }

        public static void main(String[] arguments) {
            System.out.println(new Engine(Path.of(arguments[0])).failures(StartsSparkItself.class));
        }
    }

    @Test
    @Tag("slow")
    void seesAContextThatStartsInTheTest() throws IOException {
        assertThat(ChildJvm.output(folder, ChildJvm.OPENS, StartsSparkItself.class, folder.toString()))
                .contains(RULE);
    }
}
