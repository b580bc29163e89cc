package dev.planunit.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bigint                    | BIGINT        | 0  | 0
            long                      | BIGINT        | 0  | 0
            decimal(12,2)             | DECIMAL       | 12 | 2
            varchar(200)              | VARCHAR       | 200| 0
            string collate UTF8_LCASE | STRING        | 0  | 0
            timestamp_ntz             | TIMESTAMP_NTZ | 0  | 0
            interval day to second    | INTERVAL      | 0  | 0
            array<decimal(9,2)>       | ARRAY         | 0  | 0
            point                     | OTHER         | 0  | 0
            Vector                    | OTHER         | 0  | 0
            ''                        | UNKNOWN       | 0  | 0
            """)
    void readsATypeAsSparkPrintsIt(String sql, SqlType.Kind kind, int precision, int scale) {
        assertThat(SqlType.of(sql)).isEqualTo(new SqlType(kind, precision, scale));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            -7L                               | Numeric | -7
            12.50BD                           | Numeric | 12.5
            1.0E10D                           | Numeric | 1e10
            CAST('1.5' AS FLOAT)              | Numeric | 1.5
            DATE '1970-01-11'                 | Time    | 10
            TIMESTAMP '1970-01-02 06:00:00.5' | Time    | 1.25
            '1970-01-11'                      | Text    | NaN
            '7'                               | Text    | NaN
            INTERVAL '1' DAY                  | Opaque  | NaN
            """)
    void readsAConstantOfAQuery(String sql, String kind, double number) {
        Value value = Values.ofSql(sql);

        assertThat(value.getClass().getSimpleName()).isEqualTo(kind);
        assertThat(Double.valueOf(value.number())).isEqualTo(Double.valueOf(number));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int          | 1234                | 987654              | 1000       | 988000
            tinyint      | -128                | 127                 | -128       | 127
            int          | 5                   | 2147483647          | 0          | 2147483647
            decimal(9,4) | 0.1234              | 9.8765              | 0.12       | 9.88
            timestamp    | 2025-01-01 10:11:12 | 2025-03-01 10:11:12 | 2025-01-01 | 2025-03-02
            date         | 2025-01-01          | 2025-03-01          | 2025-01-01 | 2025-03-01
            """)
    void roundsBoundsOutwards(SqlType type, String min, String max, String roundedMin, String roundedMax) {
        Bounds rounded = Bounds.parse(min, max, type).rounded(type);

        assertThat(rounded.min()).hasToString(roundedMin);
        assertThat(rounded.max()).hasToString(roundedMax);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint      | 7                   | Short         | 7                    | 40000      | a SMALLINT
            float         | 1.5                 | Float         | 1.5                  | NaN        | a number
            decimal(4,2)  | 1.5                 | BigDecimal    | 1.50                 | 1,5        | a number
            boolean       | TRUE                | Boolean       | true                 | yes        | true or false
            timestamp     | 2025-03-01 09:00:00 | Instant       | 2025-03-01T00:00:00Z | 2025-02-30 | a timestamp such as
            timestamp_ntz | 2025-03-01 09:00:00 | LocalDateTime | 2025-03-01T09:00     | noon       | a timestamp such as
            """)
    void aDeclaredValueBecomesWhatSparksRowsHoldOrIsRefused(
            SqlType type, String text, String javaClass, String javaText, String wrong, String expected) {
        Object value = Values.toJava(Values.parse(text, type), type, ZoneId.of("Asia/Tokyo"));

        assertThat(value.getClass().getSimpleName()).isEqualTo(javaClass);
        assertThat(value).hasToString(javaText);
        assertThatThrownBy(() -> Values.parse(wrong, type)).hasMessageContaining("'" + wrong + "' is not " + expected);
    }

    @Test
    void numbersAreOrderedByTheirSizeAndNotByTheirText() {
        assertThat(Bounds.parse("9", "10", SqlType.INT).union(Bounds.parse("-2", "100", SqlType.INT)))
                .isEqualTo(Bounds.parse("-2", "100", SqlType.INT));
    }
}
