package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RandomOutlinesTest {
    private static final List<String> UNARY = List.of(
            "Shuffle hash on a",
            "Shuffle hash on b",
            "Shuffle single",
            "Repartition round-robin",
            "Repartition hash on a",
            "Repartition single",
            "Coalesce single",
            "Coalesce",
            "Broadcast",
            "Sort local by a",
            "Sort global by b",
            "Aggregate hash by a",
            "Aggregate sort by a",
            "Aggregate partial hash",
            "Window by a",
            "GroupLimit partial by a",
            "Limit global",
            "Limit top-n by a",
            "Expand grouping-sets;copies: 2",
            "Expand grouping-sets;copies: 3",
            "Filter on a = ?",
            "Filter on f(d) > ?;calls: udf clean(d)",
            "Project;calls: udf clean(d), get_json_object(b) x2",
            "Project;no codegen: too many fields;exploded expression: a",
            "Code python-udf",
            "Code pandas-udf photon",
            "Generate explode of b",
            "Cache");
    private static final List<String> BINARY = List.of(
            "Union",
            "Join inner broadcast on a = b",
            "Join inner broadcast on b = a;build side: the larger",
            "Join left-outer sort-merge on cast(a) = b",
            "Join inner sort-merge on a = b",
            "Join inner shuffled-hash on a = b",
            "Join inner nested-loop;build side: one row",
            "Join cross cartesian");
    private static final List<String> LEAVES = List.of(
            "Scan t parquet;partition filters: d = ?;columns: a",
            "Scan t parquet;partition filters: d > ?;pushed filters: a = ?;columns: a, b",
            "Scan t parquet;partition filters: none;blocked filters: d = ?;columns: a, b, c, e, g",
            "Scan t parquet;partition filters: none;dynamic pruning: d;residual filters: f(a) = ?;columns: a",
            "Scan u parquet;pushed filters: b = ?;columns: b;reader: bucketed",
            "Scan u parquet;pushed filters: unknown;columns: unknown",
            "Scan v csv;columns: b;reader: unsplittable",
            "Reuse broadcast of u",
            "Input rdd");

    @Test
    void thePropertiesHoldForEditedAndForUnrelatedOutlines() {
        int judged = 0;
        for (int seed = 0; seed < 1500; seed++) {
            String before = outline(seed, 0);
            String after = outline(seed % 5 == 0 ? -seed : seed, 0.15);
            judged += DiffProperties.check(before, after).regressions().isEmpty() ? 0 : 1;
        }
        assertThat(judged).isGreaterThan(300);
    }

    @Test
    void findsOneChangeAmongThousandsOfNestedJoins() {
        StringBuilder text = new StringBuilder("planunit outline 1\n");
        int joins = 5000;
        for (int level = 0; level < joins; level++) {
            text.append(level == 0 ? "" : "[" + level + "] +- ").append("Join inner broadcast on a = b\n");
            text.append("[" + (level + 1) + "] +- Scan t" + level + " parquet\n| pushed filters: c" + level + " = ?\n");
        }
        text.append("[" + joins + "] +- Scan last parquet\n| partition filters: d = ?\n");

        PlanDiff diff =
                PlanDiff.betweenOutlines(text.toString(), text.toString().replace("filters: d = ?", "filters: none"));

        assertThat(diff.changes()).extracting(Change::sentence).containsExactly("last lost its partition filter on d");
    }

    /** The same seed gives the same tree, in which each operator is then replaced, dropped or doubled by chance. */
    private static String outline(int seed, double editRate) {
        StringBuilder text = new StringBuilder("planunit outline 1\n");
        grow(new Random(seed * 7919L), new Random(seed * 104729L + 1), editRate, 0, "", text);
        return text.toString();
    }

    private static void grow(Random shape, Random edits, double rate, int level, String marker, StringBuilder text) {
        String start = marker;
        for (int i = shape.nextInt(5); i > 0; i--) {
            String line = pick(UNARY, shape, edits, rate);
            for (int copies = edits.nextDouble() < rate ? edits.nextInt(3) : 1; copies > 0; copies--) {
                append(level, start, copies == 1 ? line : pick(UNARY, edits, edits, 0), text);
                start = "";
            }
        }
        boolean branches = level < 3 && shape.nextInt(3) > 0;
        append(level, start, pick(branches ? BINARY : LEAVES, shape, edits, rate), text);
        for (int side = 0; branches && side < 2; side++) {
            grow(shape, edits, rate, level + 1, "+- ", text);
        }
    }

    private static String pick(List<String> lines, Random shape, Random edits, double rate) {
        String line = lines.get(shape.nextInt(lines.size()));
        return edits.nextDouble() < rate ? lines.get(edits.nextInt(lines.size())) : line;
    }

    private static void append(int level, String marker, String line, StringBuilder text) {
        text.append("[" + level + "] " + marker + line.replace(";", "\n| ") + "\n");
    }
}
