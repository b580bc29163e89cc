package dev.planunit.internal.read;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.expression.Comparisons;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.IgnoredFilter;
import dev.planunit.internal.model.IgnoredFilter.Reason;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Fact;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of the filters that Spark hands to a file reader the reader uses.
 *
 * @param partitionColumns those that the filters may name. Only a V2 scan hands such filters over
 * @param types the type of a column by its path; empty if it is not known
 * @param settings the lower-case value of a setting; empty if it is not known, which stands for Spark's default
 * @param int96 whether the Parquet files hold timestamps as INT96. It is asked only if that matters
 */
public record FileReaderFilters(
        TableFormat format,
        List<String> partitionColumns,
        Function<Expression, String> types,
        UnaryOperator<String> settings,
        Fact<Boolean> int96) {
    /** By format, the setting without which its reader takes no filter. */
    public static final Map<TableFormat, String> SWITCHES = Map.of(
            TableFormat.PARQUET, "spark.sql.parquet.filterPushdown",
            TableFormat.DELTA, "spark.sql.parquet.filterPushdown",
            TableFormat.ORC, "spark.sql.orc.filterPushdown",
            TableFormat.CSV, "spark.sql.csv.filterPushdown.enabled",
            TableFormat.JSON, "spark.sql.json.filterPushdown.enabled",
            TableFormat.AVRO, "spark.sql.avro.filterPushdown.enabled");

    private static final Set<String> NESTED = Set.of("array", "map", "struct");
    private static final Set<String> WITH_A_SWITCH = Set.of("stringPredicate", "decimal", "date", "timestamp");
    private static final String TYPE_SWITCH = "spark.sql.parquet.filterPushdown.";
    private static final String IN_THRESHOLD = "spark.sql.parquet.pushdown.inFilterThreshold";
    private static final int DEFAULT_IN_THRESHOLD = 10;

    /**
     * Sets the scan's pushed and ignored filters.
     *
     * @param usedBefore those by which a table format has already skipped files
     */
    public void split(List<Expression> handed, List<Expression> usedBefore, ScanFacts scan) {
        List<Expression> pushed = new ArrayList<>();
        List<IgnoredFilter> ignored = new ArrayList<>();
        boolean switchedOff = SWITCHES.containsKey(format)
                && settings.apply(SWITCHES.get(format)).equals("false");
        for (Expression filter : switchedOff ? List.<Expression>of() : handed) {
            List<IgnoredFilter> parts = new ArrayList<>(0);
            (usedBefore.contains(filter) ? Optional.of(filter) : usedPart(filter, false, parts)).ifPresent(pushed::add);
            parts.stream()
                    .min(Comparator.comparing(part -> !part.isCertain()))
                    .ifPresent(part ->
                            ignored.add(new IgnoredFilter(filter, part.reason(), part.column(), part.subject())));
        }
        scan.pushedFilters = Fact.of(List.copyOf(pushed));
        scan.ignoredFilters = List.copyOf(ignored);
    }

    /** A reader may leave out a part of an AND, which only keeps more rows, but no part of an OR or under a NOT. */
    private Optional<Expression> usedPart(Expression filter, boolean negated, List<IgnoredFilter> ignored) {
        Kind kind = filter.kind();
        if (kind != Kind.AND && kind != Kind.OR && kind != Kind.NOT) {
            // A boolean column is a test by itself.
            Optional<Expression> column = Stream.concat(Stream.of(filter), filter.children().stream())
                    .filter(Expr::isReference)
                    .findFirst();
            // Spark makes a field of each path into a VARIANT, which the files do not have.
            if (column.isEmpty() || types.apply(column.get()).equals("variant")) {
                return Optional.empty();
            }
            Optional<IgnoredFilter> obstacle = obstacle(filter, column.get(), negated);
            obstacle.ifPresent(ignored::add);
            return obstacle.filter(IgnoredFilter::isCertain).isPresent() ? Optional.empty() : Optional.of(filter);
        }
        List<Expression> parts = kind == Kind.NOT ? filter.children() : filter.outermost(part -> part.kind() != kind);
        List<Expression> used = new ArrayList<>();
        parts.forEach(
                part -> usedPart(part, negated || kind == Kind.NOT, ignored).ifPresent(used::add));
        if (used.equals(parts)) {
            return Optional.of(filter);
        } else if (used.isEmpty() || negated || (kind != Kind.AND && used.size() < parts.size())) {
            return Optional.empty();
        }
        return Optional.of(used.size() == 1 ? used.get(0) : Expr.withChildren(filter, used));
    }

    private Optional<IgnoredFilter> obstacle(Expression test, Expression column, boolean negated) {
        String type = types.apply(column);
        boolean isPartition =
                column.kind() == Kind.COLUMN && partitionColumns.stream().anyMatch(column.name()::equalsIgnoreCase);
        Obstacle found = isPartition
                ? new Obstacle(Reason.PARTITION_COLUMN, type)
                : switch (format) {
                    case PARQUET -> inParquet(test, type, negated);
                    case DELTA -> inParquetAndDeltasLog(test, type, negated);
                    case ORC -> inOrc(test, type);
                    // The others test each row as they parse it.
                    default ->
                        NESTED.contains(type) && test.children().size() > 1 ? new Obstacle(Reason.TYPE, type) : null;
                };
        return Optional.ofNullable(found)
                .map(obstacle ->
                        new IgnoredFilter(test, obstacle.reason, column.path().orElseThrow(), obstacle.subject));
    }

    private record Obstacle(Reason reason, String subject) {}

    private static @Nullable Obstacle inOrc(Expression test, String type) {
        if (test.kind() == Kind.STRING_MATCH) {
            return new Obstacle(Reason.STRING_MATCH, type);
        }
        return NESTED.contains(type) || type.equals("binary") ? new Obstacle(Reason.TYPE, type) : null;
    }

    private @Nullable Obstacle inParquetAndDeltasLog(Expression test, String type, boolean negated) {
        if (NESTED.contains(type)) {
            return new Obstacle(Reason.TYPE, type);
        } else if (type.equals("boolean") && Comparisons.openEnd(test) != 0) {
            return new Obstacle(Reason.TYPE, "boolean, unless they test for equality");
        }
        return negated && test.kind() == Kind.IN && Comparisons.listed(test) > inThreshold()
                ? new Obstacle(Reason.LONG_NOT_IN, IN_THRESHOLD)
                : null;
    }

    private @Nullable Obstacle inParquet(Expression test, String type, boolean negated) {
        Obstacle shared = inParquetAndDeltasLog(test, type, negated);
        String family =
                test.kind() == Kind.STRING_MATCH ? "stringPredicate" : type.startsWith("decimal") ? "decimal" : type;
        if (shared != null) {
            return shared;
        } else if (type.equals("timestamp_ntz")) {
            return new Obstacle(Reason.TYPE, type);
        } else if (WITH_A_SWITCH.contains(family)
                && settings.apply(TYPE_SWITCH + family).equals("false")) {
            return new Obstacle(Reason.SETTING, TYPE_SWITCH + family);
        } else if (test.kind() == Kind.IN && inThreshold() == 0) {
            return new Obstacle(Reason.SETTING, IN_THRESHOLD);
        }
        // A text may cut the schema short.
        boolean timestamp = type.equals("timestamp")
                || (type.isEmpty()
                        && test.children().stream().anyMatch(side -> side.name().startsWith("TIMESTAMP '")));
        return timestamp && int96.orElse(true)
                ? new Obstacle(int96.isKnown() ? Reason.INT96 : Reason.MAYBE_INT96, int96.whyUnknown())
                : null;
    }

    private int inThreshold() {
        String stated = settings.apply(IN_THRESHOLD);
        return stated.isEmpty() ? DEFAULT_IN_THRESHOLD : Integer.parseInt(stated);
    }
}
