package dev.planunit.assertion;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.SoftPlanAssertions;
import dev.planunit.plan.Plan;
import dev.planunit.testing.TestPlans;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** ScalaTest and PySpark users have no JUnit, and a Spark Connect client has no Catalyst. */
class ClassPathTest {

    public static class Checks implements Callable<Integer> {
        @Override
        public Integer call() {
            Plan plan = TestPlans.plan(TestPlans.shuffle("id", TestPlans.scan("orders", "id")));
            assertThatPlan(plan).hasShuffleCount(1).scan("orders").readsOnlyColumns("id");
            SoftPlanAssertions softly = new SoftPlanAssertions();
            softly.assertThatPlan(plan).hasNoShuffle().scan("orders").hasPushedFilter("id");
            return softly.errorsCollected().size();
        }
    }

    @Test
    void assertionsWorkWithoutJUnitAndCatalyst() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .toList()) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        if (name.matches("org\\.(junit|apache\\.spark\\.sql\\.(catalyst|execution))\\..*")) {
                            throw new ClassNotFoundException(name);
                        }
                        return super.findClass(name);
                    }
                }) {
            Callable<?> checks = (Callable<?>)
                    loader.loadClass(Checks.class.getName()).getConstructor().newInstance();

            assertThat(checks.call()).isEqualTo(2);
        }
    }
}
