package dev.planunit.internal.job;

import dev.planunit.internal.analysis.EmptySelections;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.plan.JobFacts;
import dev.planunit.plan.Input;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the signs that an answer kept a dry run from the work that the job does in production. */
public final class MissedWork {
    private static final int ANSWERS_NAMED = 3;

    /** What the query behind a plan says about its own emptiness. */
    public enum Emptiness {
        NOT_STATED,
        /** As with {@code limit(0)}. */
        MEANT,
        /** It compares with null or looks in an empty list. */
        LACKS_A_VALUE
    }

    private MissedWork() {}

    /** Gives the facts of a dry run, to which the state that its streams keep for good also belongs. */
    public static JobFacts find(
            List<Plan> plans, Function<Plan, Emptiness> emptiness, Transcript transcript, List<String> unboundedState) {
        Set<Scan> looks = looksIntoTargets(plans);
        Optional<String> missed = emptyWrite(plans, emptiness, transcript.answers(), looks)
                .or(() -> SkippedWork.find(plans, transcript, looks));
        return new JobFacts(missed, looks, unboundedState);
    }

    /** That a target lacks some partition is the usual reason to write it, unless it is all that the write reads. */
    private static Set<Scan> looksIntoTargets(List<Plan> plans) {
        Set<Scan> looks = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<TableName> targets = new HashSet<>();
        for (int i = plans.size() - 1; i >= 0; i--) {
            List<TableName> writes = targetsOf(plans.get(i));
            targets.addAll(writes);
            List<Scan> scans = plans.get(i).nodes(Scan.class);
            List<Scan> ofTargets = scans.stream()
                    .filter(scan -> isAmong(scan.table().identity(), targets))
                    .toList();
            if (writes.isEmpty() || ofTargets.size() < scans.size()) {
                looks.addAll(ofTargets);
            }
        }
        return looks;
    }

    private static Optional<String> emptyWrite(
            List<Plan> plans, Function<Plan, Emptiness> emptiness, List<JobAnswer> answers, Set<Scan> looks) {
        for (int i = 0; i < plans.size(); i++) {
            Plan plan = plans.get(i);
            int position = i;
            Optional<String> why = plan.nodes(Write.class).stream()
                    .findFirst()
                    .flatMap(write -> whyEmpty(plan, emptiness.apply(plan), looks)
                            .map(reason -> "Expected to check the write to "
                                    + write.table().name() + ", but " + reason + "."));
            if (why.isPresent()) {
                List<JobAnswer> earlier = answers.stream()
                        .filter(answer -> answer.position() <= position)
                        .toList();
                return why.map(message -> earlier.isEmpty() ? message : message + "\n\n" + toldBefore(earlier));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> whyEmpty(Plan plan, Emptiness emptiness, Set<Scan> looks) {
        List<TableName> targets = targetsOf(plan);
        boolean readsTables =
                !QueryFacts.of(plan).tables().orElse(List.of()).stream().allMatch(table -> isAmong(table, targets));
        boolean folded =
                readsTables && plan.nodes(Input.class).stream().anyMatch(input -> input.kind() == Input.Kind.EMPTY);
        if (emptiness == Emptiness.LACKS_A_VALUE) {
            return Optional.of("its query compares with null or with an empty list, so Spark planned for no rows");
        } else if (folded && emptiness != Emptiness.MEANT) {
            return Optional.of("Spark found its query to be empty, and planned none of it");
        }
        return plan.nodes(Scan.class).stream()
                .filter(scan -> !looks.contains(scan))
                .flatMap(scan -> EmptySelections.of(scan).stream())
                .findFirst();
    }

    private static String toldBefore(List<JobAnswer> earlier) {
        List<JobAnswer> last = earlier.subList(Math.max(0, earlier.size() - ANSWERS_NAMED), earlier.size());
        return last.stream()
                        .map(answer -> "  " + answer + "\n")
                        .collect(Collectors.joining("", "Before that, the dry run answered:\n", ""))
                + advice(last.get(last.size() - 1));
    }

    private static List<TableName> targetsOf(Plan plan) {
        return plan.nodes(Write.class).stream()
                .map(write -> write.table().identity())
                .toList();
    }

    private static boolean isAmong(TableName table, Collection<TableName> others) {
        return others.stream().anyMatch(other -> other.matches(table.label()));
    }

    private static String advice(JobAnswer answer) {
        return "Give the job production's answer with DryRunOptions.defaults().withAnswer("
                + Questions.quoted(answer.question()) + ", ...), or change the declarations.";
    }
}
