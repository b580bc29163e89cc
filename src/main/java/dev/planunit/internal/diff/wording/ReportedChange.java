package dev.planunit.internal.diff.wording;

import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The one implementation of {@link Change}.
 *
 * @param places the operators concerned, with the subject of the sentence first
 */
public record ReportedChange(
        ChangeKind kind,
        String sentence,
        Verdict verdict,
        List<String> consequences,
        String cause,
        List<Place> places,
        List<Figure> figures,
        OptionalDouble workFactor,
        double workAtStake)
        implements Change {
    /** An operator's line in each outline; 0 in one that lacks it. */
    record Place(int before, int after) {
        static Place of(MatchedNode node) {
            int own = node.source.line();
            int other = node.partner == null ? 0 : node.partner.source.line();
            return node.isBefore ? new Place(own, other) : new Place(other, own);
        }
    }

    /** A change without figures. */
    public ReportedChange(
            ChangeKind kind,
            String sentence,
            Verdict verdict,
            List<String> following,
            String cause,
            List<Place> places) {
        this(kind, sentence, verdict, following, cause, places, List.of(), OptionalDouble.empty(), 0);
    }

    public ReportedChange {
        consequences = consequences.stream()
                .filter(line -> !line.equals(sentence))
                .distinct()
                .toList();
        places = places.stream().distinct().toList();
    }

    /** One change for several with the same sentence. */
    public static ReportedChange merged(List<ReportedChange> alike) {
        ReportedChange first = alike.get(0);
        if (alike.size() == 1) {
            return first;
        }
        List<String> following = new ArrayList<>(List.of("this holds in " + alike.size() + " places"));
        alike.forEach(change -> following.addAll(change.consequences));
        List<Place> all =
                alike.stream().flatMap(change -> change.places.stream()).toList();
        return new ReportedChange(
                first.kind, first.sentence, first.verdict, PendingChange.shortened(following), first.cause, all);
    }

    public ReportedChange followedBy(CostSentence told) {
        return new ReportedChange(kind, sentence, verdict, withFirst(told.sentence(), consequences), cause, places);
    }

    public ReportedChange ledBy(CostSentence told) {
        // A sentence that only says that there is more work has no place beside the reason for it.
        List<String> following = kind == ChangeKind.DATA_VOLUME ? consequences : withFirst(sentence, consequences);
        return new ReportedChange(
                told.kind(),
                told.sentence(),
                verdict,
                following,
                told.cause(),
                withFirst(Place.of(told.subject()), places));
    }

    private static <T> List<T> withFirst(T first, List<T> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    public ReportedChange judged(Verdict byCost, List<Figure> moved, OptionalDouble factor, double work) {
        ChangeKind subject = kind == ChangeKind.OTHER && byCost != Verdict.NEUTRAL ? ChangeKind.DATA_VOLUME : kind;
        return new ReportedChange(subject, sentence, byCost, consequences, cause, places, moved, factor, work);
    }

    @Override
    public List<Integer> beforeLines() {
        return lines(places.stream().map(Place::before));
    }

    @Override
    public List<Integer> afterLines() {
        return lines(places.stream().map(Place::after));
    }

    private static List<Integer> lines(Stream<Integer> lines) {
        return lines.filter(line -> line > 0).sorted().toList();
    }

    @Override
    public OptionalInt subjectLine() {
        return places.stream()
                .limit(1)
                .mapToInt(Place::after)
                .filter(line -> line > 0)
                .findFirst();
    }

    /** The verdict and the sentence, then each consequence and figure on a line of its own. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(String.format("%-8s %s", verdict.word(), sentence));
        Stream.concat(consequences.stream(), figures.stream())
                .forEach(line -> text.append("\n           ").append(line));
        return text.toString();
    }
}
