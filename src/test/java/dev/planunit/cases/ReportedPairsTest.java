package dev.planunit.cases;

import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.diff.Change;
import dev.planunit.diff.PlanDiff;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.job.JobOutline;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Plan;
import dev.planunit.rule.Fired;
import dev.planunit.rule.PlanRules;
import dev.planunit.table.Tables;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Slow queries and their fixes that were written after public reports, each with its own tables. */
@Tag("spark")
class ReportedPairsTest {
    static Stream<Named<JsonObject>> pairsIn(String file) {
        return JsonParser.parseString(TextFiles.read(Path.of(file))).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(pair -> Named.of(pair.get("id").getAsString(), pair));
    }

    static Stream<Named<JsonObject>> reported() {
        return pairsIn(System.getProperty("shared.dir") + "/cases/reported-pairs.json");
    }

    static Stream<Named<JsonObject>> pipelines() {
        return pairsIn(System.getProperty("shared.dir") + "/cases/pipeline-pairs.json");
    }

    static Stream<Named<JsonObject>> sized() {
        return pairsIn("src/test/resources/cases/sized-pairs.json");
    }

    @ParameterizedTest
    @MethodSource
    @Tag("shared")
    void reported(JsonObject pair) {
        assertSlowQueryIsARegression(pair, Set.of());
    }

    @ParameterizedTest
    @MethodSource
    @Tag("shared")
    void pipelines(JsonObject pair) {
        // The pair is older than the property that declares the hot key of its story.
        String hotKey = "'planunit.frequent.name_code' = '\"\"=1%', 'planunit.column.name_code'";
        pair.addProperty("tables", pair.get("tables").getAsString().replace("'planunit.column.name_code'", hotKey));
        assertSlowQueryIsARegression(pair, Set.of("merge-searches-whole-target", "task-too-large"));
    }

    @ParameterizedTest
    @MethodSource
    @Tag("slow")
    void sized(JsonObject pair) {
        assertSlowQueryIsARegression(pair, Set.of());
    }

    /** The fix has no findings but those of these rules, which some fixes still deserve at their size. */
    private static void assertSlowQueryIsARegression(JsonObject pair, Set<String> rulesLeft) {
        assumeTrue(pair.get("versions").toString().contains(SparkVersion.line()));
        try (SparkSession spark = PlanSessions.create(settings(pair, "conf"))) {
            for (String statement : pair.get("tables").getAsString().split(";\n", -1)) {
                if (statement.contains("planunit.")) {
                    Tables.of(spark).loadSql(statement);
                } else if (!statement.isBlank()) {
                    spark.sql(statement);
                }
            }
            String bad = JobOutline.of(plans(spark, pair, "bad"));
            settings(pair, "conf_good").forEach(spark.conf()::set);
            List<Plan> good = plans(spark, pair, "good");

            assertSoftly(softly -> {
                softly.assertThat(PlanDiff.betweenOutlines(JobOutline.of(good), bad)
                                .regressions())
                        .extracting(Change::verdict)
                        .contains(Verdict.WORSE);
                good.forEach(plan -> softly.assertThat(Fired.ids(PlanRules.recommended(), plan))
                        .isSubsetOf(rulesLeft));
            });
        }
    }

    private static List<Plan> plans(SparkSession spark, JsonObject pair, String side) {
        String sql = pair.get(side).getAsString();
        return switch (pair.get("mode").getAsString()) {
            case "capture" -> Plans.capture(spark, () -> spark.sql(sql));
            case "job" ->
                Plans.dryRun(
                        spark,
                        () -> Stream.of(sql.split(";\n", -1))
                                .forEach(step -> spark.sql(step).collectAsList()));
            default -> List.of(Plans.ofSql(spark, sql));
        };
    }

    private static Map<String, String> settings(JsonObject pair, String name) {
        Map<String, String> settings = new HashMap<>();
        if (pair.has(name)) {
            pair.getAsJsonObject(name).asMap().forEach((key, value) -> settings.put(key, value.getAsString()));
        }
        return settings;
    }
}
