package dev.planunit.internal.analysis.cost.charge;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Sizes;
import dev.planunit.plan.Node;

/** Gives each kind of {@link Hazard} its limit and its words, for the rules and the diff alike. */
public final class Hazards {
    private Hazards() {}

    public static Hazard ofTask(Node node, Amount bytes, String cause) {
        return ofTask(node, Hazard.Kind.OVERLOADED_TASK, bytes, Thresholds.LARGEST_TASK_BYTES, cause);
    }

    public static Hazard ofTask(Node node, Hazard.Kind kind, Amount bytes, long limit, String cause) {
        return new Hazard(
                kind,
                node,
                bytes,
                (double) limit,
                () -> "one task takes in about " + Sizes.format(bytes.rounded()) + ", because " + cause);
    }

    public static Hazard ofRow(Node node, Amount bytes, String function) {
        return new Hazard(
                Hazard.Kind.OVERSIZED_ROW,
                node,
                bytes,
                (double) Thresholds.LARGEST_ROW_BYTES,
                () -> function + " gathers about " + Sizes.format(bytes.rounded())
                        + " for the largest group, and Spark cannot hold more than 2 GB in one row or buffer");
    }

    public static Hazard ofPairs(Node node, Amount pairs, Amount rows, String cause) {
        double limit = Math.max(Thresholds.MOST_PAIRS, Thresholds.MOST_PAIRS_PER_ROW * rows.likely());
        return new Hazard(
                Hazard.Kind.ALL_PAIRS,
                node,
                pairs,
                limit,
                () -> "about " + Numbers.estimate(pairs.likely()) + " pairs of rows are compared, because " + cause);
    }

    public static Hazard ofFiles(Node node, Amount files, Amount bytes, double tasks) {
        double many = Math.max(Thresholds.MOST_SMALL_FILES, Thresholds.MOST_FILES_PER_TASK * tasks);
        return new Hazard(
                Hazard.Kind.SMALL_FILES,
                node,
                files,
                Math.max(many, bytes.likely() / Thresholds.SMALL_FILE_BYTES),
                () -> "about " + Numbers.estimate(files.likely()) + " files of "
                        + Sizes.format(Math.round(bytes.likely() / files.likely()))
                        + " are written, because each task writes one for each partition or bucket that it has rows of");
    }
}
