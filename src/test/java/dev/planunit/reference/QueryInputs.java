package dev.planunit.reference;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.cases.Case;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import dev.planunit.testing.Cases;
import dev.planunit.testing.MeasuredEdits;
import dev.planunit.testing.Tpcds;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The queries and edits of the test resources, of {@code shared.dir} and of TPC-DS. */
final class QueryInputs {
    private static final List<String> KNOWLEDGE = List.of("statistics", "sizes");

    private QueryInputs() {}

    static void corpus(ReferenceText text) {
        Plan previous = Cases.pairs().get(0).good().plan();
        for (Case edit : Case.all()) {
            Plan unrelated = previous;
            text.entry(edit.title(), () -> {
                text.edit(edit.before().get(), edit.after().get());
                text.diffs(unrelated, edit.after().get());
            });
            previous = edit.before().get();
            if (!edit.sql().isEmpty()) {
                SparkSession spark = Cases.declaredSession();
                edit.sql().get(0).conf().forEach(spark.conf()::set);
                text.entry(
                        edit.title() + ", declared",
                        () -> text.edit(
                                edit.sql().get(0).plan(spark), edit.sql().get(1).plan(spark)));
            }
        }
        Cases.lookAlikes().forEach(query -> text.query(query.id(), query::plan));
        for (SparkSession spark : List.of(Cases.session(), Cases.declaredSession())) {
            TextFiles.read(Path.of("src/test/resources/cases/queries.txt"))
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(line -> text.query(line, () -> Plans.ofSql(spark, line.split(": ", 2)[1])));
        }
    }

    static void pairsWithTables(ReferenceText text) {
        Path shared = Path.of(System.getProperty("shared.dir"), "cases");
        for (Path file : List.of(
                Path.of("src/test/resources/cases/sized-pairs.json"),
                shared.resolve("reported-pairs.json"),
                shared.resolve("pipeline-pairs.json"))) {
            for (JsonElement pair : JsonParser.parseString(TextFiles.read(file)).getAsJsonArray()) {
                JsonObject fields = pair.getAsJsonObject();
                text.entry(fields.get("id").getAsString(), () -> pairWithTables(text, fields));
            }
        }
    }

    private static void pairWithTables(ReferenceText text, JsonObject pair) {
        Map<String, String> settings = new HashMap<>();
        pair.getAsJsonObject("conf").asMap().forEach((key, value) -> settings.put(key, value.getAsString()));
        try (SparkSession spark = PlanSessions.create(settings)) {
            Tables.of(spark).loadSql(pair.get("tables").getAsString());
            text.edit(
                    Plans.ofSql(spark, pair.get("good").getAsString()),
                    Plans.ofSql(spark, pair.get("bad").getAsString()));
        }
    }

    static void measuredEdits(ReferenceText text) {
        for (String knowledge : KNOWLEDGE) {
            for (String schema : List.of("tpcds", "lake")) {
                for (MeasuredEdits.Edit edit : MeasuredEdits.of(schema, knowledge)) {
                    text.entry(edit.id() + " with " + knowledge, () -> text.edit(edit.before(), edit.after()));
                }
            }
        }
    }

    static void tpcds(ReferenceText text) {
        SparkSession large = PlanSessions.create(Tpcds.SETTINGS);
        Tpcds.declareTables(large);
        List<SparkSession> sessions =
                List.of(large, MeasuredEdits.declare("tpcds", "statistics"), MeasuredEdits.declare("tpcds", "sizes"));
        for (String name : Tpcds.queryNames()) {
            text.entry(name, () -> {
                List<Plan> plans = sessions.stream()
                        .map(spark -> Plans.ofSql(spark, Tpcds.query(name)))
                        .toList();
                plans.forEach(text::plan);
                text.diffs(plans.get(0), plans.get(1));
            });
        }
    }
}
