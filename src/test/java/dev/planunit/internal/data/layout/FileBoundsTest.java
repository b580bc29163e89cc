package dev.planunit.internal.data.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.model.TableProfile;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileBoundsTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 31);

    @ParameterizedTest
    @CsvSource({
        "int, -5, 94, 10, 10",
        "int, 1, 3, 10, 3",
        "bigint, -9223372036854775808, 9223372036854775807, 7, 7",
        "double, 0, 1, 16, 16",
        "date, 2023-01-01, 2025-12-31, 5000, 1096",
        "timestamp, 2025-01-01 00:00:00, 2025-01-03 00:00:00, 48, 48",
        "string, '', \uFFFD, 300, 300"
    })
    void theExportFindsTheSlicesOfMadeUpFilesAgain(SqlType type, String min, String max, long asked, long possible) {
        SlicedColumn column = new SlicedColumn("c", type, Bounds.parse(min, max, type), asked);
        FileStatistics files = new FileStatistics(List.of(new Sizing.Column("c", type)));
        LongStream.range(0, column.slices()).forEach(i -> files.add(2L, Map.of("c", column.slice(i)), Map.of("c", 1L)));

        assertThat(StatisticsText.properties(files.stats(List.of()), RelativeBounds.of(TableStats.NONE, TODAY, false)))
                .containsEntry(Sizing.ROWS, Long.toString(2 * possible))
                .containsEntry(
                        Sizing.COLUMN + "c",
                        "nullCount=" + possible + (min.isEmpty() ? "" : ", min=" + min + ", max=" + max) + ", slices="
                                + possible);
    }

    @Test
    void everyValueOfARangeIsInSomeFileAndFewFilesHaveIt() {
        Random random = new Random(15);
        List<Sizing.Column> columns = List.of(new Sizing.Column("a", SqlType.INT), new Sizing.Column("b", SqlType.INT));
        for (int round = 0; round < 200; round++) {
            int partitions = 1 + random.nextInt(3);
            int count = partitions * (1 + random.nextInt(40));
            int[] slices = {1 + random.nextInt(count), 1 + random.nextInt(count)};
            PartitionColumn folders =
                    new PartitionColumn("p", PartitionValues.parse("1.." + partitions, SqlType.INT, TODAY));
            long bytes = 1000L * count;
            Layout layout = new Layout(
                    TableFormat.PARQUET,
                    "",
                    bytes,
                    count,
                    0,
                    List.of(folders),
                    true,
                    true,
                    "",
                    new TableProfile(bytes, TableStats.NONE, List.of(), count, Provenance.declared("")));
            TableStats figures = new Sizing(
                            Map.of(
                                    Sizing.COLUMN + "a", "min=0, max=299, slices=" + slices[0],
                                    Sizing.COLUMN + "b", "min=0, max=299, slices=" + slices[1]),
                            Optional.empty(),
                            columns,
                            List.of())
                    .stats();
            List<MadeUpFile> files = new MadeUpFiles(layout, figures, columns, List.of()).list();

            for (int column = 0; column < 2; column++) {
                int[] holders = new int[300];
                for (MadeUpFile file : files) {
                    Bounds bounds = file.bounds().get(columns.get(column).name());
                    IntStream.rangeClosed((int) bounds.min().number(), (int)
                                    bounds.max().number())
                            .forEach(value -> holders[value]++);
                }
                assertThat(IntStream.of(holders).min().orElseThrow())
                        .as("round %d", round)
                        .isPositive();
                assertThat(IntStream.of(holders).average().orElseThrow())
                        .as("round %d", round)
                        .isLessThan(2.0 * count / slices[column] + 1);
            }
        }
    }

    @Test
    void aFileWithoutStatisticsLeavesTheFiguresUnknown() {
        FileStatistics files = new FileStatistics(List.of(new Sizing.Column("c", SqlType.INT)));
        files.add(2L, Map.of("c", Bounds.parse("1", "2", SqlType.INT)), Map.of("c", 0L));
        files.add(null, Map.of(), Map.of());

        assertThat(StatisticsText.properties(
                        files.stats(List.of("c")), RelativeBounds.of(TableStats.NONE, TODAY, false)))
                .isEqualTo(Map.of(Sizing.COLUMN + "c", "slices=1"));
    }

    @ParameterizedTest
    @CsvSource({
        "2025-03-01, 2025-03-30, 'min=today-30, max=today-1'",
        "2025-03-01 10:00:00, 2025-03-31 09:00:00, 'min=today-30 10:00:00, max=today+0 09:00:00'",
        "2024-01-01, 2024-12-31, 'min=2024-01-01, max=2024-12-31'",
        "2024-01-01, 9999-12-31, 'min=2024-01-01, max=9999-12-31'",
        "1, 2025, 'min=1, max=2025'"
    })
    void boundsThatReachTodayMoveWithIt(String min, String max, String exported) {
        SqlType type = min.contains(":") ? SqlType.TIMESTAMP : DateTexts.isDay(min) ? SqlType.DATE : SqlType.INT;

        assertThat(export(Bounds.parse(min, max, type), false)).containsValue(exported);
        assertThat(RelativeBounds.resolve(Sizing.COLUMN + "c", exported, TODAY))
                .isEqualTo("min=" + min + ", max=" + max);
    }

    @Test
    void allDatesOfATableWithLivePartitionsMoveWithThem() {
        assertThat(export(Bounds.parse("2025-01-30", "2025-03-01", SqlType.DATE), true))
                .containsValue("min=today-60, max=today-30");
    }

    private static Map<String, String> export(Bounds bounds, boolean hasLivePartitions) {
        TableStats table =
                new TableStats(Optional.empty(), Map.of("c", ColumnStats.NONE.withBounds(Optional.of(bounds))));
        return StatisticsText.properties(table, RelativeBounds.of(table, TODAY, hasLivePartitions));
    }
}
