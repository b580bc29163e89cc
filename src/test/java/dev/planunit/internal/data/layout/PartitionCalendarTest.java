package dev.planunit.internal.data.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.model.TableProfile;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionCalendarTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y,m,d   | y,m,d      | int    | 2024-01-30..2025-03-02             | 398 | 2024/1/30     | 2025/3/2
            y,m,d   | y,m,d      | string | 2025-02-28..2025-03-01             | 2   | 2025/02/28    | 2025/03/01
            y,m     | y,m        | int    | 2024-11-15..2025-02-01             | 4   | 2024/11       | 2025/2
            y,m,d,h | y,m,d,h    | string | 2024-02-28..2024-03-01             | 72  | 2024/02/28/00 | 2024/03/01/23
            y,m,d,h | y,m,d,h    | int    | 2025-01-31 22:00..2025-02-01 01:00 | 4   | 2025/1/31/22  | 2025/2/1/1
            y, m, d | d,zone,m,y | int    | 2025-02-27..2025-03-01             | 6   | 1/1/3/2025    | 28/2/2/2025
            """)
    void hasEachRealPeriodOnceAndAtTheSameSize(
            String calendar, String columns, SqlType type, String range, int count, String first, String last) {
        Map<String, String> properties = new HashMap<>(Map.of(Sizing.PARTITIONS + calendar, range));
        if (columns.contains("zone")) {
            properties.put(Sizing.PARTITIONS + "zone", "1, 2");
        }

        List<MadeUpFile> files = files(properties, columns, type, count * 1000L);

        assertThat(files).hasSize(count).allMatch(file -> file.bytes() == 1000);
        assertThat(files)
                .extracting(file -> String.join("/", file.partitionValues()))
                .doesNotHaveDuplicates()
                .startsWith(first)
                .endsWith(last);
    }

    @Test
    void takesAWeightForEachPeriod() {
        Map<String, String> properties =
                Map.of(Sizing.PARTITIONS + "y,m", "2024-12-01..2025-02-01", Sizing.WEIGHTS + "y,m", "1, 2, 7");

        assertThat(files(properties, "y,m", SqlType.INT, 100))
                .extracting(MadeUpFile::bytes)
                .containsExactly(10L, 20L, 70L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y,m,x | int  | names no partition column
            y,y   | int  | one column each
            y,m   | date | integers or strings
            """)
    void refusesOtherColumns(String calendar, SqlType type, String cause) {
        assertThatThrownBy(() -> files(Map.of(Sizing.PARTITIONS + calendar, "2025-01-01"), "y,m", type, 1))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025-02-28 23:00..2025-03-01 00:00 | timestamp | 2025-03-01 00:00:00
            2025-02-28T23..2025-03-01T00       | string    | 2025-03-01T00
            2025022823..2025030100             | bigint    | 2025030100
            """)
    void oneColumnCanHoldHours(String range, SqlType type, String last) {
        assertThat(PartitionValues.parse(range, type, LocalDate.EPOCH).withoutNull())
                .hasSize(2)
                .endsWith(last);
    }

    private static List<MadeUpFile> files(Map<String, String> properties, String names, SqlType type, long bytes) {
        List<Sizing.Column> columns =
                Sizing.namesIn(names).map(name -> new Sizing.Column(name, type)).toList();
        List<PartitionColumn> partitioning =
                new Sizing(properties, Optional.empty(), columns, columns).partitionColumns(LocalDate.EPOCH, true);
        int files = Layout.partitions(partitioning);
        TableProfile profile = new TableProfile(bytes, TableStats.NONE, List.of(), files, Provenance.declared(""));
        Layout layout = new Layout(TableFormat.ORC, ".orc", bytes, files, 0, partitioning, true, true, "", profile);
        return new MadeUpFiles(layout, TableStats.NONE, List.of(), List.of()).list();
    }
}
