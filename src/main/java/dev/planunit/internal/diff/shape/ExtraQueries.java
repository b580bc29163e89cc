package dev.planunit.internal.diff.shape;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.Identities;
import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.match.Pairing;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Reports each query that one job runs beyond those of the other as one change. Such a query often repeats a part of
 * another, so it is taken out before the operators are matched.
 */
public final class ExtraQueries {
    private static final List<Function<MatchedNode, Object>> LIKENESSES = List.of(
            root -> root.subtreeId,
            root -> List.of(root.line, root.tables),
            root -> root.is(WriteLine.class) ? root.table() : root.tables,
            root -> root.is(WriteLine.class),
            root -> "any");

    private ExtraQueries() {}

    /** The operators of the outline, without the queries that it has more than the other. */
    public static List<OutlineNode> takeOut(Outline job, Outline other, boolean isBefore, PendingChanges changes) {
        if (job.root().headline() != PlainLine.JOB
                || other.root().headline() != PlainLine.JOB
                || job.root().children().size() <= other.root().children().size()) {
            return job.nodes();
        }
        Identities ids = new Identities();
        Pairing<IndexedOutline> pairing =
                new Pairing<>(queries(other, !isBefore, ids), queries(job, isBefore, ids), (one, same) -> {});
        LIKENESSES.forEach(likeness -> pairing.inOrder(query -> true, query -> likeness.apply(query.root())));
        List<IndexedOutline> extra = pairing.freeAfter();
        Set<OutlineNode> rest = new LinkedHashSet<>(job.nodes());
        extra.forEach(query -> query.nodes().forEach(node -> rest.remove(node.source)));
        boolean sharesCache = rest.stream().anyMatch(node -> node.headline() == PlainLine.CACHE);
        extra.forEach(query -> report(query, isFree(query, sharesCache), changes));
        if (isBefore) {
            reportLostResults(extra, queries(job, true, ids), queries(other, false, ids), changes);
        }
        return List.copyOf(rest);
    }

    /** A job may do without a table that only served its later steps. One that drops a result may have skipped its work. */
    private static void reportLostResults(
            List<IndexedOutline> dropped,
            List<IndexedOutline> before,
            List<IndexedOutline> after,
            PendingChanges changes) {
        Set<Object> writtenOrReported = new HashSet<>();
        after.forEach(query -> query.nodes(WriteLine.class).forEach(write -> writtenOrReported.add(write.table())));
        for (IndexedOutline query : dropped) {
            MatchedNode write = query.root();
            if (write.is(WriteLine.class)
                    && !feedsAnotherWrite(write, before)
                    && writtenOrReported.add(write.table())) {
                String how = ", which may be a mistake and no improvement";
                changes.add(
                        ChangeKind.UNKNOWN,
                        Verdict.INCONCLUSIVE,
                        "the job no longer writes " + write.table() + how,
                        "a job no longer writes one of its results",
                        List.of(write));
            }
        }
    }

    private static boolean feedsAnotherWrite(MatchedNode write, List<IndexedOutline> queries) {
        return queries.stream()
                .filter(reader -> reader.root().is(WriteLine.class)
                        && !Objects.equals(reader.root().table(), write.table()))
                .flatMap(reader -> reader.nodes(ScanLine.class).stream())
                .anyMatch(scan -> Objects.equals(scan.table(), write.table()));
    }

    private static List<IndexedOutline> queries(Outline job, boolean isBefore, Identities ids) {
        List<IndexedOutline> queries = new ArrayList<>();
        job.root()
                .children()
                .forEach(root -> queries.add(new IndexedOutline(new Details(), root.subtree(), isBefore, ids)));
        return queries;
    }

    /** Whether the query does no more than look at, or count, rows that are at hand. */
    private static boolean isFree(IndexedOutline query, boolean sharesCache) {
        for (int position = 0; position < query.nodes().size(); ) {
            MatchedNode node = query.nodes().get(position);
            boolean counts = node.isSingleTask() && node.takesPartialAggregate();
            if (node.is(ScanLine.class) || (node.isShuffle() && !counts) || MethodRanks.isCostlyInItself(node)) {
                return false;
            }
            position = sharesCache && node.is(PlainLine.CACHE) ? node.end : position + 1;
        }
        return true;
    }

    private static void report(IndexedOutline query, boolean isFree, PendingChanges changes) {
        MatchedNode root = query.root();
        String how = root.isBefore ? " runs one query fewer" : " runs one more query";
        String what = root.is(WriteLine.class)
                ? Phrases.a(root) + Phrases.qualifier(root)
                : Phrases.aKindOf(root) + (root.tables.isEmpty() ? "" : " over " + Phrases.source(root));
        Verdict verdict = isFree ? Verdict.NEUTRAL : root.isBefore ? Verdict.BETTER : Verdict.WORSE;
        changes.add(ChangeKind.QUERY_COUNT, verdict, "the job" + how + ": " + what, "a job" + how, query.nodes());
        // Even a query that only counts a cache's rows pays its share of filling it.
        changes.extraQueries.addAll(isFree && !root.isMeasured() ? List.of() : query.nodes());
    }
}
