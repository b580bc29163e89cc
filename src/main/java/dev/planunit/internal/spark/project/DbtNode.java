package dev.planunit.internal.spark.project;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.planunit.internal.sql.SqlScript;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a node in dbt's manifest that decide its plan, under the names of dbt's schema. */
record DbtNode(JsonObject fields) {
    static final List<String> FIELDS = List.of(
            "resource_type",
            "name",
            "package_name",
            "original_file_path",
            "relation_name",
            "database",
            "schema",
            "alias",
            "language",
            "raw_code",
            "compiled_code",
            "depends_on",
            "config");

    /** Empty if it is absent or null. */
    String text(String field) {
        return texts(fields.get(field)).stream().findFirst().orElse("");
    }

    /** dbt takes one value or a list for most settings. */
    List<String> settings(String name) {
        return texts(object("config").get(name));
    }

    Optional<String> setting(String name) {
        return settings(name).stream().findFirst();
    }

    Map<String, String> settingMap(String name) {
        Map<String, String> entries = new LinkedHashMap<>();
        if (object("config").get(name) instanceof JsonObject map) {
            map.asMap().forEach((key, value) -> texts(value).forEach(text -> entries.put(key, text)));
        }
        return entries;
    }

    List<String> dependencies() {
        return texts(object("depends_on").get("nodes"));
    }

    List<String> relation() {
        return text("relation_name").isEmpty()
                ? Stream.of(
                                text("database").equals(text("schema")) ? "" : text("database"),
                                text("schema"),
                                text("alias"))
                        .filter(part -> !part.isEmpty())
                        .toList()
                : SqlScript.parts(text("relation_name"));
    }

    String materialization() {
        return text("resource_type").equals("model") ? setting("materialized").orElse("view") : text("resource_type");
    }

    private JsonObject object(String field) {
        return fields.get(field) instanceof JsonObject object ? object : new JsonObject();
    }

    /** A hook is an object with its statement under "sql". */
    private static List<String> texts(@Nullable JsonElement value) {
        if (value == null || value.isJsonNull()) {
            return List.of();
        } else if (value.isJsonArray()) {
            return value.getAsJsonArray().asList().stream()
                    .flatMap(item -> texts(item).stream())
                    .toList();
        }
        return value instanceof JsonObject hook ? texts(hook.get("sql")) : List.of(value.getAsString());
    }
}
