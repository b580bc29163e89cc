package dev.planunit.internal.data.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.ValueType;
import dev.planunit.internal.data.layout.MadeUpFile.Bounds;
import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.model.TableProfile;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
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
        "INT, -5, 94, 10, 10",
        "INT, 1, 3, 10, 3",
        "BIGINT, -9223372036854775808, 9223372036854775807, 7, 7",
        "FRACTION, 0, 1, 16, 16",
        "DATE, 2023-01-01, 2025-12-31, 5000, 1096",
        "TIMESTAMP, 2025-01-01 00:00:00, 2025-01-03 00:00:00, 48, 48",
        "STRING, '', '', 300, 300"
    })
    void theExportFindsTheSlicesOfMadeUpFilesAgain(ValueType type, String min, String max, long asked, long possible) {
        SlicedColumn column = new SlicedColumn("c", type, new Bounds(min, max), asked);
        FileStatistics files = new FileStatistics(List.of(new Sizing.Column("c", type)));
        LongStream.range(0, column.slices()).forEach(i -> files.add(2L, Map.of("c", column.slice(i)), Map.of("c", 1L)));

        assertThat(files.figures(List.of()).properties())
                .containsEntry(Sizing.ROWS, Long.toString(2 * possible))
                .containsEntry(
                        Sizing.COLUMN + "c",
                        "nullCount=" + possible + (min.isEmpty() ? "" : ", min=" + min + ", max=" + max) + ", slices="
                                + possible);
    }

    @Test
    void everyValueOfARangeIsInSomeFileAndFewFilesHaveIt() {
        Random random = new Random(15);
        List<Sizing.Column> columns =
                List.of(new Sizing.Column("a", ValueType.INT), new Sizing.Column("b", ValueType.INT));
        for (int round = 0; round < 200; round++) {
            int partitions = 1 + random.nextInt(3);
            int count = partitions * (1 + random.nextInt(40));
            int[] slices = {1 + random.nextInt(count), 1 + random.nextInt(count)};
            PartitionColumn folders =
                    new PartitionColumn("p", PartitionValues.parse("1.." + partitions, ValueType.INT, TODAY));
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
                    new TableProfile(bytes, OptionalLong.empty(), List.of(), count, Provenance.declared("")));
            TableFigures figures = TableFigures.ofProperties(Map.of(
                    Sizing.COLUMN + "a", "min=0, max=299, slices=" + slices[0],
                    Sizing.COLUMN + "b", "min=0, max=299, slices=" + slices[1]));
            List<MadeUpFile> files = new MadeUpFiles(layout, figures, columns, List.of()).list();

            for (int column = 0; column < 2; column++) {
                int[] holders = new int[300];
                for (MadeUpFile file : files) {
                    Bounds bounds = file.bounds().get(columns.get(column).name());
                    IntStream.rangeClosed(Integer.parseInt(bounds.min()), Integer.parseInt(bounds.max()))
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
        FileStatistics files = new FileStatistics(List.of(new Sizing.Column("c", ValueType.INT)));
        files.add(2L, Map.of("c", new Bounds("1", "2")), Map.of("c", 0L));
        files.add(null, Map.of(), Map.of());

        assertThat(files.figures(List.of("c")).properties()).isEqualTo(Map.of(Sizing.COLUMN + "c", "slices=1"));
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
        TableFigures figures = new TableFigures(Optional.empty(), Map.of("c", Map.of("min", min, "max", max)));

        assertThat(RelativeBounds.ifLive(figures, TODAY, false).properties()).containsValue(exported);
        assertThat(RelativeBounds.resolve(Sizing.COLUMN + "c", exported, TODAY))
                .isEqualTo("min=" + min + ", max=" + max);
    }

    @Test
    void allDatesOfATableWithLivePartitionsMoveWithThem() {
        TableFigures figures =
                new TableFigures(Optional.empty(), Map.of("due", Map.of("min", "2025-01-30", "max", "2025-03-01")));

        assertThat(RelativeBounds.ifLive(figures, TODAY, true).properties())
                .containsValue("min=today-60, max=today-30");
    }
}
