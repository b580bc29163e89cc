package dev.planunit.internal.data.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.internal.data.SqlType;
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
            string    | 'eu', 'a, b', it's     | eu/a, b/it's
            string    | \u2018eu\u2019, `us`   | eu/us
            string    | us,\u00a0eu, New York  | us/eu/New York
            string    | (none), "a; b"         | (none)/a; b
            int       | -1 .. 1, 07            | -1/0/1/7
            string    | 08..10                 | 08/09/10
            string    | eu , "a, ""b"" ", NULL | eu/a, "b" /__HIVE_DEFAULT_PARTITION__
            date      | today-2..TODAY         | 2024-02-28/2024-02-29/2024-03-01
            date      | today + 1              | 2024-03-02
            string    | 2023-12-31..2024-01-01 | 2023-12-31/2024-01-01
            int       | 20231231..20240101     | 20231231/20240101
            string    | 20240229..today        | 20240229/20240301
            int       | today                  | 20240301
            timestamp | 2024-01-01T05:00       | 2024-01-01 05:00:00
            boolean   | TRUE, false            | true/false
            """)
    void readsListsAndRanges(SqlType type, String text, String expected) {
        assertThat(values(text, type)).containsExactly(expected.split("/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            string  | eu; us                   | 'eu; us' is not a value: write a list as eu, us
            string  | ~eu|us~                  | is not a value
            string  | 'eu' 'us'                | is not a value
            string  | [eu, us]                 | '[eu' is not a value
            string  | ('eu', 'us')             | is not a value
            int     | 1..3, 2                  | the value 2 is there twice
            int     | 1,,2                     | a value is empty
            tinyint | 127..128                 | '128' is not a TINYINT
            date    | 1..3                     | '1' is not a date
            string  | a..z                     | a range joins two integers or two dates
            string  | a, "b                    | a double quote is out of place
            bigint  | 0..999999999999999999    | over the limit of 500,000
            """)
    void refusesWhatItCannotRead(SqlType type, String text, String cause) {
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
            SqlType type = round % spellings.size() < 3 && random.nextBoolean() ? SqlType.INT : SqlType.STRING;

            assertThat(values(ValueList.format(values, type), type)).isEqualTo(values);
        }
        List<String> awkward = List.of("a; b", "'q'", "[x", "`", "\u00a0pad", "a|b");
        assertThat(values(ValueList.format(awkward, SqlType.STRING), SqlType.STRING))
                .isEqualTo(awkward);
        assertThat(ValueList.format(List.of("1", "2", "3", "5", "6"), SqlType.INT))
                .isEqualTo("1..3, 5, 6");
    }

    private static List<String> values(String text, SqlType type) {
        PartitionValues values = PartitionValues.parse(text, type, TODAY);
        return IntStream.range(0, values.size()).mapToObj(values::get).toList();
    }
}
