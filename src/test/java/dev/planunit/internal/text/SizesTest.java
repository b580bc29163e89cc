package dev.planunit.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizesTest {
    @ParameterizedTest
    @CsvSource({
        "740, 740, 740 B",
        "10m, 10485760, 10 MB",
        "1.5 GiB, 1610612736, 1.5 GB",
        "2 tb, 2199023255552, 2 TB",
        "'10,000,000', 10000000, 9.54 MB"
    })
    void readsAndWritesSparksUnits(String text, long bytes, String formatted) {
        assertThat(Sizes.parse(text)).isEqualTo(bytes);
        assertThat(Sizes.format(bytes)).isEqualTo(formatted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1 MB", "2 TBs", "1,5 GB", "9 EB"})
    void refusesWhatIsNoSize(String text) {
        assertThatThrownBy(() -> Sizes.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("'" + text + "' is ");
    }
}
