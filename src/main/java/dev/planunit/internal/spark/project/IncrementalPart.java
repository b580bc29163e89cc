package dev.planunit.internal.spark.project;

import dev.planunit.internal.sql.SqlScript;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the parts of a model under {@code is_incremental()} in its compiled query, to tell one run from the whole table. */
final class IncrementalPart {
    private static final Pattern BLOCK = Pattern.compile(
            "(?s)\\{%-?\\s*if\\s+is_incremental\\(\\)\\s*-?%}((?:[^{]++|\\{(?!%))*+)(?:\\{%-?\\s*else\\s*-?%}([^{]*+))?\\{%-?\\s*endif\\s*-?%}");
    private static final Pattern COMMENT = Pattern.compile("(?s)\\{#.*?#}");
    private static final Pattern TOKEN = Pattern.compile("(?s)\\{\\{-?\\s*(.*?)\\s*-?}}|(?:[^\\s{]|\\{(?!\\{))++");

    private final String template;
    private final String compiled;
    private final String relation;
    private final List<MatchResult> blocks;

    IncrementalPart(DbtNode node) {
        template = COMMENT.matcher(node.text("raw_code")).replaceAll("");
        compiled = node.text("compiled_code");
        relation = node.text("relation_name");
        blocks = BLOCK.matcher(template).results().toList();
    }

    /** dbt leaves them out where the table does not exist yet. */
    boolean isLeftOut() {
        return !compiled.isBlank()
                && blocks.stream()
                        .anyMatch(block ->
                                !pattern(block.group(1)).matcher(compiled).find());
    }

    /** The query of a full refresh. Empty if the template is more than this can follow. */
    Optional<String> fullQuery() {
        if (template.split("is_incremental\\(", -1).length - 1 != blocks.size()) {
            return Optional.empty();
        }
        String query = compiled;
        for (MatchResult block : isLeftOut() ? List.<MatchResult>of() : blocks) {
            // Where a macro's text ends cannot be told.
            if (block.group(1).strip().matches("(?s)\\{\\{.*|.*\\{\\{(?!\\s*this\\s*}})[^{]*}}")) {
                return Optional.empty();
            }
            query = pattern(block.group(1))
                    .matcher(query)
                    .replaceFirst(Matcher.quoteReplacement(" " + Objects.requireNonNullElse(block.group(2), "") + " "));
        }
        Pattern itself = Pattern.compile(Pattern.quote(relation) + "(?!\\w)");
        return SqlScript.split(query).stream()
                        .anyMatch(statement -> !relation.isEmpty()
                                && itself.matcher(statement.code()).find())
                ? Optional.empty()
                : Optional.of(query);
    }

    private Pattern pattern(String part) {
        return Pattern.compile(
                TOKEN.matcher(part)
                        .results()
                        .map(token -> token.group(1) == null
                                ? Pattern.quote(token.group())
                                : token.group(1).equals("this") ? Pattern.quote(relation) : ".*?")
                        .collect(Collectors.joining("\\s*")),
                Pattern.DOTALL);
    }
}
