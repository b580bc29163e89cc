package dev.planunit.internal.production.runs;

import dev.planunit.internal.text.Words;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds the same query in two runs. Their numbers shift as soon as a job takes one step more. */
final class RunPairs {
    /** A stream has thousands of queries of one name, and the next few hold the counterpart. */
    private static final int CANDIDATES = 20;

    private final List<RunQuery> before;
    private final List<RunQuery> after;
    private final Map<RunQuery, RunQuery> earlier = new IdentityHashMap<>();
    private final Set<RunQuery> taken = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The closest first, so that a changed query cannot take the counterpart of an unchanged one. */
    RunPairs(List<RunQuery> before, List<RunQuery> after) {
        this.before = before;
        this.after = after;
        pairBy(query -> List.of(query.name(), query.shape(), query.query().callSite()));
        pairBy(query -> List.of(query.name(), query.shape()));
        pairBy(query -> List.of(query.name(), query.query().callSite()));
        pairBy(query -> List.of(query.name()));
        pairBy(query -> query.query().callSite().isEmpty()
                ? List.of()
                : List.of(query.query().callSite()));
    }

    private void pairBy(Function<RunQuery, List<?>> key) {
        Map<List<?>, Deque<RunQuery>> free = new HashMap<>();
        removed()
                .forEach(query -> free.computeIfAbsent(key.apply(query), first -> new ArrayDeque<>())
                        .add(query));
        free.remove(List.of());
        for (RunQuery query : after) {
            Deque<RunQuery> alike = earlier.containsKey(query) ? null : free.get(key.apply(query));
            if (alike != null && !alike.isEmpty()) {
                RunQuery closest = alike.element().shape().equals(query.shape())
                        ? alike.element()
                        : alike.stream()
                                .limit(CANDIDATES)
                                .min(Comparator.comparingInt(other -> Words.distance(other.shape(), query.shape())))
                                .orElseThrow();
                alike.remove(closest);
                earlier.put(query, closest);
                taken.add(closest);
            }
        }
    }

    Optional<RunQuery> counterpart(RunQuery later) {
        return Optional.ofNullable(earlier.get(later));
    }

    /** The earlier queries without a counterpart. */
    List<RunQuery> removed() {
        return before.stream().filter(query -> !taken.contains(query)).toList();
    }
}
