package dev.planunit.plan;

import java.util.List;
import java.util.Optional;

/**
 * The plans of a job, one for each action and write, in the order in which they started. The list cannot be changed.
 * What is known of the job as a whole, such as that its dry run may have ended early, stays with each plan, so a copy
 * or a part of the list is checked as strictly as the list itself.
 */
public interface JobPlans extends List<Plan> {
    /** The plans that write to a table or path. */
    List<Plan> writes();

    /**
     * What a dry run told the job in place of each query's result, such as {@code max(day) of silver = 2025-12-30}, and
     * the tables and paths that the job did not find, such as {@code existence of s3a://lake/_READY = false}. The part
     * before the equals sign names the question for {@code DryRunOptions.withAnswer} and {@code confirming}.
     */
    List<String> madeUpAnswers();

    /** What a dry run pretended to do through Hadoop's file systems, such as {@code delete s3a://lake/tmp}. */
    List<String> fileChanges();

    /** For an event log that lacks a part of its job, the reason. Checks on the whole job then fail. */
    default Optional<String> whyIncomplete() {
        return Optional.empty();
    }

    /** The text of the job's snapshot, for {@code PlanDiff.betweenOutlines}. */
    String outline();
}
