package dev.planunit.internal.production.tables;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.text.Sizes;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Whether production has outgrown the declaration of one table. The components are the fields of the JSON output.
 *
 * @param status {@code outgrown}, {@code fits}, {@code undeclared} or {@code unknown}
 * @param broadcasts those that the growth endangers, or has already ended
 */
public record Outgrowth(String table, String status, String message, List<String> broadcasts) {
    public static final String OUTGROWN = "outgrown";
    public static final String FITS = "fits";

    /** One for each table that the logs read, the outgrown ones first. */
    public static List<Outgrowth> of(List<SeenTable> seen, List<DeclaredSize> declared, double factor) {
        return seen.stream()
                .filter(table -> !table.scans.isEmpty())
                .map(table -> declared.stream()
                        .filter(size -> size.describes(table))
                        .max(Comparator.comparingInt(size -> size.name().length()))
                        .map(size -> of(table, size, factor))
                        .orElseGet(() -> new Outgrowth(
                                table.name(),
                                "undeclared",
                                "is not declared" + (table.leastBytes() == 0 ? "" : ", and holds " + size(table)),
                                List.of())))
                .sorted(Comparator.comparing(table -> !table.status.equals(OUTGROWN)))
                .toList();
    }

    private static Outgrowth of(SeenTable seen, DeclaredSize declared, double factor) {
        long bytes = seen.leastBytes();
        if (bytes == 0) {
            return new Outgrowth(
                    declared.name(), "unknown", "was not checked: the log does not show its size", List.of());
        }
        String message = "is declared at " + Sizes.format(declared.bytes()) + " and holds " + size(seen);
        double growth = (double) bytes / Math.max(1, declared.bytes());
        long partition = seen.most(scan -> scan.partitions() == 0 ? 0 : scan.bytes() / scan.partitions());
        double largest = declared.largestPartition().orElse(Double.POSITIVE_INFINITY);
        if (!seen.wasSeenWhole() && partition / largest > growth) {
            growth = partition / largest;
            message = "is declared with partitions of up to " + Sizes.format(Math.round(largest))
                    + ", and those that were read average " + Sizes.format(partition);
        }
        Set<String> broadcasts = new LinkedHashSet<>();
        boolean crossed = false;
        for (SeenJoin join : seen.joins) {
            // Iceberg estimates a scan from its rows, so a share of its compressed files would be far too low.
            double estimate =
                    TableFormat.of(seen.table) == TableFormat.ICEBERG ? join.bytes() : declared.estimate(join);
            boolean smallInTests = estimate / growth <= join.threshold();
            String limit = "the threshold is " + Sizes.format(Math.max(0, join.threshold()));
            if (join.broadcast()) {
                broadcasts.add("it is still broadcast for " + join.place() + ", at "
                        + Sizes.format(Math.round(estimate)) + "; " + limit);
            } else if (smallInTests && join.mayBuild() && estimate > join.threshold()) {
                crossed = true;
                broadcasts.add("tests can broadcast it for " + join.place() + ", but production "
                        + (join.shuffled() ? "shuffles it; " : "does not; ") + limit);
            }
        }
        boolean outgrown = crossed || growth >= factor;
        return new Outgrowth(
                declared.name(),
                outgrown ? OUTGROWN : FITS,
                message,
                outgrown ? broadcasts.stream().limit(10).toList() : List.of());
    }

    private static String size(SeenTable seen) {
        return (seen.wasSeenWhole() ? "" : "at least ") + Sizes.format(seen.leastBytes());
    }
}
