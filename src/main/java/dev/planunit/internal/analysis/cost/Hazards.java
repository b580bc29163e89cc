package dev.planunit.internal.analysis.cost;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import java.util.function.Supplier;

/** Sets the limit of each kind of {@link Hazard}, for the rules and the diff alike. */
final class Hazards {
    private Hazards() {}

    static void checkTask(Tally tally, Amount bytes, String cause) {
        checkTask(tally, Hazard.Kind.OVERLOADED_TASK, bytes, Thresholds.LARGEST_TASK_BYTES, cause);
    }

    static void checkTask(Tally tally, Hazard.Kind kind, Amount bytes, long limit, String cause) {
        add(
                tally,
                kind,
                bytes,
                (double) limit,
                () -> "one task takes in about " + Sizes.format(bytes.rounded()) + ", because " + cause);
    }

    static void checkPairs(Tally tally, Amount pairs, Amount rows, String cause) {
        double limit = Math.max(Thresholds.MOST_PAIRS, Thresholds.MOST_PAIRS_PER_ROW * rows.likely());
        add(
                tally,
                Hazard.Kind.ALL_PAIRS,
                pairs,
                limit,
                () -> "about " + Numbers.estimate(pairs.likely()) + " pairs of rows are compared, because " + cause);
    }

    /** A write with one file for each task is as fine-grained as its input, however small the files are. */
    static void checkFiles(Tally tally, Amount files, Amount bytes, double tasks) {
        double limit = Math.max(
                Math.max(Thresholds.MOST_SMALL_FILES, 2 * tasks), bytes.likely() / Thresholds.SMALL_FILE_BYTES);
        add(
                tally,
                Hazard.Kind.SMALL_FILES,
                files,
                limit,
                () -> "about " + Numbers.estimate(files.likely()) + " files of "
                        + Sizes.format(Math.round(bytes.likely() / files.likely()))
                        + " are written, because each task writes one for each partition or bucket that it has rows of");
    }

    private static void add(Tally tally, Hazard.Kind kind, Amount amount, double limit, Supplier<String> wording) {
        tally.risks.add(new Hazard(kind, tally.node, amount, limit, wording));
    }
}
