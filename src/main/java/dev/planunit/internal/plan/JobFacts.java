package dev.planunit.internal.plan;

import dev.planunit.plan.Scan;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What follows for a plan from the job around it.
 *
 * @param missedWork the message of every check on the job, if its dry run may lack work that production does
 * @param looksIntoTargets the scans by which the job finds out that a target lacks the rows that it goes on to write
 * @param unboundedState the streaming operators whose state no watermark ends. A dry run's batch plans do not show them
 */
public record JobFacts(Optional<String> missedWork, Set<Scan> looksIntoTargets, List<String> unboundedState) {
    public static final JobFacts NONE = new JobFacts(Optional.empty(), Set.of(), List.of());
}
