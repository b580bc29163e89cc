package dev.planunit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.planunit.internal.run.Settings.Update;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void byDefaultNothingIsUpdated() {
        assertThat(Settings.of(Map.of("java.version", "17")))
                .isEqualTo(new Settings(
                        Update.NONE,
                        Path.of("src/test/resources/plans"),
                        Path.of("target/planunit"),
                        Path.of("src/test/resources/plan-baseline"),
                        1.5,
                        false,
                        new Today(Optional.of(LocalDate.of(2026, 12, 31)))));
    }

    @ParameterizedTest
    @CsvSource({"'', SNAPSHOTS", "true, SNAPSHOTS", "'New ', NEW", "cost, COST", "baseline, BASELINE", "FALSE, NONE"})
    void readsTheUpdateMode(String value, Update mode) {
        assertThat(Settings.of(Map.of("planunit.update", value)).update()).isEqualTo(mode);
    }

    @ParameterizedTest
    @CsvSource({
        "planunit.update, all, 'Unknown value ''all'' of planunit.update. The values are true'",
        "planunit.today, 31.12.2026, 'planunit.today must be a date such as 2026-12-31, or now, not ''31.12.2026''.'",
        "planunit.snapshot.dir, x, 'Unknown setting ''planunit.snapshot.dir''. The settings are planunit.update,'",
        "planunit.show.constants, yes, planunit.show.constants must be true or false",
        "planunit.show.constants, '', planunit.show.constants must be true or false",
        "PlanUnit.update, true, 'Unknown setting ''PlanUnit.update'''",
        "planunit.output.dir, ' ', The setting planunit.output.dir must not be blank"
    })
    void refusesWhatItDoesNotKnow(String key, String value, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of(key, value)))
                .withMessageStartingWith(message);
    }
}
