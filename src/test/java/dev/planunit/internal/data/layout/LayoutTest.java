package dev.planunit.internal.data.layout;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.layout.Layout.Directory;
import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.model.TableProfile;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LayoutTest {
    @Test
    void theFilesAddUpToWhatWasDeclared() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<PartitionColumn> columns = IntStream.range(0, random.nextInt(4))
                    .mapToObj(i -> column(random))
                    .toList();
            long files = Layout.partitions(columns) + random.nextLong(500);
            long bytes = (1L << 30) + (random.nextLong() >>> (2 + random.nextInt(40)));
            Layout layout = new Layout(
                    TableFormat.ORC,
                    ".orc",
                    bytes,
                    files,
                    0,
                    columns,
                    true,
                    true,
                    "",
                    new TableProfile(bytes, TableStats.NONE, List.of(), files, Provenance.declared("")));

            assertThat(fileSizes(layout, layout.root()).sum()).isEqualTo(bytes);
            assertThat(fileSizes(layout, layout.root()).count()).isEqualTo(files);
        }
    }

    @Test
    void usualFilesHold128MegabytesOrABucketUntilThereWouldBeTooMany() {
        assertThat(Layout.usualFiles(0, 1, 0)).isEqualTo(1);
        assertThat(Layout.usualFiles(1L << 30, 1, 0)).isEqualTo(8);
        assertThat(Layout.usualFiles((1L << 30) + 1, 1, 0)).isEqualTo(9);
        assertThat(Layout.usualFiles(1L << 40, 10, 4)).isEqualTo(40);
        assertThat(Layout.usualFiles(1L << 60, 1000, 0)).isEqualTo(100_000);
        assertThat(Layout.usualFiles(1L << 60, 200_000, 0)).isEqualTo(200_000);
    }

    private static PartitionColumn column(Random random) {
        int count = 1 + random.nextInt(7);
        PartitionColumn even =
                new PartitionColumn("p", PartitionValues.parse("1.." + count, SqlType.INT, LocalDate.EPOCH));
        return random.nextBoolean()
                ? even
                : even.weighted(
                        random.ints(count, 1, 9).mapToObj(Integer::toString).collect(joining(",")));
    }

    private static LongStream fileSizes(Layout layout, Directory directory) {
        if (layout.holdsFiles(directory)) {
            return IntStream.range(0, directory.files()).mapToLong(directory::fileBytes);
        }
        return IntStream.of(layout.positions(directory))
                .boxed()
                .flatMapToLong(position -> fileSizes(layout, layout.child(directory, position)));
    }
}
