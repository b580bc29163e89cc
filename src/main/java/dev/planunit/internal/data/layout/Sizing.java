package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.Distribution;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code planunit.} properties of one table, checked against its columns. */
public final class Sizing {
    public static final String PREFIX = "planunit.";
    public static final String SIZE = PREFIX + "size";
    public static final String ROWS = PREFIX + "rows";
    public static final String FILES = PREFIX + "files";
    public static final String CATALOG_SIZE = PREFIX + "catalogSize";
    public static final String PARTITIONS = PREFIX + "partitions.";
    public static final String WEIGHTS = PREFIX + "weights.";
    public static final String COLUMN = PREFIX + "column.";
    public static final String FREQUENT = PREFIX + "frequent.";
    public static final String QUANTILES = PREFIX + "quantiles.";

    /** The properties that describe the values of any one column. */
    static final List<String> OF_COLUMNS = List.of(COLUMN, FREQUENT, QUANTILES);

    /** For a catalog size or a column: the production catalog has no statistics on it. */
    public static final String UNKNOWN = "unknown";

    private static final Pattern PREFIX_AND_PROPERTY = Pattern.compile(
            "(?:spark)?(.{6,10}?)(?:size|rows|files|catalogsize|(?:partitions|weights|column|frequent|quantiles).+)");

    /** A column of the table. */
    public record Column(String name, SqlType type) {}

    private final Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Optional<WrittenRows> written;
    private final List<Column> columns;
    private final List<Column> partitionedBy;

    /** Properties of other tools are passed over. */
    public Sizing(
            Map<String, String> tableProperties,
            Optional<WrittenRows> written,
            List<Column> columns,
            List<Column> partitionedBy) {
        this.written = written;
        this.columns = columns;
        this.partitionedBy = partitionedBy;
        tableProperties.forEach((key, value) -> {
            if (isOurs(key) && properties.put(requireKnown(key.strip()), value.strip()) != null) {
                throw new BadDeclaration(key, "'" + key + "' is there twice");
            }
        });
    }

    /** Also true for a misspelling such as {@code planuint.size}, which is then refused and not passed over. */
    public static boolean isOurs(String key) {
        Matcher parts = PREFIX_AND_PROPERTY.matcher(key.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", ""));
        return startsWith(key.strip(), PREFIX) || (parts.matches() && Words.isNearMiss(parts.group(1), "planunit"));
    }

    public long bytes() {
        return written.map(WrittenRows::bytes)
                .or(() -> read(SIZE, Sizes::parse))
                .orElseThrow(() -> new BadDeclaration("it has no size: add '" + SIZE + "' = '10 GB', for example"));
    }

    /** The size in the catalog's statistics; empty if it is to have none. */
    public Optional<Long> catalogBytes() {
        return isUnknown(CATALOG_SIZE)
                ? Optional.empty()
                : Optional.of(read(CATALOG_SIZE, Sizes::parse).orElseGet(this::bytes));
    }

    /** The rows and column statistics as they were written, with nothing derived. */
    public TableStats stats() {
        if (written.isPresent()) {
            return written.get().stats();
        }
        Optional<Long> rows = read(ROWS, Sizing::count);
        Map<String, ColumnStats> statistics = new LinkedHashMap<>();
        for (Column column : columns) {
            statistics.put(column.name(), stats(column.name(), column.type(), rows));
        }
        statistics.values().removeIf(ColumnStats::isEmpty);
        return new TableStats(rows, statistics);
    }

    private ColumnStats stats(String column, SqlType type, Optional<Long> rows) {
        ColumnStats figures = lacksStatistics(column)
                ? ColumnStats.NONE
                : read(COLUMN + column, text -> StatisticsText.parse(text, type))
                        .orElse(ColumnStats.NONE);
        return figures.with(new Distribution(
                read(FREQUENT + column, text -> DistributionText.frequent(text, type, figures, rows))
                        .orElse(List.of()),
                read(QUANTILES + column, text -> DistributionText.quantiles(text, type))
                        .orElse(List.of())));
    }

    public long files(int partitions, int buckets) {
        return read(FILES, text -> {
                    long files = count(text);
                    if (files > Layout.MAX_FILES) {
                        throw new BadDeclaration("the limit is " + Words.count(Layout.MAX_FILES, "file"));
                    } else if (files < partitions) {
                        throw new BadDeclaration("the table needs at least " + Words.count(partitions, "file")
                                + (partitionedBy.isEmpty() ? "" : ", one for each partition"));
                    } else if (files > Math.max(partitions, bytes())) {
                        throw new BadDeclaration("there are more files than bytes");
                    }
                    return files;
                })
                .orElseGet(() -> Layout.usualFiles(bytes(), partitions, buckets));
    }

    /** An empty table, such as one that a job only writes, needs no partition values. */
    public boolean isEmptyWithoutValues() {
        return bytes() == 0 && properties.keySet().stream().noneMatch(key -> startsWith(key, PARTITIONS));
    }

    /** The partition columns with their values, or with a stand-in value each if {@code valuesKnown} is false. */
    public List<PartitionColumn> partitionColumns(LocalDate today, boolean valuesKnown) {
        Map<Integer, PartitionColumn> ofCalendars = valuesKnown ? calendarColumns(today) : Map.of();
        List<PartitionColumn> result = new ArrayList<>();
        for (Column column : partitionedBy) {
            if (ofCalendars.containsKey(result.size())) {
                result.add(ofCalendars.get(result.size()));
                continue;
            }
            SqlType type = column.type();
            if (!type.isDeclarable()) {
                throw new BadDeclaration(
                        column.name(),
                        "the partition column " + column.name()
                                + " must be a number, string, date, timestamp or boolean");
            }
            PartitionValues values =
                    valuesKnown ? values(column, today) : PartitionValues.parse(Values.example(type), type, today);
            PartitionColumn even = new PartitionColumn(column.name(), values);
            result.add(read(WEIGHTS + column.name(), even::weighted).orElse(even));
        }
        return List.copyOf(result);
    }

    private PartitionValues values(Column column, LocalDate today) {
        return written.map(rows -> rows.partitionValues().get(column.name()))
                .map(values -> PartitionValues.of(values, column.type()))
                .or(() -> read(PARTITIONS + column.name(), text -> PartitionValues.parse(text, column.type(), today)))
                .orElseThrow(() -> missingValues(column.name(), column.type()));
    }

    /** Those of properties such as {@code planunit.partitions.y,m,d}, by their position among the partition columns. */
    private Map<Integer, PartitionColumn> calendarColumns(LocalDate today) {
        Map<Integer, PartitionColumn> found = new HashMap<>();
        List<String> names = partitionedBy.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
        for (String key : properties.keySet()) {
            if (startsWith(key, WEIGHTS)
                    && key.contains(",")
                    && !properties.containsKey(PARTITIONS + key.substring(WEIGHTS.length()))) {
                throw new BadDeclaration(key, "'" + key + "' needs values for the same list of columns");
            } else if (!startsWith(key, PARTITIONS) || !key.contains(",")) {
                continue;
            }
            String list = key.substring(PARTITIONS.length());
            List<Integer> parts =
                    namesIn(list.toLowerCase(Locale.ROOT)).map(names::indexOf).toList();
            read(key, text -> new PartitionCalendar(partitionedBy, parts, text, properties.get(WEIGHTS + list), today))
                    .orElseThrow()
                    .columns()
                    .forEach((position, column) -> {
                        if (found.put(position, column) != null
                                || properties.containsKey(PARTITIONS + column.name())
                                || properties.containsKey(WEIGHTS + column.name())) {
                            throw new BadDeclaration(
                                    key,
                                    column.name() + " is in '" + key + "', so it takes no other values or weights");
                        }
                    });
        }
        return found;
    }

    /** The columns of {@code y,m,d}. */
    public static Stream<String> namesIn(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip);
    }

