package dev.planunit.internal.production.tables;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.ValueList;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.expression.MaskedTableName;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The statement that declares a table as logs show it, under comments on what they cannot tell. */
public final class LoggedDeclaration {
    private static final Pattern BUCKETS = Pattern.compile("out of (\\d{1,6})");
    /** If it takes more unread columns than this to explain a broadcast, a hint asked for it. */
    private static final int MOST_UNREAD = 200;

    private final SeenTable seen;
    private final SeenPartitions partitions;
    private final Map<String, SeenType> columns = new LinkedHashMap<>();
    private final Map<String, Object> properties = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    private LoggedDeclaration(SeenTable seen) {
        this.seen = seen;
        partitions = new SeenPartitions(seen);
    }

    /** The text of a file of declarations. */
    public static String of(List<SeenTable> tables, List<String> remarks) {
        Set<String> names = tables.stream().map(SeenTable::name).collect(Collectors.toCollection(HashSet::new));
        StringBuilder file = new StringBuilder(
                "-- Tables as event logs show them. A log has only the columns that were read: add any that your code names.\n");
        remarks.forEach(remark -> file.append(DdlWriter.comment(remark)));
        tables.forEach(table -> file.append('\n').append(new LoggedDeclaration(table).statement(names)));
        return Secrets.redactOutput(file.toString());
    }

    private String statement(Set<String> takenNames) {
        String format = seen.scans.values().stream()
                .map(scan -> scan.scan().table())
                .findFirst()
                .orElse(seen.table)
                .format();
        TableFormat known = TableFormat.of(format);
        if (!known.hasOwnMetadata() && (!known.isPlainFiles() || known == TableFormat.HIVE)) {
            return DdlWriter.comment(
                    seen.name() + " is left out: a log does not show the size of a " + format + " source.");
        } else if (seen.location.endsWith("...") || seen.table.identity().key().isEmpty()) {
            return DdlWriter.comment(seen.name() + " is left out: the log does not have its whole name.");
        } else if (!seen.scans.isEmpty() && seen.leastBytes() == 0) {
            return DdlWriter.comment(seen.name() + " is left out: the log shows no bytes that a scan read of it.");
        }
        addColumns();
        addSize();
        noteMaskedValues();
        explainJoins(known);
        List<String> partitionColumns =
                declaredPartitions().stream().map(column -> column.column).toList();
        List<String> clauses = List.of(DdlWriter.columns("PARTITIONED BY", partitionColumns), buckets());
        Optional<String> location = Optional.of(seen.location).filter(place -> !place.isEmpty());
        String statement = DdlWriter.createTable(name(takenNames), columns, known, clauses, location, properties);
        return notes.stream().map(DdlWriter::comment).collect(Collectors.joining())
                + (seen.created
                        ? DdlWriter.comment(
                                "The job creates this table, so only a test of a later step needs it:\n" + statement)
                        : statement);
    }

    private void addColumns() {
        SeenType read = new SeenType();
        seen.scans.values().stream()
                .sorted(Comparator.comparingInt(
                        scan -> -scan.scan().expressions().size()))
                .forEach(scan -> read.add(scan.part("ReadSchema"), 0));
        Set<String> names = new LinkedHashSet<>(seen.writtenColumns);
        names.addAll(read.parts.keySet());
        Map<String, String> hints = new HashMap<>(seen.typeHints);
        for (SeenScan scan : seen.scans.values()) {
            if (scan.part("ReadSchema").isEmpty()) {
                scan.scan()
                        .expressions()
                        .forEach(column ->
                                hints.merge(column.name(), column.type(), (one, other) -> one.isEmpty() ? other : one));
                scan.scan().expressions().stream()
                        .map(Expression::name)
                        .filter(name -> !name.startsWith("_"))
                        .forEach(names::add);
            }
        }
        names.removeIf(name -> Sources.isInternalColumn(name)
                || name.equals("_metadata")
                || seen.partitionColumns().contains(name));
        names.forEach(name ->
                columns.put(name, read.parts.getOrDefault(name, SeenType.of(hints.getOrDefault(name, "")))));
        if (columns.isEmpty()) {
            columns.put("unread", SeenType.of("string"));
        }
        partitions.columns.forEach(column ->
                columns.put(column.column, SeenType.of(column.type.kind().name().toLowerCase(Locale.ROOT))));
        List<String> guessed = columns.keySet().stream()
                .filter(name -> !read.parts.containsKey(name) && !name.equals("unread"))
                .toList();
        if (!guessed.isEmpty()) {
            notes.add("Guessed: the type of " + Words.list(guessed) + ".");
        }
    }

