package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.data.SqlType;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Partition columns that hold the year, month, day and hour of a time, and so have no 31 February. */
final class PartitionCalendar {
    private static final List<ChronoField> FIELDS =
            List.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH, ChronoField.HOUR_OF_DAY);

    /** The values that the next column has in one directory, and the running sums of their weights. */
    @SuppressWarnings("ArrayRecordComponent") // Branches are never compared, and there may be 20,000.
    record Branch(BitSet present, double[] sums) {}

    private final String source;
    private final int size;

    /** Where the calendar's columns stand among all partition columns, outermost first. */
    private final List<Integer> levels;

    private final Map<List<Integer>, Branch> branches = new HashMap<>();
    private final Map<Integer, PartitionColumn> columns = new HashMap<>();

    /**
     * @param parts the positions among {@code all} of the year's column, the month's, and so on
     * @param weights one for each partition, or null for an even spread
     */
    PartitionCalendar(
            List<Sizing.Column> all, List<Integer> parts, String range, @Nullable String weights, LocalDate today) {
        if (parts.size() > FIELDS.size() || Set.copyOf(parts).size() < parts.size()) {
            throw new BadDeclaration("a calendar has one column each for the year, month, day and hour, in this order");
        }
        PartitionValues times = PartitionValues.parse(range, SqlType.TIMESTAMP, today);
        List<List<Integer>> periods = periods(times, parts.size(), range.contains(":"));
        source = parts + " " + times + " " + weights;
        size = periods.size();
        levels = parts.stream().sorted().toList();
        double[] shares = weights == null ? null : PartitionColumn.weights(weights, "the calendar", size);
        List<List<Integer>> paths = new ArrayList<>(Collections.nCopies(size, List.of()));
        for (int level : levels) {
            int part = parts.indexOf(level);
            List<Integer> numbers = periods.stream()
                    .map(period -> period.get(part))
                    .distinct()
                    .sorted()
                    .toList();
            double[] overall = new double[numbers.size()];
            Map<List<Integer>, double[]> byPath = new HashMap<>();
            Map<List<Integer>, BitSet> present = new HashMap<>();
            for (int i = 0; i < size; i++) {
                int position = Collections.binarySearch(numbers, periods.get(i).get(part));
                double weight = shares == null ? 1 : shares[i];
                overall[position] += weight;
                byPath.computeIfAbsent(paths.get(i), path -> new double[numbers.size()])[position] += weight;
                present.computeIfAbsent(paths.get(i), path -> new BitSet()).set(position);
                paths.set(i, Layout.append(paths.get(i), position));
            }
            present.forEach((path, bits) -> branches.put(path, branch(bits, Objects.requireNonNull(byPath.get(path)))));
            Sizing.Column column = all.get(level);
            columns.put(
                    level,
                    new PartitionColumn(column.name(), values(column, numbers), PartitionColumn.sums(overall), this));
        }
    }

    /** A directory without any weight still has to spread its files. */
    private static Branch branch(BitSet present, double[] weights) {
        if (Arrays.stream(weights).sum() == 0) {
            present.stream().forEach(position -> weights[position] = 1);
        }
        return new Branch(present, PartitionColumn.sums(weights));
    }

    private static List<List<Integer>> periods(PartitionValues times, int fields, boolean hourly) {
        if (times.positionOf(PartitionValues.NULL) >= 0) {
            throw new BadDeclaration("a calendar has no NULL");
        }
        int hours = fields == FIELDS.size() && !hourly ? 24 : 1;
        Layout.requireWithinLimit((long) times.size() * hours);
        return times.withoutNull().stream()
                .map(DateTexts::timestamp)
                .flatMap(start -> IntStream.range(0, hours).mapToObj(start::plusHours))
                .map(time -> FIELDS.stream().limit(fields).map(time::get).toList())
                .distinct()
                .toList();
    }

    /** Text columns have a leading zero, without which they would not sort by time. */
    private static PartitionValues values(Sizing.Column column, List<Integer> numbers) {
        SqlType type = column.type();
        if (!type.isInteger() && !type.isText()) {
            throw new BadDeclaration("the columns of a calendar are integers or strings, which " + column.name()
                    + " is not. Give a date column its own values");
        }
        return PartitionValues.of(
                numbers.stream()
                        .map(number -> (number < 10 ? "0" : "") + number)
                        .toList(),
                type);
    }

    /** By their position among all partition columns. */
    Map<Integer, PartitionColumn> columns() {
        return columns;
    }

    int size() {
        return size;
    }

    Branch branch(List<Integer> directory) {
        List<Integer> path = new ArrayList<>(levels.size());
        for (int level : levels) {
            if (level < directory.size()) {
                path.add(directory.get(level));
            }
        }
        return Objects.requireNonNull(branches.get(path));
    }

    /** Text that is equal for equal calendars. */
    @Override
    public String toString() {
        return source;
    }
}
