package dev.planunit.internal.data.layout;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Volume;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The made-up directories and files of a declared table, worked out on demand.
 *
 * @param suffix the end of each file name
 * @param files at least one for each partition
 * @param buckets 0 if the table has none
 * @param valuesKnown false if each partition column has just a stand-in value
 * @param sizeDeclared false if the size says nothing about production
 * @param dataSchema the columns inside the files as JSON, or empty if nobody can read them by path
 * @param profile what the declaration says about the rows in them
 */
public record Layout(
        TableFormat format,
        String suffix,
        long bytes,
        long files,
        int buckets,
        List<PartitionColumn> partitionColumns,
        boolean valuesKnown,
        boolean sizeDeclared,
        String dataSchema,
        TableProfile profile) {
    public static final int MAX_PARTITIONS = 500_000;
    public static final int MAX_FILES = 10_000_000;

    private static final long USUAL_FILE_BYTES = 128 << 20;

    /** Spark keeps an object for each file it lists, so past this count made-up files grow instead. */
    private static final long MOST_USUAL_FILES = 100_000;

    /**
     * A directory of the table.
     *
     * @param path the position of its value in each partition column down to it
     * @param extraFiles its files beyond the one that each partition has
     */
    public record Directory(List<Integer> path, long bytes, long extraFiles) {
        public int depth() {
            return path.size();
        }

        /** The files in a directory of the last level. Spark ignores empty files, so there are none. */
        public int files() {
            return (int) Math.min(bytes, extraFiles + 1);
        }

        public long fileBytes(int file) {
            return bytes / files() + (file < bytes % files() ? 1 : 0);
        }
    }

    /** How many partitions these columns make; 1 if there are none. */
    public static int partitions(List<PartitionColumn> columns) {
        long count = 1;
        Set<PartitionCalendar> counted = new HashSet<>();
        for (PartitionColumn column : columns) {
            count *= column.calendar()
                    .map(calendar -> counted.add(calendar) ? calendar.size() : 1)
                    .orElse(column.values().size());
            requireWithinLimit(count);
        }
        return (int) count;
    }

    /** Files of up to 128 MB, or one for each bucket of each partition. */
    public static long usualFiles(long bytes, int partitions, int buckets) {
        long each = buckets > 0 ? buckets : Math.max(0, bytes - 1) / partitions / USUAL_FILE_BYTES + 1;
        return partitions * Math.max(1, Math.min(each, MOST_USUAL_FILES / partitions));
    }

    public static void requireWithinLimit(long partitions) {
        if (partitions > MAX_PARTITIONS) {
            throw new BadDeclaration("at least " + Words.count(partitions, "partition") + " are over the limit of "
                    + Words.number(MAX_PARTITIONS) + " for one table. Declare the values that the queries read,"
                    + " with their part of the size");
        }
    }

    public int partitions() {
        return partitions(partitionColumns);
    }

    /** Whether it has partition columns, and knows their values. */
    public boolean listsPartitions() {
        return valuesKnown && !partitionColumns.isEmpty();
    }

    /** All of the table. Spark ignores empty files, so there are none. */
    public Volume volume() {
        return new Volume(valuesKnown ? partitions() : 1, Math.min(bytes, files), bytes);
    }

    /** Returns the partition with these values. It is empty if a job has added it, since the declaration lacks it. */
    public FileSelection.Partition partition(List<String> values) {
        Directory directory = root();
        for (String value : values) {
            int position = partitionColumns.get(directory.depth()).values().positionOf(value);
            if (!hasChild(directory, position)) {
                return new FileSelection.Partition(values, 0, 0);
            }
            directory = child(directory, position);
        }
        return new FileSelection.Partition(values, directory.files(), directory.bytes());
    }

    /** Whether the files are the same, whatever is declared of the rows in them. */
    public boolean hasFilesOf(Layout other) {
        return describeFiles().equals(other.describeFiles());
    }

    private List<Object> describeFiles() {
        // Partition columns have no equality of their own, and their text is equal for equal ones.
        return List.of(
                format,
                suffix,
                bytes,
                files,
                buckets,
                partitionColumns.toString(),
                valuesKnown,
                sizeDeclared,
                dataSchema);
    }

    public Directory root() {
        return new Directory(List.of(), bytes, files - partitions());
    }

    public boolean holdsFiles(Directory directory) {
        return directory.depth() == partitionColumns.size();
    }

    /** The positions of the values that the next partition column has in this directory. */
    public int[] positions(Directory parent) {
        return IntStream.range(0, partitionColumns.get(parent.depth()).values().size())
                .filter(position -> hasChild(parent, position))
                .toArray();
    }

    /** False for the position -1 too. */
    public boolean hasChild(Directory parent, int position) {
        return partitionColumns.get(parent.depth()).occursIn(parent.path, position);
    }

    /** The directory for one value of the next partition column. */
    public Directory child(Directory parent, int position) {
        PartitionColumn column = partitionColumns.get(parent.depth());
        return new Directory(
                append(parent.path, position),
                column.share(parent.path, parent.bytes, position),
                column.share(parent.path, parent.extraFiles, position));
    }

    static List<Integer> append(List<Integer> path, int position) {
        Integer[] longer = path.toArray(new Integer[path.size() + 1]);
        longer[path.size()] = position;
        return List.of(longer);
    }

    /** Spark reads the bucket from the digits after the underscore. */
    public String fileName(int file) {
        return "part-" + file + (buckets > 0 ? "_" + file % buckets : "") + suffix;
    }

    /** The number of the file with this name in the directory, or -1. */
    public int fileNumber(Directory directory, String name) {
        String digits = name.replaceFirst("^part-(\\d{1,8})\\D.*|.*", "$1");
        int file = digits.isEmpty() ? -1 : Integer.parseInt(digits);
        return file >= 0 && file < directory.files() && name.equals(fileName(file)) ? file : -1;
    }
}
