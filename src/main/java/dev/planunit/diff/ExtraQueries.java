package dev.planunit.diff;

import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reports each query that one job runs beyond those of the other as one change. Such a query often repeats a part of
 * another, so it is taken out before the operators are matched.
 */
final class ExtraQueries {
    private static final List<Function<Tree, Object>> LIKENESSES = List.of(
            query -> query.root().subtreeId,
            query -> List.of(query.root().node.headline(), query.root().tables),
            query -> query.root().is(NodeKind.WRITE) ? query.root().word(0) : query.root().tables,
            query -> query.root().is(NodeKind.WRITE),
            query -> "any");

    private ExtraQueries() {}

    /** The outline without the queries that it has more than the other. */
    static Outline takeOut(Outline job, Outline other, boolean isBefore, Findings findings) {
        if (!isJob(job)
                || !isJob(other)
                || job.root().children().size() <= other.root().children().size()) {
            return job;
        }
        Map<Object, Integer> ids = new HashMap<>();
        List<Tree> extra = queries(job, isBefore, ids);
        List<Tree> unmatched = queries(other, !isBefore, ids);
        for (Function<Tree, Object> likeness : LIKENESSES) {
            Map<Object, Deque<Tree>> waiting = unmatched.stream()
                    .collect(Collectors.groupingBy(likeness, Collectors.toCollection(ArrayDeque::new)));
            extra.removeIf(query -> unmatched.remove(waiting.getOrDefault(likeness.apply(query), new ArrayDeque<>())
                    .poll()));
        }
        Set<OutlineNode> roots = extra.stream().map(query -> query.root().node).collect(Collectors.toSet());
        Outline rest = new Outline(job.details(), job.root().without(roots));
        boolean sharesCache = rest.nodes().stream().anyMatch(node -> node.kind() == NodeKind.CACHE);
        extra.forEach(query -> report(query, isFree(query, sharesCache), findings));
        return rest;
    }

    private static boolean isJob(Outline outline) {
        return outline.root().kind() == NodeKind.COMMAND
                && outline.root().headline().words().contains(Terms.JOB);
    }

    private static List<Tree> queries(Outline job, boolean isBefore, Map<Object, Integer> ids) {
        List<Tree> queries = new ArrayList<>();
        job.root().children().forEach(root -> queries.add(new Tree(new Outline(Map.of(), root), isBefore, ids)));
        return queries;
    }

    /** Whether it does no more than look at, or count, rows that are at hand. */
    private static boolean isFree(Tree query, boolean sharesCache) {
        for (int position = 0; position < query.ops().size(); ) {
            Op op = query.ops().get(position);
            boolean counts = op.says(Terms.SINGLE) && op.takesPartialAggregate();
            if (op.is(NodeKind.SCAN) || (op.isShuffle() && !counts) || Costs.isCostlyInItself(op)) {
                return false;
            }
            position = sharesCache && op.is(NodeKind.CACHE) ? op.end : position + 1;
        }
        return true;
    }

    private static void report(Tree query, boolean isFree, Findings findings) {
        Op root = query.root();
        String how = root.isBefore ? " runs one query fewer" : " runs one more query";
        String what = root.is(NodeKind.WRITE)
                ? Phrases.a(root) + Phrases.qualifier(root)
                : Phrases.aKindOf(root) + (root.tables.isEmpty() ? "" : " over " + Phrases.source(root));
        Verdict verdict = isFree ? Verdict.NEUTRAL : root.isBefore ? Verdict.BETTER : Verdict.WORSE;
        findings.add(verdict, "the job" + how + ": " + what, "a job" + how, query.ops());
    }
}
