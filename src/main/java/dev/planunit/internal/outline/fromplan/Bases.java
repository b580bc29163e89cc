package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.analysis.cost.PlanCost;
import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.ReplacedRows;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.outline.Basis;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.outline.Quantity;
import dev.planunit.internal.text.Digests;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Works out the {@link Basis} of a query and of a job. A table that a job wrote passes on the basis of its query. */
public final class Bases {
    private static final int QUERY_DIGITS = 16;

    private Bases() {}

    static Basis of(Plan plan, List<Node> written, Outline outline, LocalDate machineDate) {
        Map<String, String> tables = new TreeMap<>();
        long query = Digests.combine(Digests.of(outline.shape()), QueryDigest.of(plan, written));
        for (Scan scan : scans(plan)) {
            String name = scan.table().name();
            Provenance origin = ScanNode.of(scan)
                    .selection()
                    .map(selection -> selection.table().provenance())
                    .orElse(Provenance.declared(scan.table().sizeDeclared() ? "" : Basis.UNDECLARED));
            tables.putAll(origin.sources());
            if (!origin.declaration().isEmpty()) {
                tables.put(name, origin.declaration());
            }
            query += origin.queries();
        }
        for (Plan filler : Evidence.checkpointQueries(plan)) {
            Basis earlier = Outliner.of(filler).basis().orElse(Basis.NOT_KEPT);
            tables.putAll(earlier.tables());
            query += Digests.of(earlier.query());
        }
        return new Basis(
                PlanCost.REVISION,
                plan.context().settings().getOrDefault(QueryFacts.TODAY, ""),
                tables,
                Digests.hex(query, QUERY_DIGITS),
                Optional.of(machineDate).filter(date -> outline.total(Quantity.FIRST_DAY) > 0));
    }

    /** What an overwrite replaces depends on the declaration of its target, although it reads none of it. */
    private static List<Scan> scans(Plan plan) {
        List<Scan> scans = new ArrayList<>(plan.nodes(Scan.class));
        for (Write write : plan.nodes(Write.class)) {
            write.replaced()
                    .optional()
                    .filter(rows -> !rows.conditions().isEmpty())
                    .flatMap(rows -> ((ReplacedRows) rows).target().optional())
                    .ifPresent(scans::add);
        }
        return scans;
    }

    /** The shape of the whole job counts too, since a query that reads no declared table has no basis of its own. */
    public static Optional<Basis> ofJob(List<Outline> queries, String shape) {
        List<Basis> bases =
                queries.stream().flatMap(query -> query.basis().stream()).toList();
        Map<String, String> tables = new TreeMap<>();
        bases.forEach(basis -> tables.putAll(basis.tables()));
        long query = Digests.of(shape)
                + bases.stream().mapToLong(basis -> Digests.of(basis.query())).sum();
        Optional<LocalDate> machineDate =
                bases.stream().flatMap(basis -> basis.machineDate().stream()).findFirst();
        return bases.stream()
                .findFirst()
                .map(any ->
                        new Basis(any.estimator(), any.today(), tables, Digests.hex(query, QUERY_DIGITS), machineDate));
    }

    /** Adds the basis of a write to the provenance of the rows that its table had and keeps. */
    public static Provenance ofWritten(Plan write, Optional<Provenance> kept) {
        Provenance earlier = kept.orElse(Provenance.declared(""));
        Basis basis = Outliner.of(write).basis().orElse(Basis.NOT_KEPT);
        Map<String, String> sources = new TreeMap<>(earlier.sources());
        sources.putAll(basis.tables());
        return new Provenance(earlier.declaration(), sources, earlier.queries() + Digests.of(basis.query()));
    }
}
