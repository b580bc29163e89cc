package dev.planunit.internal.job;

import dev.planunit.internal.analysis.cost.SharedCaches;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.Items;
import dev.planunit.internal.outline.DetailCodec;
import dev.planunit.internal.outline.Details;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.OutlineNode;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.outline.Vocabulary;
import dev.planunit.internal.outline.fromplan.Bases;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Names and orders a job's plans by what they write and read, which does not depend on threads or on their position. */
public final class JobOutline {
    private static final int TABLES_NAMED = 3;

    /** Orders queries of one shape so that each keeps its place when the sizes or the date change. */
    private static final Comparator<Outline> BY_FIGURES = Comparator.<Outline>comparingDouble(
                    query -> query.total(Quantity.WORK))
            .thenComparingDouble(query -> query.total(Quantity.FIRST_DAY))
            .thenComparingDouble(query -> query.total(Quantity.CONDITIONS));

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
        OutlineNode job = new OutlineNode(PlainLine.JOB);
        Details details = new Details();
        Map<Detail<?>, Items> merged = new TreeMap<>(Comparator.comparing(Vocabulary::word));
        SharedCaches caches = new SharedCaches(plans);
        List<Outline> queries = plans.stream()
                .map(plan -> Map.entry(name(plan) + "\0" + Outliner.of(plan).shape(), Outliner.inJob(plan, caches)))
                .sorted(Map.Entry.<String, Outline>comparingByKey().thenComparing(Map.Entry::getValue, BY_FIGURES))
                .map(Map.Entry::getValue)
                .toList();
        for (Outline outline : queries) {
            job.children().add(outline.root().copy());
            outline.details().lines().forEach((detail, items) -> merged.merge(detail, items, JobOutline::union));
        }
        details.lines().putAll(merged);
        details.add(
                Detail.UNBOUNDED_STATE,
                RecordedJob.factsOf(plans).stream()
                        .flatMap(facts -> facts.unboundedState().stream())
                        .sorted()
                        .toList());
        String shape = new Outline(Outline.VERSION, details, job, Optional.empty()).shape();
        return Outline.numbered(details, job, Bases.ofJob(queries, shape)).toString();
    }

    private static Items union(Items one, Items other) {
        Set<Object> values = new TreeSet<>(Comparator.comparing(DetailCodec::printItem));
        values.addAll(one.values());
        values.addAll(other.values());
        return new Items(List.copyOf(values), one.unknown() || other.unknown());
    }
}
