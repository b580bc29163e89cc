package dev.planunit.assertion;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Predicates;
import dev.planunit.internal.message.FailureMessage;
import dev.planunit.internal.message.Names;
import dev.planunit.internal.text.Sizes;
import dev.planunit.plan.Explanation;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Extent;
import dev.planunit.plan.Write.Replaced;
import java.util.List;
import java.util.Optional;

/** The checks on what a write does to the rows that are in its target. */
final class ReplacementChecks {
    private ReplacementChecks() {}

    static Optional<FailureMessage> replacesOnlyWhere(Write write, String column) {
        Expectation expected = WriteChecks.expect(write, "replace only rows that it selects by " + column);
        return expected.given(
                write.replaced(),
                write,
                rows -> Predicates.select(
                                rows.conditions(), path -> write.table().columnMatches(column, path))
                        ? Optional.empty()
                        : expected.but(found(rows), howToNarrow(write, rows, column)));
    }

    static Optional<FailureMessage> replaces(Write write, Extent extent) {
        Expectation expected = WriteChecks.expect(write, "replace " + describe(extent, List.of()));
        boolean becameStatic = extent == Extent.WRITTEN_PARTITIONS
                && !write.table().partitionColumns().orElse(List.of()).isEmpty();
        Explanation advice = Explanation.NONE
                .advice(
                        becameStatic
                                ? "use writeTo(...).overwritePartitions(), or set partitionOverwriteMode to dynamic"
                                : "")
                .marking(write);
        return expected.given(
                write.replaced(),
                write,
                rows -> rows.extent() == extent ? Optional.empty() : expected.but(found(rows), advice));
    }

    static Optional<FailureMessage> replacesAtMost(Write write, long bytes) {
        Expectation expected = WriteChecks.expect(write, "replace at most " + Sizes.format(bytes));
        return expected.given(
                write.replaced(),
                write,
                rows -> expected.given(rows.volume(), write, volume -> {
                    if (volume.bytes() > bytes) {
                        return expected.but(found(rows) + ", which is " + Sizes.format(volume.bytes()), write);
                    }
                    return volume.bytes() == 0 && rows.extent() == Extent.MATCHING_ROWS
                            ? expected.unlessEmptySelection(
                                    Optional.of("no declared row meets " + Names.conditions(rows.conditions())), write)
                            : Optional.empty();
                }));
    }

    static Optional<FailureMessage> searchesTarget(Write write) {
        if (write.targetScan().isPresent()) {
            return Optional.empty();
        }
        return WriteChecks.expect(write, "search its target")
                .but(
                        write.statement().isEmpty()
                                ? "it is no MERGE, UPDATE or DELETE"
                                : write.children().isEmpty()
                                        ? "it drops whole files without reading them; assert replacesOnlyWhere"
                                        : "Spark found that no row of the target can match",
                        write);
    }

    static Optional<FailureMessage> merges(Write write) {
        return write.mergeJoin().isPresent()
                ? Optional.empty()
                : WriteChecks.expect(write, "be a MERGE with a join")
                        .but(
                                write.statement().orElse(null) == Write.Statement.MERGE
                                        ? "Spark needs no join for it"
                                        : "it is no MERGE",
                                write);
    }

    private static Explanation howToNarrow(Write write, Replaced rows, String column) {
        String advice;
        if (rows.extent() == Extent.FOUND_ROWS) {
            advice = "assert target().hasPartitionFilter(\"" + column + "\")";
        } else if (write.statement().isPresent()) {
            advice = "add a condition on " + column;
        } else {
            advice = switch (TableFormat.of(write.table())) {
                case DELTA -> "overwrite with option(\"replaceWhere\", ...) on " + column;
                case ICEBERG -> "use writeTo(...).overwrite(condition) on " + column;
                default -> "use INSERT OVERWRITE ... PARTITION (" + column + " = ...)";
            };
        }
        return Explanation.NONE.advice(advice).marking(write);
    }

    private static String found(Replaced rows) {
        return "it replaces " + describe(rows.extent(), rows.conditions());
    }

    private static String describe(Extent extent, List<Expression> conditions) {
        return switch (extent) {
            case NOTHING -> "nothing";
            case FOUND_ROWS -> "the rows that its query finds";
            case MATCHING_ROWS -> "the rows where " + Names.conditions(conditions);
            case WRITTEN_PARTITIONS -> "the partitions that it writes";
            case WHOLE_TABLE -> "the whole table";
        };
    }
}
