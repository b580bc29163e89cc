package dev.planunit.internal.spark.project;

import dev.planunit.internal.sql.DdlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The statements with which dbt adds the result of an incremental model to its table. */
final class IncrementalStatements {
    private final DbtNode node;
    private final boolean forDatabricks;
    private final String target;
    private final String to;
    private final String from;
    private final List<String> predicates;

    IncrementalStatements(DbtNode node, boolean forDatabricks) {
        this.node = node;
        this.forDatabricks = forDatabricks;
        target = DdlWriter.name(node.relation());
        to = node.setting("target_alias").orElse("DBT_INTERNAL_DEST");
        from = node.setting("source_alias").orElse("DBT_INTERNAL_SOURCE");
        predicates = node.settings(node.settings("predicates").isEmpty() ? "incremental_predicates" : "predicates");
    }

    /** The temporary view that holds the model's query. */
    String source() {
        return DdlWriter.quote(node.relation().get(node.relation().size() - 1) + "__dbt_tmp");
    }

    /** @param columns those of the table, in its order */
    List<String> into(List<String> columns) {
        String select = columns.stream()
                .map(DdlWriter::quote)
                .collect(Collectors.joining(", ", " SELECT ", " FROM " + source()));
        String strategy = node.setting("incremental_strategy").orElse(forDatabricks ? "merge" : "append");
        return switch (strategy) {
            case "append" -> List.of("INSERT INTO " + target + select);
            case "insert_overwrite", "microbatch" ->
                List.of(
                        "SET spark.sql.sources.partitionOverwriteMode = "
                                + (node.settings("partition_by").isEmpty() ? "STATIC" : "DYNAMIC"),
                        "INSERT OVERWRITE " + target + select);
            case "replace_where" ->
                List.of("INSERT INTO " + target
                        + (predicates.isEmpty() ? "" : " REPLACE WHERE " + String.join(" AND ", predicates)) + select);
            case "merge" -> List.of(merge(columns));
            default ->
                throw new IllegalArgumentException(
                        node.text("original_file_path") + " has the incremental_strategy " + strategy
                                + ". PlanUnit knows append, merge, insert_overwrite, microbatch and replace_where. Leave the model out with excluding.");
        };
    }

    private String merge(List<String> columns) {
        List<String> conditions = new ArrayList<>(predicates);
        node.settings("unique_key")
                .forEach(key -> conditions.add(from + "." + key + (forDatabricks ? " <=> " : " = ") + to + "." + key));
        if (node.settings("unique_key").isEmpty()) {
            conditions.add("FALSE");
        }
        return "MERGE INTO " + target + " AS " + to + " USING " + source() + " AS " + from + " ON "
                + String.join(" AND ", conditions)
                + clause("matched", "MATCHED", "UPDATE SET " + updates(columns))
                + clause("not_matched", "NOT MATCHED", "INSERT *")
                + node.setting("not_matched_by_source_action")
                        .map(action -> clause("not_matched_by_source", "NOT MATCHED BY SOURCE", action))
                        .orElse("");
    }

    private String clause(String setting, String rows, String action) {
        return node.setting("skip_" + setting + "_step")
                        .map(Boolean::parseBoolean)
                        .orElse(false)
                ? ""
                : " WHEN " + rows
                        + node.setting(setting + "_condition")
                                .map(condition -> " AND (" + condition + ")")
                                .orElse("") + " THEN " + action;
    }

    private String updates(List<String> columns) {
        List<String> excluded = node.settings("merge_exclude_columns");
        List<String> updated = excluded.isEmpty()
                ? node.settings("merge_update_columns")
                : columns.stream()
                        .filter(column -> excluded.stream().noneMatch(column::equalsIgnoreCase))
                        .map(DdlWriter::quote)
                        .toList();
        return updated.isEmpty()
                ? "*"
                : updated.stream()
                        .map(column -> column + " = " + from + "." + column)
                        .collect(Collectors.joining(", "));
    }
}
