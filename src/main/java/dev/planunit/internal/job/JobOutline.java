package dev.planunit.internal.job;

import dev.planunit.internal.outline.Headline;
import dev.planunit.internal.outline.NodeKind;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Terms;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Names and orders a job's plans by what they write and read, which does not depend on threads or on their position. */
public final class JobOutline {
    private static final int TABLES_NAMED = 3;

    private JobOutline() {}

    /** {@code write-daily} or {@code query-customers-orders}. */
    public static String name(Plan plan) {
        List<Write> writes = plan.nodes(Write.class);
        Set<String> tables = new TreeSet<>();
        if (writes.isEmpty()) {
            plan.nodes(Scan.class).forEach(scan -> tables.add(scan.table().name()));
        }
        writes.forEach(write -> tables.add(write.table().name()));
        StringBuilder name = new StringBuilder(writes.isEmpty() ? "query" : "write");
        tables.stream().limit(TABLES_NAMED).forEach(table -> name.append('-').append(table));
        return name.toString();
    }

    /** One outline with a branch for each plan. The root is there even for one, so that adding a step moves nothing. */
    public static String of(List<Plan> plans) {
        OutlineNode job = new OutlineNode(Headline.of(NodeKind.COMMAND, Terms.JOB));
        Map<String, Set<String>> details = new TreeMap<>();
        for (Plan plan : plans.stream()
                .sorted(Comparator.comparing(JobOutline::name).thenComparing(Plan::outline))
                .toList()) {
            Outline outline = Outline.parse(plan.outline());
            job.addChild(outline.root());
            outline.details()
                    .forEach((label, items) -> details.computeIfAbsent(label, key -> new TreeSet<>())
                            .addAll(items));
        }
        Map<String, List<String>> lists = new TreeMap<>();
        details.forEach((label, items) -> lists.put(label, List.copyOf(items)));
        return new Outline(lists, job).toString();
    }
}
