package dev.planunit.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges the edits that the cost benchmark has measured, and their reversals. The folder's README describes the files. */
class MeasuredEditsTest {
    private static final Path FOLDER = Path.of("src/test/resources/measured");
    private static final Pattern EDIT = Pattern.compile("(?s)-- (\\S+)\n(.*?);\n");
    private static final Pattern CHANGE = Pattern.compile("\\{\\{(.*?)=>(.*?)}}");

    /** Anything that takes more than a listing of the folders. The size is each table's first property. */
    private static final Pattern BEYOND_SIZES =
            Pattern.compile(",\\s*'planunit\\.(?!files'|partitions\\.|weights\\.)[^']*' = '(?:[^'\\\\]|\\\\.)*+'");

    private record Judged(String id, double measured, Plan before, Plan after, PlanDiff diff) {
        Judged(String id, double measured, Plan before, Plan after) {
            this(id, measured, before, after, PlanDiff.between(before, after));
        }

        /** An inconclusive diff fails a test, so it blames a harmless edit. It does not count as catching a costly one. */
        String fault() {
            if (measured >= 2 && diff.verdict() != Verdict.WORSE) {
                return "missed";
            }
            return measured < 1.2 && !diff.regressions().isEmpty() ? "blamed" : "";
        }

        long changedLines() {
            return Words.distance(
                    before.outline().lines().toList(), after.outline().lines().toList());
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%-60s %7.2f %-12s %s", id, measured, diff.verdict(), fault())
                            .strip() + "\n";
        }
    }

    @ParameterizedTest
    @CsvSource({"statistics, 0, 2", "sizes, 12, 11"})
    void noVerdictMovesUnseen(String knowledge, int mostMissed, int mostBlamed) {
        List<Judged> all = Stream.of("tpcds", "lake")
                .flatMap(schema -> judge(schema, knowledge).stream())
                .toList();
        String verdicts = all.stream().map(Judged::toString).collect(Collectors.joining());
        Path stored = FOLDER.resolve("verdicts-with-" + knowledge + ".txt");
        if (System.getProperty("verdicts.update") != null) {
            TextFiles.write(stored, verdicts);
        }

        assertThat(all).hasSize(2 * 151);
        assertThat(verdicts.lines())
                .as("the verdicts; -Dverdicts.update accepts them")
                .containsExactlyElementsOf(TextFiles.read(stored).lines().toList());
        assertThat(all).filteredOn(edit -> edit.fault().equals("missed")).hasSizeLessThanOrEqualTo(mostMissed);
        assertThat(all).filteredOn(edit -> edit.fault().equals("blamed")).hasSizeLessThanOrEqualTo(mostBlamed);
        List<Long> changedLines = all.stream()
                .filter(edit -> edit.measured < 1.2 && edit.measured > 1 / 1.2)
                .map(Judged::changedLines)
                .sorted()
                .toList();

        assertThat(changedLines.get(changedLines.size() / 2))
                .as("the median of the lines that a harmless edit removes from a snapshot and adds to it")
                .isLessThanOrEqualTo(8);
    }

    private static List<Judged> judge(String schema, String knowledge) {
        SparkSession spark = declare(schema, knowledge);
        Map<String, String> ratios = properties("ratios");
        String edits = read(schema + "-development.sql") + read(schema + "-held-out.sql");
        List<Judged> judged = new ArrayList<>();
        for (MatchResult edit : EDIT.matcher(edits).results().toList()) {
            String id = schema + "-" + edit.group(1);
            double ratio = Double.parseDouble(ratios.get(id));
            Plan before = Plans.ofSql(spark, side(edit.group(2), 1));
            Plan after = Plans.ofSql(spark, side(edit.group(2), 2));
            judged.add(new Judged(id, ratio, before, after));
            judged.add(new Judged(id + ", reversed", 1 / ratio, after, before));
        }
        return judged;
    }

    private static SparkSession declare(String schema, String knowledge) {
        SparkSession spark = PlanSessions.create(properties("settings"));
        String location = "s3a://" + schema + "-" + knowledge;
        String ddl = read(schema + "-declarations.sql").replace("s3a://" + schema, location);
        Tables.of(spark)
                .loadSql(knowledge.equals("sizes") ? BEYOND_SIZES.matcher(ddl).replaceAll("") : ddl);
        spark.sql("USE " + schema);
        spark.conf().set("tables", location);
        spark.conf().set("output", "s3a://results/edit");
        spark.udf().register("normalize", (UDF1<String, String>) text -> text, DataTypes.StringType);
        return spark;
    }

    private static String side(String edit, int group) {
        return CHANGE.matcher(edit)
                .replaceAll(
                        change -> Matcher.quoteReplacement(change.group(group).strip()));
    }

    private static Map<String, String> properties(String name) {
        return read(name + ".properties")
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));
    }

    private static String read(String file) {
        return TextFiles.read(FOLDER.resolve(file));
    }
}
