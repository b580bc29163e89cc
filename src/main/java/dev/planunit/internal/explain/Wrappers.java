package dev.planunit.internal.explain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Steps through the operators that decide nothing and get no node. */
final class Wrappers {
    private Wrappers() {}

    /** The first entry at or below this one that becomes a node. All on the way are checked for missing parts. */
    static Entry unwrap(Entry top, boolean latest) {
        Entry entry = checked(top);
        for (Entry inner = wrapped(entry, latest); inner != null; inner = wrapped(entry, latest)) {
            entry = checked(inner);
        }
        return entry;
    }

    private static Entry checked(Entry entry) {
        boolean holdsPlans = entry.family() == Family.HOLDER
                || entry.family() == Family.CACHE
                || entry.family().mayHoldLogicalPlan();
        for (Entry inner : entry.inner) {
            if (!holdsPlans && inner.family() != Family.SUBQUERY && inner.family() != Family.REUSED_SUBQUERY) {
                throw inner.line.error(
                        "this line is indented too far, or the one above it is missing; " + Advice.COPY_ALL);
            }
        }
        if (!entry.family().takes(entry.children.size())) {
            throw entry.line.error("this " + entry.name + " has " + entry.children.size()
                    + " inputs, so the tree is cut short or out of shape; " + Advice.COPY_ALL);
        } else if (entry.isFormatted()
                && entry.details.isEmpty()
                && entry.family() != Family.WRAPPER
                && !entry.number.equals("unknown")) {
            throw entry.lacks("details");
        }
        return entry;
    }

    private static @Nullable Entry wrapped(Entry entry, boolean latest) {
        return switch (entry.family()) {
            case ADAPTIVE -> section(entry, latest);
            case HOLDER -> entry.inner.stream().findFirst().orElseThrow(() -> entry.lacks("plan"));
            case WRAPPER -> entry.children.get(0);
            // Without the sink below them, Photon's source and map stage stay as unknown operators that may shuffle.
            case SHUFFLE_STAGE, SHUFFLE_SOURCE -> leadsToExchange(entry) ? entry.children.get(0) : null;
            default -> null;
        };
    }

    private static Entry section(Entry adaptive, boolean latest) {
        Entry section = adaptive.children.size() == 1
                ? adaptive.children.get(0)
                : latest && adaptive.latest != null ? adaptive.latest : adaptive.initial;
        if (section == null) {
            throw adaptive.lacks(adaptive.latest == null ? "plan" : "initial plan");
        }
        return section;
    }

    private static boolean leadsToExchange(Entry photon) {
        Entry entry = photon.children.get(0);
        while (entry.children.size() == 1
                && (entry.family() == Family.WRAPPER
                        || entry.family() == Family.SHUFFLE_READ
                        || entry.family() == Family.SHUFFLE_STAGE)) {
            entry = entry.children.get(0);
        }
        return entry.family() == Family.EXCHANGE || entry.family() == Family.REUSED_EXCHANGE;
    }

    static Optional<Entry> relation(Entry cacheScan) {
        return cacheScan.inner.stream()
                .filter(inner -> inner.family() == Family.HOLDER)
                .findFirst();
    }

    static Optional<Entry> cachedPlan(Entry cacheScan) {
        return relation(cacheScan).flatMap(relation -> relation.inner.stream().findFirst());
    }

    /** Each use of a cache prints its plan anew, with the same numbers and ids. */
    static Object identity(Entry cachedPlan) {
        List<String> lines = new ArrayList<>();
        Deque<Entry> open = new ArrayDeque<>(List.of(cachedPlan));
        while (!open.isEmpty()) {
            Entry entry = open.pop();
            lines.add(entry.isFormatted() ? entry.number : entry.label);
            open.addAll(entry.children);
            Optional.ofNullable(entry.initial).ifPresent(open::add);
        }
        return lines;
    }
}
