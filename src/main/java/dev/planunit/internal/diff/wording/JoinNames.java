package dev.planunit.internal.diff.wording;

import static java.util.stream.Collectors.groupingBy;

import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.text.Words;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Names the joins of one outline, so that no two have the same name. */
final class JoinNames {
    private final List<MatchedNode> joins;
    private final Map<MatchedNode, String> names;

    private JoinNames(IndexedOutline outline) {
        joins = outline.nodes(JoinLine.class);
        names = outline.joinNames;
    }

    /** The words after "join": its tables, then its keys if those do not suffice, then its place from the top. */
    static String of(MatchedNode join) {
        if (join.outline.joinNames.isEmpty()) {
            new JoinNames(join.outline).nameAll();
        }
        return join.outline.joinNames.getOrDefault(join, "");
    }

    private void nameAll() {
        joins.forEach(each -> names.put(each, tables(each)));
        extend((alike, i) -> keys(alike.get(i)));
        extend((alike, i) -> " (" + Words.number(i + 1L) + " of " + Words.number(alike.size()) + ")");
    }

    private static String keys(MatchedNode join) {
        return join.keys().isEmpty() ? "" : " on " + Phrases.items(join.keys());
    }

    private void extend(BiFunction<List<MatchedNode>, Integer, String> addition) {
        for (List<MatchedNode> alike : joins.stream()
                .collect(groupingBy(join -> names.getOrDefault(join, "")))
                .values()) {
            List<String> added = IntStream.range(0, alike.size())
                    .mapToObj(i -> addition.apply(alike, i))
                    .toList();
            if (added.stream().distinct().count() > 1) {
                for (int i = 0; i < alike.size(); i++) {
                    names.merge(alike.get(i), added.get(i), String::concat);
                }
            }
        }
    }

    private static String tables(MatchedNode join) {
        List<MatchedNode> sides = join.inputs();
        boolean simple = sides.stream().allMatch(side -> side.tables.size() < 2);
        return " of " + Phrases.source(sides.get(0)) + (simple ? " and " : " with ") + Phrases.source(sides.get(1));
    }
}
