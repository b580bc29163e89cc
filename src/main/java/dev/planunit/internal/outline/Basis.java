package dev.planunit.internal.outline;

import dev.planunit.internal.data.layout.DeclarationDigests;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the estimates in an outline depend on. Figures can be compared only if all but the query is the same.
 *
 * @param estimator the estimator's revision
 * @param today the setting, a date or {@code now}
 * @param tables by name, a digest of the declaration of each table that is read
 * @param query a digest of the query and of production's settings
 * @param machineDate the real date of planning, if a scan has a first day
 */
public record Basis(
        int estimator, String today, Map<String, String> tables, String query, Optional<LocalDate> machineDate) {
    /** That of the estimates in format 2, which did not keep theirs. */
    public static final Basis NOT_KEPT = new Basis(0, "", Map.of(), "", Optional.empty());

    /** Stands for the declaration of a table that has none. */
    public static final String UNDECLARED = "undeclared";

    public boolean followsMachineDate() {
        return today.equals("now");
    }

    /** Names what differs besides the query. A table that only one of the two reads is an edit. */
    public List<String> changedSince(Basis earlier) {
        List<String> changed = new ArrayList<>();
        if (estimator != earlier.estimator) {
            changed.add("PlanUnit's estimates");
        }
        if (!today.equals(earlier.today)) {
            changed.add("planunit.today");
        }
        tables.forEach((table, digest) -> {
            if (DeclarationDigests.differ(digest, earlier.tables.getOrDefault(table, digest))) {
                changed.add("the declaration of " + NameCodec.quote(table));
            }
        });
        return changed;
    }
}
