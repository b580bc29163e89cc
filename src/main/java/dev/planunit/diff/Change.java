package dev.planunit.diff;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** One difference between two plans, together with what follows from it. Only PlanUnit implements this. */
public interface Change {
    ChangeKind kind();

    /** What changed, such as {@code orders lost its partition filter on event_date}. */
    String sentence();

    /** What that does to the cost. */
    Verdict verdict();

    /** The smaller differences that came with it, each a sentence. */
    List<String> consequences();

    /** A phrase without names that changes of one sort share, such as {@code a join went from broadcast to sort-merge}. */
    String cause();

    /** The lines of the operators concerned in the first outline, in order and counted from 1, without their details. */
    List<Integer> beforeLines();

    /** The same for the second outline. */
    List<Integer> afterLines();

    /** Of {@link #afterLines}, that of the operator that the sentence is about; empty if it is gone. */
    OptionalInt subjectLine();

    /** The volumes that it changes, in its own operators and in those above them. None if the cost is unknown. */
    List<Figure> figures();

    /** The work of those operators after it, divided by that before. Empty if one of the two is unknown or none. */
    OptionalDouble workFactor();

    /** The work that it adds or saves, in the unit of {@link dev.planunit.plan.Cost#work()}; 0 if that is unknown. */
    double workAtStake();

    /** One measure before and after. */
    interface Figure {
        /** {@code read}, {@code shuffled}, {@code broadcast}, {@code one task} or {@code work}, in bytes, or {@code files}. */
        String name();

        long before();

        long after();
    }
}
