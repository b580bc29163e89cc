package dev.planunit.internal.snapshot;

import static dev.planunit.internal.snapshot.Snapshots.Mode.EXACT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.planunit.internal.run.Settings;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated
class WithoutTheExtensionTest {
    private final Properties before = (Properties) System.getProperties().clone();
    private Path plans;

    @BeforeEach
    void configureThroughSystemProperties(@TempDir Path folder) {
        System.setProperty(Settings.UPDATE, "");
        System.setProperty(Settings.SNAPSHOTS_DIR, folder.resolve("plans").toString());
        System.setProperty(Settings.OUTPUT_DIR, folder.resolve("out").toString());
        plans = folder.resolve("plans").resolve(getClass().getName());
    }

    @AfterEach
    void restore() {
        System.setProperties(before);
    }

    @Test
    void aPlainTestIsFoundOnTheStack() {
        check("orders", null);
        check("orders", "named");

        assertThat(plans.toFile().list())
                .containsOnly("aPlainTestIsFoundOnTheStack.plan", "aPlainTestIsFoundOnTheStack-named.plan");
    }

    @ParameterizedTest
    @ValueSource(strings = "weekly")
    void anythingElseNeedsANameAndIsFiledUnderTheCallingClass(String name) {
        assertThatIllegalStateException()
                .isThrownBy(() -> check("orders", null))
                .withMessageContaining("Give it a name");

        check("orders", name);

        assertThat(plans.toFile().list()).containsOnly("weekly.plan");
    }

    @Test
    void twoPlacesOrTwoPlansCannotShareAFileButARerunCan() {
        check("orders", "a");
        assertThatIllegalStateException().isThrownBy(() -> check("orders", "a")).withMessageContaining("Two checks");

        StringBuilder outcomes = new StringBuilder();
        for (String table : new String[] {"orders", "orders", "customers"}) {
            try {
                check(table, "b");
                outcomes.append("passed ");
            } catch (IllegalStateException e) {
                outcomes.append("refused");
            }
        }
        assertThat(outcomes).hasToString("passed passed refused");
    }

    private static void check(String table, String name) {
        assertThat(Snapshots.checkOutline("planunit outline 1\nScan " + table + "\n", name, EXACT))
                .isEmpty();
    }
}
