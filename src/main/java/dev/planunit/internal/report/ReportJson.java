package dev.planunit.internal.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.planunit.diff.Change;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.record.UnusedFile;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;

/** A report as data. The names are documented for scripts, so they are spelt out here and not taken from fields. */
public final class ReportJson {
    private ReportJson() {}

    public static String of(Report report) {
        return print(tree(report));
    }

    /** Any value, as the command line prints JSON. */
    public static String print(Object value) {
        return new GsonBuilder()
                        .disableHtmlEscaping()
                        .setPrettyPrinting()
                        .create()
                        .toJson(value) + "\n";
    }

    static JsonObject tree(Report report) {
        JsonObject json = new JsonObject();
        json.addProperty("headline", report.headline());
        json.add("plans", array(report.plans(), ReportJson::plan));
        json.add("causes", array(report.causes(), ReportJson::cause));
        json.add("findings", array(report.findings(), ReportJson::finding));
        json.add("idleRules", array(report.idleRules(), JsonPrimitive::new));
        json.add("unused", array(report.unused(), ReportJson::unused));
        return json;
    }

    private static <T> JsonArray array(Collection<T> items, Function<T, JsonElement> toJson) {
        JsonArray array = new JsonArray(items.size());
        items.forEach(item -> array.add(toJson.apply(item)));
        return array;
    }

    private static JsonObject plan(PlanEntry plan) {
        JsonObject json = new JsonObject();
        json.addProperty("name", plan.name());
        json.addProperty("status", Names.of(plan.status()));
        json.addProperty("accepted", plan.accepted());
        json.addProperty("problem", plan.problem());
        json.addProperty("cost", plan.cost().summary());
        addCost(json, plan.cost().factor(), plan.cost().figures());
        json.add("changes", array(plan.changes(), ReportJson::change));
        return json;
    }

    private static JsonObject change(Change change) {
        JsonObject json = new JsonObject();
        json.addProperty("verdict", change.verdict().word());
        json.addProperty("sentence", change.sentence());
        json.add("consequences", array(change.consequences(), JsonPrimitive::new));
        json.addProperty("cause", change.cause());
        addCost(json, change.workFactor(), change.figures());
        return json;
    }

    private static void addCost(JsonObject json, OptionalDouble factor, List<Change.Figure> figures) {
        factor.ifPresent(times -> json.addProperty("workFactor", times));
        json.add("figures", array(figures, ReportJson::figure));
    }

    private static JsonObject figure(Change.Figure figure) {
        JsonObject json = new JsonObject();
        json.addProperty("name", figure.name());
        json.addProperty("before", figure.before());
        json.addProperty("after", figure.after());
        json.addProperty("text", CostChange.text(figure));
        return json;
    }

    private static JsonObject cause(Report.Cause cause) {
        JsonObject json = new JsonObject();
        json.addProperty("verdict", cause.verdict().word());
        json.addProperty("cause", cause.text());
        json.add("plans", array(cause.plans(), JsonPrimitive::new));
        return json;
    }

    private static JsonObject finding(Report.Located located) {
        JsonObject json = new JsonObject();
        json.addProperty("name", located.name());
        json.addProperty("rule", located.finding().ruleId());
        json.addProperty("status", Names.of(located.finding().status()));
        json.addProperty("message", located.finding().message());
        json.addProperty("detail", located.finding().detail());
        return json;
    }

    private static JsonObject unused(UnusedFile file) {
        JsonObject json = new JsonObject();
        json.addProperty("name", file.name());
        json.addProperty("reason", file.reason());
        return json;
    }
}
