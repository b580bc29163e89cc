package dev.planunit.assertion;

import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.analysis.OperatorTraits;
import dev.planunit.internal.analysis.PartitionColumns;
import dev.planunit.internal.analysis.RowPaths;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.message.ColumnReasons;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.message.ReaderReasons;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** The checks on which columns a scan reads, how, and how often. */
final class ScanChecks {
    private static final int COLUMNS_EXPLAINED = 3;

    private ScanChecks() {}

    static Expectation expect(Scan scan, String text) {
        return new Expectation("the scan of " + scan.table().name() + " " + text);
    }

    static Optional<FailureMessage> readsOnlyColumns(Plan plan, Scan scan, List<String> allowed) {
        Expectation expected =
                expect(scan, allowed.isEmpty() ? "to read no column" : "to read only " + Words.list(allowed));
        return allowed.stream()
                .flatMap(column -> Lookups.hasColumn(expected, scan, column).stream())
                .findFirst()
                .or(() -> expected.given(scan.readColumns(), scan, read -> {
                    List<String> extra = read.stream()
                            .filter(path -> allowed.stream()
                                    .noneMatch(column -> scan.table().columnMatches(column, path)))
                            .toList();
                    // Without the schema, a struct of which the query takes fields may or may not be read whole.
                    boolean mayBeInPart = !extra.isEmpty()
                            && !scan.table().columns().isKnown()
                            && extra.stream()
                                    .allMatch(path ->
                                            PartitionColumns.typeOf(scan, path).isEmpty()
                                                    && !path.contains(".")
                                                    && allowed.stream()
                                                            .anyMatch(column ->
                                                                    scan.table().columnMatches(path, column)));
                    if (mayBeInPart) {
                        return expected.cannotTell(
                                "the text does not show which fields of " + Words.list(extra) + " this source reads",
                                List.of(scan));
                    }
                    Explanation why = extra.stream()
                            .limit(COLUMNS_EXPLAINED)
                            .map(path -> ColumnReasons.whyRead(plan, scan, path))
                            .reduce(Explanation.NONE, Explanation::and);
                    return extra.isEmpty()
                            ? Optional.empty()
                            : expected.but("it also reads " + Words.list(extra), why.marking(scan));
                }));
    }

    static Optional<FailureMessage> hasFormat(Scan scan, String format) {
        return scan.table().format().equalsIgnoreCase(format.strip())
                ? Optional.empty()
                : expect(scan, "to read " + format)
                        .but("it reads " + scan.table().format(), scan);
    }

    static Optional<FailureMessage> isVectorized(Scan scan) {
        Expectation expected = expect(scan, "to be vectorized");
        return expected.given(
                scan.reader().vectorized(),
                scan,
                vectorized -> vectorized
                        ? Optional.empty()
                        : expected.but("it reads row by row", ReaderReasons.whyNotVectorized(scan)));
    }

    static Optional<FailureMessage> usesBuckets(Plan plan, Scan scan) {
        Expectation expected = expect(scan, "to use the table's buckets");
        return expected.given(
                scan.reader().bucketed(),
                scan,
                bucketed -> bucketed && !isShuffledNext(plan, scan)
                        ? Optional.empty()
                        : expected.but(
                                bucketed ? "its rows are shuffled before anything uses them" : "it does not",
                                ReaderReasons.whyNotBucketed(plan, scan)));
    }

    /** A connector reports its partitions whether or not they suit the operators above. */
    private static boolean isShuffledNext(Plan plan, Scan scan) {
        return RowPaths.firstAbove(
                                plan,
                                scan,
                                node -> OperatorTraits.isRowWise(node) || OperatorTraits.isPartialAggregate(node))
                        .orElse(scan)
                instanceof Exchange;
    }

    static Optional<FailureMessage> readsInParallel(Scan scan) {
        Expectation expected = expect(scan, "to be read in parallel");
        OptionalInt connections = scan.reader().connections();
        if (connections.isPresent()) {
            return connections.getAsInt() > 1
                    ? Optional.empty()
                    : expected.but("one task reads it all", ReaderReasons.whyOneTask(scan));
        }
        return expected.given(
                scan.reader().splittable(),
                scan,
                splittable -> splittable
                        ? Optional.empty()
                        : expected.but("one task reads each whole file", ReaderReasons.whyOneTask(scan)));
    }

    static Optional<FailureMessage> hasPushedAggregate(Scan scan, String function) {
        Expectation expected = expect(scan, "to compute " + function + " at the source");
        String call = function.strip().toLowerCase(Locale.ROOT);
        return expected.given(
                scan.reader().pushedAggregates(),
                scan,
                pushed -> pushed.stream()
                                .map(aggregate -> aggregate.toLowerCase(Locale.ROOT))
                                .anyMatch(aggregate -> aggregate.equals(call) || aggregate.startsWith(call + "("))
                        ? Optional.empty()
                        : expected.but(
                                "it computes " + (pushed.isEmpty() ? "no aggregate" : "only " + Words.list(pushed)),
                                ReaderReasons.whyNotOffloaded(scan, "an aggregate")));
    }

    static Optional<FailureMessage> hasPushedLimit(Scan scan, int rows) {
        Expectation expected = expect(scan, "to stop after " + Words.count(rows, "row"));
        return expected.given(scan.reader().pushedLimit(), scan, limit -> {
            if (limit.isEmpty() && TableFormat.of(scan.table()) == TableFormat.ICEBERG) {
                return expected.but(
                        "the source applies no limit",
                        Explanation.because(
                                        "Iceberg reads all selected files, and at most passes a limit to a REST catalog as a hint")
                                .marking(scan));
            } else if (limit.isEmpty()) {
                return expected.but("the source gets no limit", ReaderReasons.whyNotOffloaded(scan, "a limit"));
            }
            return limit.getAsInt() == rows
                    ? Optional.empty()
                    : expected.but("its limit is " + Words.number(limit.getAsInt()), scan);
        });
    }

    /** Ends a check that holds for the scans in sight. An RDD, a cache or an unknown leaf may scan the table too. */
    static Optional<FailureMessage> noneHidden(Plan plan, List<Scan> scans) {
        boolean hidden = plan.nodes(Node.class).stream()
                .anyMatch(
                        node -> !(node instanceof Scan || node instanceof Write) && Evidence.mayHide(node, Scan.class));
        return hidden && !scans.isEmpty()
                ? new Expectation(
                                "to find every scan of " + scans.get(0).table().name())
                        .unlessBlindTo(Scan.class, plan)
                : Optional.empty();
    }

    static Optional<FailureMessage> runsAtMost(Plan plan, List<Scan> scans, long times) {
        if (scans.isEmpty()) {
            return Optional.empty();
        }
        Expectation expected = new Expectation("at most " + Words.count(times, "scan") + " of "
                + scans.get(0).table().name());
        List<Scan> running = scans.stream().filter(plan::runs).toList();
        return running.size() <= times
                ? expected.unlessBlindTo(Scan.class, plan)
                : expected.but(
                        "the plan runs " + Words.number(running.size()),
                        Explanation.because(
                                        "Spark shares work only between identical shuffles, broadcasts and subqueries")
                                .advice(
                                        "read the table once and tell the cases apart with CASE or FILTER (WHERE ...), or cache it")
                                .marking(running));
    }
}
