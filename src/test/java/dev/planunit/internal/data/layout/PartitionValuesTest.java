package dev.planunit.internal.data.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.internal.data.ValueType;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionValuesTest {
    private static final LocalDate TODAY = LocalDate.of(2024, 3, 1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            STRING    | 'eu', 'a, b', it's     | eu/a, b/it's
            STRING    | \u2018eu\u2019, `us`   | eu/us
            STRING    | us,\u00a0eu, New York  | us/eu/New York
            STRING    | (none), "a; b"         | (none)/a; b
            INT       | -1 .. 1, 07            | -1/0/1/7
            STRING    | 08..10                 | 08/09/10
            STRING    | eu , "a, ""b"" ", NULL | eu/a, "b" /__HIVE_DEFAULT_PARTITION__
            DATE      | today-2..TODAY         | 2024-02-28/2024-02-29/2024-03-01
            DATE      | today + 1              | 2024-03-02
            STRING    | 2023-12-31..2024-01-01 | 2023-12-31/2024-01-01
            INT       | 20231231..20240101     | 20231231/20240101
            STRING    | 20240229..today        | 20240229/20240301
            INT       | today                  | 20240301
            TIMESTAMP | 2024-01-01T05:00       | 2024-01-01 05:00:00
            BOOLEAN   | TRUE, false            | true/false
            """)
    void readsListsAndRanges(ValueType type, String text, String expected) {
        assertThat(values(text, type)).containsExactly(expected.split("/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            STRING  | eu; us                   | 'eu; us' is not a value: write a list as eu, us
            STRING  | ~eu|us~                  | is not a value
            STRING  | 'eu' 'us'                | is not a value
            STRING  | [eu, us]                 | '[eu' is not a value
            STRING  | ('eu', 'us')             | is not a value
            INT     | 1..3, 2                  | the value 2 is there twice
            INT     | 1,,2                     | a value is empty
            TINYINT | 127..128                 | '128' is not a TINYINT
            DATE    | 1..3                     | '1' is not a date
            STRING  | a..z                     | a range joins two integers or two dates
            STRING  | a, "b                    | a double quote is out of place
            BIGINT  | 0..999999999999999999    | over the limit of 500,000
            """)
    void refusesWhatItCannotRead(ValueType type, String text, String cause) {
        assertThatThrownBy(() -> values(text, type)).hasMessageContaining(cause);
    }

    @Test
    void whatIsWrittenReadsBack() {
        Random random = new Random(1);
        List<IntFunction<String>> spellings = List.of(
                i -> "" + (i - 20),
                i -> "" + (20240110 + i),
                i -> "" + (20240090 + i),
                i -> (i < 10 ? "0" : "") + i,
                i -> TODAY.plusDays(i).toString(),
                i -> TODAY.plusDays(i).toString().replace("-", ""));
        for (int round = 0; round < 300; round++) {
            int gaps = 2 + random.nextInt(60);
            List<String> values = IntStream.range(0, 120)
                    .filter(i -> random.nextInt(gaps) > 0)
                    .mapToObj(spellings.get(round % spellings.size()))
                    .toList();
            ValueType type = round % spellings.size() < 3 && random.nextBoolean() ? ValueType.INT : ValueType.STRING;

            assertThat(values(ValueList.format(values, type), type)).isEqualTo(values);
        }
        List<String> awkward = List.of("a; b", "'q'", "[x", "`", "\u00a0pad", "a|b");
        assertThat(values(ValueList.format(awkward, ValueType.STRING), ValueType.STRING))
                .isEqualTo(awkward);
        assertThat(ValueList.format(List.of("1", "2", "3", "5", "6"), ValueType.INT))
                .isEqualTo("1..3, 5, 6");
    }

    private static List<String> values(String text, ValueType type) {
        PartitionValues values = PartitionValues.parse(text, type, TODAY);
        return IntStream.range(0, values.size()).mapToObj(values::get).toList();
    }
}
