package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.planunit.internal.record.OutputFolder;
import dev.planunit.internal.snapshot.Snapshots;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.SampleRun;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("spark") // Starts none, but runs with the extension's other tests on each JUnit version.
@Tag("junit")
class ParameterizedSnapshotsTest {
    private static final Supplier<String> PRUNED = SampleRun.GOOD::toString;
    private static final Supplier<String> UNPRUNED = SampleRun.UNPRUNED::toString;
    private static List<Arguments> given = List.of();

    @TempDir
    Path folder;

    @SparkPlanTest
    static class Queries {
        static List<Arguments> given() {
            return given;
        }

        @ParameterizedTest
        @MethodSource("given")
        void query(Object label, Supplier<String> outline, TestInfo unusedInfo, @TempDir Path unusedFolder) {
            Snapshots.checkOutline(outline.get(), null, Snapshots.Mode.NO_WORSE).ifPresent(failure -> {
                throw new AssertionError(failure.message());
            });
        }
    }

    @Test
    void eachArgumentKeepsItsSnapshotInAnyOrder() {
        run("new", arguments("eu", UNPRUNED), arguments("us", PRUNED)).passes(2, Queries.class);

        run("false", arguments("us", PRUNED), arguments("eu", UNPRUNED)).passes(2, Queries.class);
        assertThat(run("false", arguments("us", UNPRUNED), arguments("eu", PRUNED))
                        .failure(Queries.class))
                .hasMessageContainingAll("worse than its snapshot", "query[us].plan");
    }

    @Test
    void namesShowPlainValuesAndHideTheRest() {
        Stream<Object> labels = Stream.of(
                1,
                DayOfWeek.MONDAY,
                LocalDate.of(2025, 3, 3),
                Named.of("weekly", UNPRUNED),
                "hunter2",
                "changeit",
                "jdbc:h2:mem:x;password=hunter2",
                new int[] {1, 2},
                new Object());
        run("new", labels.map(label -> arguments(label, PRUNED)).toArray(Arguments[]::new))
                .passes(9, Queries.class);

        assertThat(files())
                .map(name -> name.replaceFirst("\\p{XDigit}{12}", "digest"))
                .containsExactlyInAnyOrder(
                        "query[_1]",
                        "query[MONDAY]",
                        "query[2025-03-03]",
                        "query[weekly]",
                        "query[digest]",
                        "query[digest]",
                        "query[digest]",
                        "query[digest]",
                        "query[9]");
    }

    private record Case(List<Set<String>> groups, Supplier<String> query) {}

    @Test
    void theOrderInsideASetMakesNoDifference() {
        run("new", arguments(new Case(List.of(new LinkedHashSet<>(List.of("a", "b"))), PRUNED), PRUNED))
                .passes(1, Queries.class);

        run("false", arguments(new Case(List.of(new LinkedHashSet<>(List.of("b", "a"))), PRUNED), PRUNED))
                .passes(1, Queries.class);
        assertThat(files()).singleElement().asString().matches("query\\[\\p{XDigit}{12}]");
    }

    @Test
    void aLabelCountsBesideOtherArguments() {
        run("new", arguments(7, Named.of("weekly", PRUNED)), arguments(7, Named.of("monthly", UNPRUNED)))
                .passes(2, Queries.class);

        assertThat(files()).containsExactly("query[monthly][7]", "query[weekly][7]");
    }

    /** JUnit 6 shows a text as a Java literal, and JUnit 5 as it is. This test runs on both. */
    @Test
    void aTextBesideALabelGivesTheSameNameOnEveryJUnit() {
        Stream<String> texts = Stream.of("SELECT a\nFROM t", "a = \"x\", b = 'y'", "a\\b\tc");

        run("new", texts.map(text -> arguments(text, Named.of("daily", PRUNED))).toArray(Arguments[]::new))
                .passes(3, Queries.class);

        assertThat(files())
                .containsExactly(
                        "query[4a864d4456bd][cf7757a8f0d8]",
                        "query[daily][7b1c9f782625]",
                        "query[daily][ae9f853730c4]");
    }

    @Test
    void aNumberedSnapshotMustMatchExactlyUntilAnUpdateRenamesIt() {
        Path plans = folder.resolve("plans/" + Queries.class.getName());
        TextFiles.write(plans.resolve("query[1].plan"), SampleRun.UNPRUNED);
        TextFiles.write(plans.resolve("query[1].spark-1.0.plan"), SampleRun.UNPRUNED);

        run("false", arguments("eu", UNPRUNED)).passes(1, Queries.class);
        assertThat(run("new", arguments("us", PRUNED)).failure(Queries.class))
                .hasMessageContaining("It may be that of other arguments");

        run("true", arguments("eu", UNPRUNED)).passes(1, Queries.class);
        assertThat(files()).containsExactlyInAnyOrder("query[eu]", "query[eu].spark-1.0");
        run("false", arguments("eu", PRUNED)).passes(1, Queries.class);
    }

    @Test
    void argumentsWithoutANameCannotPassAgainstEachOther() {
        run("new", arguments(UNPRUNED, UNPRUNED), arguments(PRUNED, PRUNED)).passes(2, Queries.class);

        assertThat(run("false", arguments(PRUNED, PRUNED)).failure(Queries.class))
                .hasMessageContaining("add an argument that tells them apart");
    }

    private Engine run(String update, Arguments... arguments) {
        given = List.of(arguments);
        return new Engine(folder).with("planunit.update", update);
    }

    private List<String> files() {
        return OutputFolder.filesBelow(folder.resolve("plans"), OutputFolder.PLAN).stream()
                .map(OutputFolder::stem)
                .toList();
    }
}
