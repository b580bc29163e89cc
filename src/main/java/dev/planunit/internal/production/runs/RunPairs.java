package dev.planunit.internal.production.runs;

import dev.planunit.internal.diff.match.Pairing;
import dev.planunit.internal.text.Words;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the same query in two runs. Their numbers shift as soon as a job takes one step more. */
final class RunPairs {
    /** A stream has thousands of queries of one name, and the next few hold the counterpart. */
    private static final int CANDIDATES = 20;

    private final Map<RunQuery, RunQuery> earlier = new IdentityHashMap<>();
    private final Pairing<RunQuery> pairing;

    /** The closest are paired first, so that a changed query cannot take the counterpart of an unchanged one. */
    RunPairs(List<RunQuery> before, List<RunQuery> after) {
        pairing = new Pairing<>(before, after, (was, is) -> earlier.put(is, was));
        pairing.inOrder(
                query -> true,
                query -> List.of(query.name(), query.shape(), query.query().callSite()));
        pairing.inOrder(query -> true, query -> List.of(query.name(), query.shape()));
        pairClosest(query -> true, query -> List.of(query.name(), query.query().callSite()));
        pairClosest(query -> true, RunQuery::name);
        pairClosest(
                query -> !query.query().callSite().isEmpty(),
                query -> query.query().callSite());
    }

    private void pairClosest(Predicate<RunQuery> wanted, Function<RunQuery, Object> key) {
        pairing.closest(
                wanted,
                key,
                CANDIDATES,
                query -> Comparator.comparingInt(other -> Words.distance(other.shape(), query.shape())));
    }

    Optional<RunQuery> counterpart(RunQuery later) {
        return Optional.ofNullable(earlier.get(later));
    }

    /** The earlier queries without a counterpart. */
    List<RunQuery> removed() {
        return pairing.freeBefore();
    }
}
