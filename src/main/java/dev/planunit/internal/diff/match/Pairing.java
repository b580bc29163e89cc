package dev.planunit.internal.diff.match;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Pairs the items of two lists in rounds. Each round pairs those that are still free and agree in a key. */
public final class Pairing<T> {
    private final List<T> before;
    private final List<T> after;
    private final BiConsumer<T, T> onPair;

    /** The consumer is told each pair, with the item of the first list first. */
    public Pairing(List<T> before, List<T> after, BiConsumer<T, T> onPair) {
        this.before = new ArrayList<>(before);
        this.after = new ArrayList<>(after);
        this.onPair = onPair;
    }

    /** Pairs the wanted items in the order of their lists. */
    public void inOrder(Predicate<T> wanted, Function<T, Object> key) {
        round(wanted, key, (item, candidates) -> candidates.element());
    }

    /** Gives each wanted item of the second list the closest of the next few that agree with it. */
    public void closest(Predicate<T> wanted, Function<T, Object> key, int few, Function<T, Comparator<T>> closenessTo) {
        round(
                wanted,
                key,
                (item, candidates) -> candidates.stream()
                        .limit(few)
                        .min(closenessTo.apply(item))
                        .orElseThrow());
    }

    private void round(Predicate<T> wanted, Function<T, Object> key, BiFunction<T, Deque<T>, T> choice) {
        if (before.isEmpty() || after.isEmpty()) {
            return;
        }
        Map<Object, Deque<T>> waiting = before.stream()
                .filter(wanted)
                .collect(Collectors.groupingBy(key, Collectors.toCollection(ArrayDeque::new)));
        Map<T, T> partners = new IdentityHashMap<>();
        // The items are chosen before any is paired, since being wanted can depend on what else is paired.
        for (T item : after.stream().filter(wanted).toList()) {
            Deque<T> candidates = waiting.get(key.apply(item));
            if (candidates != null && !candidates.isEmpty()) {
                T partner = choice.apply(item, candidates);
                candidates.remove(partner);
                partners.put(item, partner);
                onPair.accept(partner, item);
            }
        }
        Set<T> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        taken.addAll(partners.values());
        before.removeIf(taken::contains);
        after.removeIf(partners::containsKey);
    }

    /** The items of the first list that have no partner yet. */
    public List<T> freeBefore() {
        return before;
    }

    public List<T> freeAfter() {
        return after;
    }
}
