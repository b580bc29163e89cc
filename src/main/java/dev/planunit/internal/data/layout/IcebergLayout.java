package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.TableProfile;
import java.lang.ref.SoftReference;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The made-up files of a declared Iceberg table, whose partitions derive from the values of its columns. */
public final class IcebergLayout {
    /** Iceberg reads an entry for each file that a query might need, in each test. */
    public static final int MAX_FILES = 200_000;

    private static final int MOST_USUAL_FILES = 5_000;
    private static final long USUAL_FILE_BYTES = 512 << 20;

    private final List<TransformedColumn> sources;
    private final List<PartitionTransform> transforms = new ArrayList<>();
    private final Layout layout;
    private final TableStats figures;
    private final MadeUpFiles madeUp;
    private final Map<String, Long> slicesInPartition = new HashMap<>();
    private final Map<String, Long> slices = new HashMap<>();
    private SoftReference<List<MadeUpFile>> files = new SoftReference<>(null);

    /**
     * What the statement says of the table, apart from its properties.
     *
     * @param sources the transforms that keep the order of values
     * @param sortedBy the column whose range the files of each partition divide
     */
    public record Shape(
            List<Sizing.Column> columns,
            List<TransformedColumn> sources,
            List<PartitionTransform> buckets,
            Optional<String> sortedBy,
            TableFormat files) {}

    /** Makes the profile, which needs Spark's types. */
    public interface Profiler {
        TableProfile of(Sizing sizing, long files, List<PartitionColumn> identityColumns, boolean valuesKnown);
    }