    private void addSize() {
        properties.put(Sizing.SIZE, partitions.bytes());
        if (seen.scans.isEmpty()) {
            notes.add("The job only writes to " + seen.name() + ", so its size is unknown.");
            return;
        }
        notes.add(
                0,
                seen.name()
                        + (seen.wasSeenWhole()
                                ? " holds " + Sizes.format(partitions.bytes()) + "."
                                : " holds at least " + Sizes.format(seen.leastBytes()) + ": no scan saw all of it."));
        long files = seen.most(SeenScan::tableFiles);
        if (files >= partitions.count() && files <= Math.min(Layout.MAX_FILES, partitions.bytes())) {
            properties.put(Sizing.FILES, files);
        }
        if (seen.most(SeenScan::tableRows) > 0) {
            properties.put(Sizing.ROWS, seen.most(SeenScan::tableRows));
        }
        for (SeenValues column : declaredPartitions()) {
            properties.put(Sizing.PARTITIONS + column.column, ValueList.format(column.sorted(), column.type));
            if (!partitions.weights().isEmpty()) {
                properties.put(
                        Sizing.WEIGHTS + column.column,
                        partitions.weights().toString().replaceAll("[\\[\\]]", ""));
            }
            notes.add("Guessed: the values of " + column.column
                    + ", so that the logged filters select as much as they did.");
        }
    }

    /** The job's filter on a masked value would select none of any made-up ones, so such a column is declared as a plain one. */
    private List<SeenValues> declaredPartitions() {
        return partitions.columns.stream().filter(column -> !column.masked).toList();
    }

    private void noteMaskedValues() {
        partitions.columns.stream()
                .filter(column -> column.masked)
                .forEach(column -> notes.add("Masked: the values of " + column.column
                        + ". Only --show-constants declares it as a partition column."));
        if (seen.location.contains(MaskedTableName.MASKED)) {
            notes.add("Masked: a folder of the location. Put in its name, or use --show-constants.");
        }
    }

    /** Spark estimates a join's side from the share of the table's columns that it needs, or from the catalog. */
    private void explainJoins(TableFormat format) {
        double width = SeenType.rowWidth(columns.values().stream());
        boolean isPartitioned = !declaredPartitions().isEmpty();
        double excess = 1;
        boolean shuffledThoughSmall = false;
        for (SeenJoin join : seen.joins) {
            boolean prunesEstimate = format.hasOwnMetadata() || (seen.location.isEmpty() && isPartitioned);
            double ratio = (prunesEstimate ? join.bytes() : partitions.bytes())
                    * join.shareOf(columns)
                    / Math.max(1, join.threshold());
            if (join.threshold() > 0
                    && join.broadcast()
                    && (ratio - 1) * width
                            <= MOST_UNREAD * SeenType.of("string").width()) {
                excess = Math.max(excess, ratio);
            }
            shuffledThoughSmall |= join.threshold() > 0 && join.shuffled() && join.mayBuild() && ratio <= 1;
        }
        boolean inCatalog = seen.location.isEmpty() && !format.hasOwnMetadata();
        if (excess > 1 && inCatalog && !isPartitioned) {
            properties.put(Sizing.CATALOG_SIZE, (long) (partitions.bytes() / excess) - 1);
            notes.add(
                    "Guessed: the catalog's size. Spark broadcast the table, for a hint or since it has columns that were not read.");
        } else if (excess > 1) {
            int unread = (int) ((excess - 1) * width / SeenType.of("string").width()) + 1;
            columns.put(
                    "unread",
                    SeenType.of(IntStream.rangeClosed(1, unread)
                            .mapToObj(i -> "c" + i + ":string")
                            .collect(Collectors.joining(",", "struct<", ">"))));
            notes.add(
                    "Guessed: the column unread. Spark broadcast the table, for a hint or since it has columns that were not read.");
        } else if (shuffledThoughSmall && inCatalog && isPartitioned) {
            properties.put(Sizing.CATALOG_SIZE, Sizing.UNKNOWN);
            notes.add("Guessed: that the catalog has no size, since Spark did not broadcast the table.");
        }
    }

    private String buckets() {
        for (SeenScan scan : seen.scans.values()) {
            Matcher count = BUCKETS.matcher(scan.part("SelectedBucketsCount"));
            if (count.find() && !scan.bucketColumns().isEmpty()) {
                notes.add("Guessed: the bucket columns, from the keys that needed no shuffle.");
                return DdlWriter.buckets(scan.bucketColumns(), List.of(), Integer.parseInt(count.group(1)));
            }
        }
        return "";
    }

    private List<String> name(Set<String> taken) {
        List<String> parts = seen.table.identity().identifier();
        if (!parts.isEmpty()) {
            return parts.stream().dropWhile("spark_catalog"::equals).toList();
        }
        String label = seen.table.name();
        String stem = label.substring(label.lastIndexOf('/') + 1)
                .replaceAll("\\W+", "_")
                .replaceFirst("^(?=\\d|$)", "t")
                .toLowerCase(Locale.ROOT);
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + "_" + number;
        }
        return List.of(name);
    }
}
