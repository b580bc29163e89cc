package dev.planunit.internal.defect;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds operators that parse one text again for each piece that they take from it. */
public final class RepeatedParses {
    private static final Pattern DOCUMENT_PARSER = Pattern.compile("get_json_object|from_(json|csv|xml)|xpath.*");
    private static final Pattern ANY_PARSER = Pattern.compile(DOCUMENT_PARSER + "|regexp_extract|parse_url");

    private RepeatedParses() {}

    /** Two parses of a document, and any number of regular expressions or URL parts: those with no plain fix. */
    public static List<Defect> findMild(Plan plan) {
        List<Defect> found = new ArrayList<>();
        for (Node node : plan.nodes(Node.class)) {
            if (RepeatedCalls.evaluates(node) && ofDocuments(node).isEmpty()) {
                found.addAll(find(node, ANY_PARSER, 2, Explanation.NONE));
            }
        }
        return found;
    }

    static List<Defect> ofDocuments(Node node) {
        Explanation advice =
                Explanation.NONE.advice("parse once with json_tuple, or with inline(array(from_json(...)))");
        return find(node, DOCUMENT_PARSER, Thresholds.MANY_PARSES, advice);
    }

    private static List<Defect> find(Node node, Pattern parsers, int atLeast, Explanation advice) {
        Map<Expression, Set<Expression>> parsesByText = new LinkedHashMap<>();
        for (Expression expression : node.expressions()) {
            for (Expression parse : expression.outermost(part -> isParse(part, parsers))) {
                parsesByText
                        .computeIfAbsent(callOf(parse).children().get(0), text -> new LinkedHashSet<>())
                        .add(parse);
            }
        }
        List<Defect> found = new ArrayList<>();
        parsesByText.forEach((text, parses) -> {
            if (parses.size() >= atLeast) {
                Expression call = callOf(parses.iterator().next());
                found.add(new Defect(
                        node,
                        call.name(),
                        text + " is parsed " + parses.size() + " times for each row, by " + call.name() + ".",
                        advice.why("each call parses the whole text again to take one piece")
                                .where(call)
                                .marking(node)));
            }
        });
        return found;
    }

    private static boolean isParse(Expression part, Pattern parsers) {
        Expression call = callOf(part);
        return call.kind() == Kind.FUNCTION
                && !call.children().isEmpty()
                && parsers.matcher(call.name()).matches();
    }

    /** Spark gives a from_json under a field access a schema of its own, which makes it another call. */
    private static Expression callOf(Expression part) {
        return part.kind() == Kind.FIELD ? part.children().get(0) : part;
    }
}