    public IcebergLayout(
            Shape shape,
            Map<String, String> properties,
            Optional<WrittenRows> written,
            LocalDate today,
            boolean partitionValuesKnown,
            boolean sizeDeclared,
            Profiler profiler) {
        sources = shape.sources;
        Map<String, String> completed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Function<Map<String, String>, Sizing> read = all -> new Sizing(
                all,
                written,
                shape.columns,
                sources.stream()
                        .map(source -> new Sizing.Column(source.transform().column(), source.type()))
                        .toList());
        figures = read.apply(properties).stats();
        completed.putAll(properties);
        sources.forEach(source -> addValuesFromBounds(source, completed));
        Sizing sizing = read.apply(completed);

        boolean valuesKnown = sources.isEmpty() || (partitionValuesKnown && !sizing.isEmptyWithoutValues());
        List<PartitionColumn> declared = sizing.partitionColumns(today, valuesKnown);
        List<PartitionColumn> columns = new ArrayList<>();
        List<PartitionColumn> identities = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            transforms.add(sources.get(i).transform());
            columns.add(sources.get(i).partitions(declared.get(i)));
            if (transforms.get(i).isIdentity()) {
                identities.add(declared.get(i));
            }
        }
        // Buckets come last, so that a range of days lies in few manifests.
        for (PartitionTransform bucket : shape.buckets) {
            transforms.add(bucket);
            columns.add(new PartitionColumn(
                    bucket.toString(), PartitionValues.parse("0.." + (bucket.width() - 1), SqlType.INT, today)));
        }
        long count = fileCount(sizing, completed.containsKey(Sizing.FILES), Layout.partitions(columns));
        TableProfile profile = withRanges(profiler.of(sizing, count, identities, valuesKnown), columns, valuesKnown);
        layout = new Layout(
                shape.files,
                shape.files.suffix(""),
                sizing.bytes(),
                count,
                0,
                columns,
                valuesKnown,
                sizeDeclared,
                "",
                profile);
        madeUp = madeUpFiles(shape);
    }

    private void addValuesFromBounds(TransformedColumn source, Map<String, String> properties) {
        String column = source.transform().column();
        figures.of(column)
                .bounds()
                .filter(bounds -> !source.transform().isIdentity())
                .ifPresent(bounds ->
                        properties.computeIfAbsent(Sizing.PARTITIONS + column, key -> source.valuesWithin(bounds)));
    }

    private static long fileCount(Sizing sizing, boolean declared, int partitions) {
        long each = Math.max(0, sizing.bytes() - 1) / partitions / USUAL_FILE_BYTES + 1;
        long count = declared
                ? sizing.files(partitions, 0)
                : partitions * Math.max(1, Math.min(each, MOST_USUAL_FILES / partitions));
        if (count > Math.max(MAX_FILES, partitions)) {
            throw new BadDeclaration(
                    Sizing.FILES,
                    "an Iceberg table may have 200,000 files, or one for each partition: lower '" + Sizing.FILES + "'");
        }
        return count;
    }

    /** A column that is not itself a partition column still has the range of its partitions. */
    private TableProfile withRanges(TableProfile profile, List<PartitionColumn> columns, boolean valuesKnown) {
        List<TableProfile.Column> all = new ArrayList<>();
        for (TableProfile.Column column : profile.columns()) {
            ColumnStats statistics = column.statistics();
            int at = positionOf(column.name());
            if (at >= 0 && valuesKnown && statistics.bounds().isEmpty()) {
                statistics = statistics.withBounds(columns.get(at).values().withoutNull().stream()
                        .filter(value -> column.type().hasBounds())
                        .map(sources.get(at)::bounds)
                        .reduce(Bounds::union));
            }
            all.add(new TableProfile.Column(
                    column.name(),
                    column.type(),
                    column.stored(),
                    column.leaves(),
                    statistics,
                    column.partitionValues()));
        }
        return new TableProfile(
                profile.bytes(), profile.declared(), List.copyOf(all), profile.files(), profile.provenance());
    }

    /** The files divide the range of a partition's source column within each partition, and that of others as a whole. */
    private MadeUpFiles madeUpFiles(Shape shape) {
        Map<String, ColumnStats> others = new HashMap<>(figures.columns());
        for (TransformedColumn source : sources) {
            String column = source.transform().column();
            others.remove(column);
            long usual = shape.sortedBy.equals(Optional.of(column)) ? layout.files() / layout.partitions() : 1;
            if (!source.transform().isIdentity() && !source.type().isText()) {
                slicesInPartition.put(
                        column, figures.of(column).count(Statistic.SLICES).orElse(usual));
            }
        }
        List<String> clustered = shape.sortedBy.stream()
                .filter(column -> positionOf(column) < 0 && layout.bytes() > 0)
                .toList();
        return new MadeUpFiles(layout, new TableStats(figures.rows(), others), shape.columns, clustered);
    }

    /** Its partition columns go with {@link #transforms}. */
    public Layout layout() {
        return layout;
    }

    /** In the order of each file's partition values. */
    public List<PartitionTransform> transforms() {
        return transforms;
    }

    /** The columns by which a filter can rule out some files of a partition and keep others. */
    public List<String> orderedBy() {
        List<String> columns = new ArrayList<>(madeUp.orderedBy());
        slicesInPartition.forEach((column, slices) -> columns.addAll(slices > 1 ? List.of(column) : List.of()));
        return columns;
    }

    public synchronized List<MadeUpFile> files() {
        List<MadeUpFile> all = files.get();
        if (all == null) {
            all = withBoundsOfPartitions(madeUp.list());
            files = new SoftReference<>(all);
        }
        return all;
    }

    /** The position of the transform that orders this column's values, or -1. */
    public int positionOf(String column) {
        for (int i = 0; i < sources.size(); i++) {
            if (sources.get(i).transform().column().equals(column)) {
                return i;
            }
        }
        return -1;
    }

    /** Adds the bounds of the source columns, which follow from a file's partition and its place in that. */
    private List<MadeUpFile> withBoundsOfPartitions(List<MadeUpFile> all) {
        for (int position = 0; position < sources.size(); position++) {
            TransformedColumn source = sources.get(position);
            String column = source.transform().column();
            long count = Math.max(1, slicesInPartition.getOrDefault(column, 1L));
            Map<List<Object>, Bounds> known = new HashMap<>();
            for (MadeUpFile file : all) {
                String partition = file.partitionValues().get(position);
                long slice = file.number() % count;
                if (!partition.equals(PartitionValues.NULL)) {
                    Bounds bounds = known.computeIfAbsent(
                            List.of(partition, slice), key -> boundsOfSlice(source, partition, slice, count));
                    file.bounds().put(column, bounds);
                }
            }
        }
        return all;
    }

    /** Where a partition has fewer values than slices, as a month has days, the slices share them evenly. */
    private static Bounds boundsOfSlice(TransformedColumn source, String partition, long slice, long slices) {
        SlicedColumn cut =
                new SlicedColumn(source.transform().column(), source.type(), source.bounds(partition), slices);
        return cut.slice(slice * cut.slices() / slices);
    }

    /** By each column whose range differs between the files, how many different ranges they have. */
    synchronized Map<String, Long> slices() {
        if (!slices.isEmpty()) {
            return slices;
        }
        for (int position = 0; position < sources.size(); position++) {
            PartitionValues values = layout.partitionColumns().get(position).values();
            slices.put(transforms.get(position).column(), (long)
                    values.withoutNull().size());
        }
        for (String column : orderedBy()) {
            Stream<Bounds> ranges = files().stream()
                    .flatMap(file -> Stream.ofNullable(file.bounds().get(column)));
            slices.put(column, ranges.distinct().count());
        }
        return slices;
    }
}
