package dev.planunit.internal.spark.table.export;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.ColumnStats;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.Statistic;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.TableStats;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.compat.SessionView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.session.ActiveSession;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.types.StructField;

/**
 * Completes a table's figures from some of its splits. Spark's own scan reads them, so deleted rows, renamed columns and
 * SerDes need no code here. A split is read to its end, since its first rows are often sorted.
 */
public final class TableSample {
    private static final int MOST_SPLITS = 64;
    private static final long SPLIT_BYTES = 128 << 20;
    private static final int SAMPLED_ROWS = 100_000;

    /** This limits what the driver holds at a time. */
    private static final int COLUMNS_PER_JOB = 50;

    /** With these, the splits depend neither on the cluster's size nor on the session's settings. */
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.files.maxPartitionBytes", Long.toString(SPLIT_BYTES),
            "spark.sql.files.openCostInBytes", "1m",
            "spark.sql.files.minPartitionNum", "16",
            "spark.sql.files.maxPartitionNum", Integer.toString(Integer.MAX_VALUE),
            "spark.sql.sources.bucketing.enabled", "false",
            "spark.sql.sources.v2.bucketing.enabled", "false");

    private final SparkSession spark;
    private final List<String> name;
    private final ExportedTable table;
    private final Map<String, ColumnStats> columns = new LinkedHashMap<>();
    private Optional<Long> rows;

    private TableSample(SparkSession spark, List<String> name, ExportedTable table) {
        this.spark = spark;
        this.name = name;
        this.table = table;
        rows = table.figures.rows();
    }

    /** Reads the table that the session knows by this name. */
    public static void addTo(ExportedTable table, SparkSession spark, List<String> name) {
        SparkSession copy = copyOf(spark);
        TableSample sample = new TableSample(copy, name, table);
        StructField[] fields = table.schema.fields();
        try (ActiveSession unused = new ActiveSession(copy, false)) {
            for (int first = 0; first < fields.length; first += COLUMNS_PER_JOB) {
                sample.read(Arrays.copyOfRange(fields, first, Math.min(fields.length, first + COLUMNS_PER_JOB)));
            }
        } catch (Exception e) {
            throw new BadDeclaration("withSample() could not read its rows: " + cause(ExceptionUtils.getRootCause(e)));
        }

        TableStats sampled = new TableStats(sample.rows, sample.columns);
        table.figures = table.figures.orElse(table.isPlannedByStatistics ? unseenBySpark(sampled) : sampled);
    }

    /** The message of a parser may quote a row, so only that of a file system is passed on. */
    private static String cause(Throwable root) {
        String type = root.getClass().getName();
        if (!type.matches("(dev\\.planunit|java\\.n?io|org\\.apache\\.hadoop\\.(fs|security))\\..*")) {
            return type + ", whose message is in Spark's log";
        }
        return Secrets.redact(
                ExceptionUtils.getMessage(root).lines().findFirst().orElse(""));
    }

    private static SparkSession copyOf(SparkSession spark) {
        SparkSession copy = SessionView.CLONE.of(spark);
        SETTINGS.forEach(copy.conf()::set);
        Object from = SessionView.CATALOG_MANAGER.of(spark.sessionState());
        Object to = SessionView.CATALOG_MANAGER.of(copy.sessionState());
        for (var current : List.of(SessionView.CURRENT_CATALOG, SessionView.CURRENT_NAMESPACE)) {
            current.set(to, current.of(from).orElseThrow());
        }
        return copy;
    }

    /** The cost-based optimizer would plan differently with figures that production's catalog lacks. */
    private static TableStats unseenBySpark(TableStats sampled) {
        return new TableStats(Optional.empty(), sampled.columns())
                .map((name, column) -> column.without(Statistic.DISTINCT_COUNT)
                        .without(Statistic.NULL_COUNT)
                        .without(Statistic.AVERAGE_LENGTH));
    }

    /** Whether the distinct values of such a column are counted. */
    static boolean isCounted(SqlType type) {
        return type.isDeclarable() || type.is(SqlType.Kind.BINARY);
    }

    private void read(StructField[] fields) {
        QueryExecution query = query(fields);
        JavaRDD<InternalRow> all = query.toRdd().toJavaRDD();
        int[] picked = pick(inFixedOrder(query, all.getNumPartitions()));
        List<SplitColumn[]> splits = summarize(all, picked, fields);
        long rowsRead = splits.stream().mapToLong(split -> split[0].rows).sum();
        if (rowsRead == 0) {
            return;
        }
        double shareOfSplits = (double) picked.length / all.getNumPartitions();
        long allRows = rows.orElse(Math.round(rowsRead / shareOfSplits));
        rows = Optional.of(allRows);
        double shareRead = shareOfSplits == 1 || allRows <= rowsRead ? shareOfSplits : (double) rowsRead / allRows;
        for (int i = 0; i < fields.length; i++) {
            int position = i;
            String column = fields[i].name();
            List<SplitColumn> parts =
                    splits.stream().map(split -> split[position]).toList();
            ColumnStats found = new SampledColumn(fields[i], parts, shareRead, TableColumns.timeZone(spark))
                    .complete(table.figures.of(column), allRows);
            if (!table.isInFolderNames(column)) {
                columns.put(column, found);
            }
        }
    }

    private QueryExecution query(StructField[] fields) {
        Stream<String> values = Stream.of(fields).map(field -> DdlWriter.quote(field.name()));
        Stream<String> hashes = Stream.of(fields)
                .map(field -> isCounted(SqlType.of(field.dataType().typeName()))
                        ? "xxhash64(" + DdlWriter.quote(field.name()) + ")"
                        : "0L");
        DataFrameReader reader = spark.read();
        if (table.format == TableFormat.ICEBERG) {
            // Iceberg lists files in an order that varies, so each gets a task of its own.
            reader.option("split-size", SPLIT_BYTES).option("file-open-cost", SPLIT_BYTES);
        }
        return reader.table(DdlWriter.name(name))
                .selectExpr(Stream.concat(values, hashes).toArray(String[]::new))
                .queryExecution();
    }

    /** Returns the numbers of the scan's tasks. */
    private static List<Integer> inFixedOrder(QueryExecution query, int count) {
        List<Integer> tasks = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        IcebergView.PLANNED_SCAN
                .find(TreeView.LEAVES.of(query.optimizedPlan()).get(0))
                .flatMap(IcebergView.TASK_GROUPS::find)
                .map(groups ->
                        ((List<?>) groups).stream().map(TableSample::firstFile).toList())
                .filter(files -> files.size() == count)
                .ifPresent(files -> tasks.sort(Comparator.comparing(files::get)));
        return tasks;
    }

    private static String firstFile(Object taskGroup) {
        Object task = ((Collection<?>) IcebergView.GROUPED_TASKS.of(taskGroup))
                .iterator()
                .next();
        return IcebergTableView.PATH.of(IcebergView.FILE.of(task)).toString();
    }

    /** Picks one from each stretch. Even steps could land on the same region or weekday every time. */
    private static int[] pick(List<Integer> tasks) {
        int count = Math.min(MOST_SPLITS, tasks.size());
        SplittableRandom random = new SplittableRandom(0);
        return IntStream.range(0, count)
                .map(i -> tasks.get(random.nextInt(i * tasks.size() / count, (i + 1) * tasks.size() / count)))
                .toArray();
    }

    private static List<SplitColumn[]> summarize(JavaRDD<InternalRow> all, int[] picked, StructField[] fields) {
        int sampleSize = SAMPLED_ROWS / Math.max(1, picked.length);
        List<Integer> order = IntStream.of(picked).boxed().collect(Collectors.toCollection(ArrayList::new));
        JavaRDD<SplitColumn[]> summaries = all.mapPartitionsWithIndex(
                (task, rows) -> Collections.singleton(SplitColumn.read(rows, fields, sampleSize, order.indexOf(task)))
                        .iterator(),
                true);
        return Stream.of(summaries.collectPartitions(picked))
                .flatMap(List::stream)
                .toList();
    }
}
