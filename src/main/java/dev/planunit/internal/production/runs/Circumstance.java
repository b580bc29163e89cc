package dev.planunit.internal.production.runs;

import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** Something about two runs of a query that their plans do not show. */
record Circumstance(Verdict verdict, ChangeKind kind, String cause, String detail) implements Change {
    @Override
    public String sentence() {
        return detail.isEmpty() ? cause : cause + ": " + detail;
    }

    @Override
    public List<String> consequences() {
        return List.of();
    }

    @Override
    public List<Integer> beforeLines() {
        return List.of();
    }

    @Override
    public List<Integer> afterLines() {
        return List.of();
    }

    @Override
    public OptionalInt subjectLine() {
        return OptionalInt.empty();
    }

    @Override
    public List<Figure> figures() {
        return List.of();
    }

    @Override
    public OptionalDouble workFactor() {
        return OptionalDouble.empty();
    }

    @Override
    public double workAtStake() {
        return 0;
    }
}
