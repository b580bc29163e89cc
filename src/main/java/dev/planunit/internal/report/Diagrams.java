package dev.planunit.internal.report;

import com.google.gson.stream.JsonWriter;
import dev.planunit.diff.Change;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operators of a plan before and after, as the page's script draws them. They are most of a large page. */
final class Diagrams {
    private Diagrams() {}

    /**
     * {@code [before, after]}, each null or a list of {@code [depth, marks, text, load, ...facts]} from the top down. A
     * mark is the number of a change, counted from 1, and negative where the operator only suffers its effects. An
     * unchanged plan is not drawn, and has {@code [null, null, words]} for the search.
     */
    static String json(PlanEntry plan) {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.setHtmlSafe(true);
            json.beginArray();
            Outline after = plan.after();
            if (plan.status() == PlanEntry.Status.UNCHANGED && after != null) {
                json.nullValue().nullValue().value(words(after));
            } else {
                side(json, plan.before(), marks(plan.changes(), Change::beforeLines, Diagrams::goneSubject));
                side(
                        json,
                        after,
                        marks(
                                plan.changes(),
                                Change::afterLines,
                                change -> change.subjectLine().orElse(0)));
            }
            json.endArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static String words(Outline outline) {
        Set<String> words = new LinkedHashSet<>();
        String shape = outline.shape();
        for (StringTokenizer tokens = new StringTokenizer(shape.substring(shape.indexOf('\n')), " ,|()\n");
                tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return String.join(" ", words);
    }

    private static int goneSubject(Change change) {
        return change.subjectLine().isPresent() || change.beforeLines().isEmpty()
                ? 0
                : change.beforeLines().get(0);
    }

    private static Map<Integer, Set<Integer>> marks(
            List<Change> changes, Function<Change, List<Integer>> lines, Function<Change, Integer> subject) {
        Map<Integer, Set<Integer>> marks = new HashMap<>();
        for (int i = 0; i < changes.size(); i++) {
            int main = subject.apply(changes.get(i));
            marks.computeIfAbsent(main, first -> new LinkedHashSet<>()).add(i + 1);
            for (int line : lines.apply(changes.get(i))) {
                marks.computeIfAbsent(line, first -> new LinkedHashSet<>()).add(line == main ? i + 1 : -(i + 1));
            }
        }
        return marks;
    }

    private static void side(JsonWriter json, @Nullable Outline outline, Map<Integer, Set<Integer>> marks)
            throws IOException {
        if (outline == null) {
            json.nullValue();
            return;
        }

        Map<OutlineNode, Integer> depths = new IdentityHashMap<>();
        json.beginArray();
        for (OutlineNode node : outline.nodes()) {
            int depth = depths.getOrDefault(node, 0);
            node.children().forEach(child -> depths.put(child, depth + 1));
            json.beginArray().value(depth).beginArray();
            for (int mark : marks.getOrDefault(node.line(), Set.of())) {
                json.value(mark);
            }
            json.endArray().value(node.toString()).value(Workload.of(node));
            facts(json, node.details().shape());
            facts(json, node == outline.root() ? outline.details() : new Details());
            json.endArray();
        }
        json.endArray();
    }

    private static void facts(JsonWriter json, Details details) throws IOException {
        for (String detail : DetailCodec.lines(details)) {
            json.value(detail);
        }
    }
}
