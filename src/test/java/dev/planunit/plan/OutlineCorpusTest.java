package dev.planunit.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Tag("shared")
class OutlineCorpusTest {
    private static final int MEDIAN_OF_SPARKS_GOLDEN_FILES = 89;
    private static final Map<String, String> OUTLINES = new LinkedHashMap<>();

    /** It leaves them in {@code target/outlines/<Spark line>}, where two lines can be compared. */
    @Test
    void outlinesAreShortAndParseBack() {
        outlines()
                .forEach((file, text) -> TextFiles.write(Path.of("target/outlines", SparkVersion.line(), file), text));

        assertSound(outlines());
        assertThat(outlines().get("tpcds/q3.plan")).contains("| pushed filters: d_moy = ?");
    }

    @Test
    @Tag("slow")
    void soAreThoseUnderAqe() {
        assertSound(outlines(OutlineCorpus.tpcds(true)));
    }

    @Test
    @Tag("slow")
    void anotherJvmOrderTimeZoneLocaleAndCoreCountGiveTheSameBytes(@TempDir Path folder) throws IOException {
        List<String> flags = new ArrayList<>(ChildJvm.OPENS);
        flags.addAll(List.of(
                "-Duser.timezone=Pacific/Chatham",
                "-Duser.language=tr",
                "-Duser.country=TR",
                "-XX:ActiveProcessorCount=1",
                "-Dshared.dir=" + Path.of(System.getProperty("shared.dir")).toAbsolutePath(),
                "-Dtpcds.dir=" + Path.of(System.getProperty("tpcds.dir")).toAbsolutePath()));

        String output = ChildJvm.output(folder, flags, OutlineCorpus.class, folder.toString());

        outlines().forEach((file, text) -> {
            assertThat(folder.resolve(file)).as("%s", output).exists();
            assertThat(TextFiles.read(folder.resolve(file))).as(file).isEqualTo(text);
        });
    }

    private static void assertSound(Map<String, String> outlines) {
        outlines.forEach((file, text) -> {
            assertThat(Outline.parse(text, file)).hasToString(text);
            assertThat(text).as(file).doesNotContain("#", "Operator ", "'", "file:");
        });
        List<Long> lengths = outlines.entrySet().stream()
                .filter(outline -> outline.getKey().startsWith("tpcds/"))
                .map(outline ->
                        Outline.parse(outline.getValue()).shape().lines().count())
                .sorted()
                .toList();
        System.out.println("Median TPC-DS outline: " + lengths.get(lengths.size() / 2) + " lines");
        assertThat(lengths).hasSize(103).element(51).matches(median -> median < MEDIAN_OF_SPARKS_GOLDEN_FILES);
    }

    private static synchronized Map<String, String> outlines() {
        if (OUTLINES.isEmpty()) {
            OUTLINES.putAll(outlines(OutlineCorpus.tpcds(false)));
            OUTLINES.putAll(outlines(OutlineCorpus.cases()));
        }
        return OUTLINES;
    }

    private static Map<String, String> outlines(Map<String, Supplier<Plan>> queries) {
        Map<String, String> outlines = new LinkedHashMap<>();
        queries.forEach((file, plan) -> outlines.put(file, OutlineCorpus.outline(plan.get())));
        return outlines;
    }
}