    /** Whether production's catalog is declared to have no statistics on the column. */
    public boolean lacksStatistics(String column) {
        return isUnknown(COLUMN + column);
    }

    static long count(String text) {
        String digits = text.replaceAll("[,_]", "");
        if (!text.matches("\\d{1,3}(,\\d{3})+|\\d[\\d_]*") || digits.length() > 18) {
            throw new BadDeclaration("'" + text + "' is not a count: write a whole number, such as 9000000");
        }
        return Long.parseLong(digits);
    }

    private boolean isUnknown(String key) {
        return UNKNOWN.equalsIgnoreCase(properties.get(key));
    }

    private <T> Optional<T> read(String key, Function<String, T> parser) {
        try {
            return Optional.ofNullable(properties.get(key)).map(parser);
        } catch (IllegalArgumentException e) {
            throw new BadDeclaration(key, "in '" + key + "', " + e.getMessage());
        }
    }

    private String requireKnown(String key) {
        List<String> known = new ArrayList<>(List.of(SIZE, ROWS, FILES, CATALOG_SIZE));
        for (String prefix : List.of(PARTITIONS, WEIGHTS, COLUMN, FREQUENT, QUANTILES)) {
            known.add(prefix + "<column>");
            if (startsWith(key, prefix)) {
                boolean takesAnyColumn = OF_COLUMNS.contains(prefix);
                String kind = takesAnyColumn ? "column" : "partition column";
                List<String> names = (takesAnyColumn ? columns : partitionedBy)
                        .stream().map(Column::name).toList();
                String name = key.substring(prefix.length());
                if ((takesAnyColumn ? Stream.of(name) : namesIn(name))
                        .anyMatch(one -> names.stream().noneMatch(one::equalsIgnoreCase))) {
                    throw new BadDeclaration(
                            key, "'" + key + "' names no " + kind + "; the " + kind + "s are: " + Words.list(names));
                }
                return key;
            }
        }
        if (known.stream().noneMatch(key::equalsIgnoreCase)) {
            throw new BadDeclaration(key, "the property '" + key + "' is unknown; there are " + Words.list(known));
        }
        return key;
    }

    private static BadDeclaration missingValues(String column, SqlType type) {
        String example =
                switch (type.kind()) {
                    case TINYINT, SMALLINT, INT, BIGINT -> "1..12";
                    case DATE, TIMESTAMP, TIMESTAMP_NTZ -> "2023-01-01..2025-12-31";
                    case STRING, CHAR, VARCHAR -> "eu, us, apac";
                    default -> Values.example(type);
                };
        return new BadDeclaration(
                "PARTITIONED",
                "the partition column " + column + " has no values: add '" + PARTITIONS + column + "' = '" + example
                        + "', for example");
    }

    static boolean startsWith(String key, String prefix) {
        return key.regionMatches(true, 0, prefix, 0, prefix.length());
    }
}
