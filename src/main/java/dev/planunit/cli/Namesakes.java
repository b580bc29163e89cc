package dev.planunit.cli;

import static java.util.Objects.requireNonNull;

import dev.planunit.internal.diff.match.Pairing;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Pairs a listener's plans that differ in name only by a number, as {@code query-orders} and {@code query-orders[2]} do.
 * The numbers shift when one plan changes or is added, so the content decides.
 */
final class Namesakes {
    private static final Pattern NAME =
            Pattern.compile("(.*/(?:query|write)(?:-[^/]*?)?)(?:\\[\\d+])?(?:~\\p{XDigit}+)?");

    private record Recorded(String name, Path file, List<String> shape, double work) {}

    private Namesakes() {}

    /** Renames the plans in {@code before}, so that each has the name of its counterpart in {@code after}. */
    static void align(Map<String, Path> before, Map<String, Path> after) {
        Map<String, List<String>> laterNames = families(after);
        families(before).forEach((family, earlier) -> {
            List<String> later = laterNames.getOrDefault(family, List.of());
            if (!later.isEmpty() && !(later.size() == 1 && later.equals(earlier))) {
                align(read(earlier, before), read(later, after), before);
            }
        });
    }

    private static void align(List<Recorded> earlier, List<Recorded> later, Map<String, Path> before) {
        Set<String> freeNames = new LinkedHashSet<>();
        earlier.forEach(plan -> freeNames.add(plan.name));
        before.keySet().removeAll(freeNames);
        later.forEach(plan -> freeNames.remove(plan.name));
        // The closest plans are paired first, so that a changed plan cannot take the counterpart of an unchanged one.
        Pairing<Recorded> pairing = new Pairing<>(earlier, later, (was, is) -> before.put(is.name, was.file));
        pairing.inOrder(plan -> true, plan -> List.of(plan.shape, plan.work));
        pairing.closest(plan -> true, Recorded::shape, earlier.size(), Namesakes::closenessTo);
        pairing.closest(plan -> true, plan -> "any", earlier.size(), Namesakes::closenessTo);
        Iterator<String> names = freeNames.iterator();
        pairing.freeBefore().forEach(removed -> before.put(names.next(), removed.file));
    }

    private static Comparator<Recorded> closenessTo(Recorded plan) {
        return Comparator.comparingInt((Recorded other) -> Words.distance(other.shape, plan.shape))
                .thenComparingDouble(other -> Math.abs(Math.log1p(other.work) - Math.log1p(plan.work)));
    }

    private static Map<String, List<String>> families(Map<String, Path> files) {
        Map<String, List<String>> families = new HashMap<>();
        for (String name : files.keySet()) {
            Matcher parts = NAME.matcher(name);
            if (parts.matches()) {
                families.computeIfAbsent(parts.group(1), family -> new ArrayList<>())
                        .add(name);
            }
        }
        return families;
    }

    private static List<Recorded> read(List<String> names, Map<String, Path> files) {
        List<Recorded> outlines = new ArrayList<>();
        for (String name : names) {
            Path file = requireNonNull(files.get(name));
            Outline outline = Outline.parse(Source.read(file).outline(false));
            outlines.add(
                    new Recorded(name, file, outline.shape().lines().skip(1).toList(), outline.total(Quantity.WORK)));
        }
        return outlines;
    }
}
