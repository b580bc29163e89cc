package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.FileSelection;
import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.read.FileReaderFilters;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.expression.Schemas;
import dev.planunit.internal.spark.read.expression.SourceFilterReader;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.read.query.TableNamer;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.DeclaredTables.Declared;
import dev.planunit.internal.spark.table.ReplacedTables;
import dev.planunit.internal.spark.table.delta.MadeUpLog;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.datasources.BucketingUtils;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.v2.FileScan;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;

/** Reads scans of files: Spark's V1 and V2 file sources, and Delta, which plans as V1. */
public final class FileScanReader {

    private FileScanReader() {}

    /** What V1 and V2 both have, under their different names. */
    private record Files(
            TableName name,
            String format,
            FileIndex index,
            StructType dataSchema,
            StructType readSchema,
            Supplier<Map<String, String>> options,
            Optional<Table.Buckets> buckets,
            Predicate<Path> splittable) {}

    static Scan v1(ScanStep step) {
        HadoopFsRelation relation = (HadoopFsRelation) ScanView.RELATION.of(step.plan());
        Files files = new Files(
                step.namer().ofV1(relation, ScanView.TABLE_NAME.of(step.plan())),
                formatName(relation.fileFormat()),
                relation.location(),
                relation.dataSchema(),
                ScanView.READ_SCHEMA.of(step.plan()),
                () -> Scala.map(relation.options(), String.class, String.class),
                TableNamer.buckets(relation.bucketSpec()),
                path -> relation.fileFormat().isSplitable(step.query().session(), relation.options(), path));
        ScanFacts facts = read(step, step.plan(), files);
        facts.bucketed = Fact.of(ScanView.IS_BUCKETED.of(step.plan()));
        return facts.toNode(step.operator());
    }

    static Scan v2(ScanStep step, FileScan scan, TableName name) {
        Files files = new Files(
                name,
                TreeView.nameOf(scan).replace("Scan", "").toLowerCase(Locale.ROOT),
                scan.fileIndex(),
                scan.dataSchema(),
                scan.readDataSchema(),
                () -> ScanView.FILE_OPTIONS.of(scan),
                Optional.empty(),
                scan::isSplitable);
        ScanFacts facts = read(step, scan, files);
        facts.bucketed = Fact.of(false);
        facts.pushedAggregates = Fact.of(
                SourceFilterReader.aggregates(ScanView.FILE_AGGREGATE.find(scan).orElse(List.of())));
        return facts.toNode(step.operator());
    }

    public static String formatName(Object fileFormat) {
        if (Reflect.is(fileFormat, "DeltaParquetFileFormat") || Reflect.is(fileFormat, "DeltaParquetFileFormatBase")) {
            return TableFormat.DELTA.provider();
        }
        return (fileFormat instanceof DataSourceRegister named ? named.shortName() : TreeView.nameOf(fileFormat))
                .toLowerCase(Locale.ROOT);
    }

    private static ScanFacts read(ScanStep step, Object scan, Files files) {
        Query query = step.query();
        PartitionFilters partitionFilters = PartitionFilters.of(step, ScanView.PARTITION_FILTERS.of(scan));
        var dataFilters = ScanView.DATA_FILTERS.of(scan).stream()
                .filter(filter -> TableFormat.of(files.format) != TableFormat.DELTA
                        || Sources.withoutDeletionTest(step.expressions().read(filter))
                                .isPresent())
                .toList();
        CatalogTable entry = query.tables().catalogTable(files.name).orElse(null);
        // A pruned table has a root path for each partition, and its catalog entry says all that is needed.
        boolean inCatalog = entry != null && DeclaredTables.isDeclared(entry);
        if (entry != null && inCatalog) {
            ReplacedTables.requireCurrent(query.session(), entry);
        }
        Optional<Declared> declared = DeclaredTables.find(
                query.session(), entry, inCatalog ? List.of() : ScanView.ROOT_PATHS.of(files.index));
        Table table = inCatalog
                ? query.tables().described(files.name, () -> table(query, files, declared))
                : table(query, files, declared);
        ScanFacts facts = new ScanFacts(table, "Spark does not tell");
        facts.readColumns = Fact.of(Schemas.dataLeaves(files.readSchema, List.of()));
        facts.partitionFilters = Fact.of(partitionFilters.fixed());
        facts.dynamicPruning = Fact.of(partitionFilters.dynamicKeys());
        readPushdown(step, scan, files, dataFilters, declared.isPresent(), facts);
        facts.selected = query.lazily(() -> {
            if (declared.isPresent() && partitionFilters.evaluable().isEmpty() && bucketShare(step, files) == 1) {
                return table.volume();
            } else if (declared.isPresent()
                    && !declared.get().layout().listsPartitions()
                    && !partitionFilters.evaluable().isEmpty()) {
                return Fact.unknown(FileSelection.partitionsUnknown(table.name()));
            }
            return Fact.of(FileListings.volume(
                    files.index, partitionFilters.evaluable(), dataFilters, inKeptBucket(step, files)));
        });
        declared.ifPresent(found -> {
            DeclaredSelections selections =
                    new DeclaredSelections(query, table.name(), found.layout(), files.index, partitionFilters);
            if (found.log().orElse(null) instanceof MadeUpLog log && Reflect.is(files.index, "TahoeFileIndex")) {
                selections.addForDelta(facts, log, FileListings.evaluable(dataFilters));
            } else {
                selections.addForPlainFiles(
                        facts, () -> wholeIndex(query, files), !inCatalog, () -> bucketShare(step, files));
            }
        });
        facts.vectorized = step.vectorized();
        facts.splittable = query.lazily(() -> Fact.of(
                declared.isPresent()
                        ? files.splittable.test(new Path(declared.get().layout().fileName(0)))
                        : isSplittable(files)));
        facts.takesNoAggregateOrLimit();
        return facts;
    }

    private static void readPushdown(
            ScanStep step,
            Object scan,
            Files files,
            List<org.apache.spark.sql.catalyst.expressions.Expression> dataFilters,
            boolean declared,
            ScanFacts facts) {
        Query query = step.query();
        var handed = FilePushdown.handed(query, files.format, dataFilters);
        if (handed.isKnown()) {
            Fact<Boolean> int96 = Fact.lazy(() -> ParquetTimestamps.areInt96(query, files.index, declared));
            // Where Delta says by which filters it skipped files, the others are left to Parquet.
            Optional<List<Expression>> skippedBy = Optional.of(files.index)
                    .filter(index -> Reflect.is(index, "PreparedDeltaFileIndex"))
                    .map(index -> step.expressions()
                            .readAll(DeltaView.SKIPPING_FILTERS.of(DeltaView.PREPARED_SCAN.of(index))));
            new FileReaderFilters(
                            skippedBy.isPresent() ? TableFormat.PARQUET : TableFormat.of(files.format),
                            List.of(files.index.partitionSchema().fieldNames()),
                            column -> Schemas.typeOf(column, files.readSchema),
                            scan instanceof FileScan ? key -> settingOfV2(scan, key) : query::setting,
                            int96)
                    .split(step.expressions().readAll(handed.value()), skippedBy.orElse(List.of()), facts);
        } else {
            facts.pushedFilters = Fact.unknown(handed.whyUnknown());
        }
    }

    /** A V2 reader obeys the session that was active when its table was loaded, which may not be the query's. */
    private static String settingOfV2(Object scan, String key) {
        return ScanView.FILE_SESSION
                .of(scan)
                .sessionState()
                .conf()
                .getConfString(key)
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    private static FileIndex wholeIndex(Query query, Files files) {
        return query.tables()
                .unpruned(files.name)
                .map(HadoopFsRelation::location)
                .orElse(files.index);
    }

    /** Spark leaves out the other buckets' files even where it does not read bucket by bucket. */
    private static Predicate<Path> inKeptBucket(ScanStep step, Files files) {
        var kept = files.buckets.flatMap(any -> ScanView.KEPT_BUCKETS.of(step.plan()));
        return file -> kept.isEmpty()
                || Scala.optional(BucketingUtils.getBucketId(file.getName()), Integer.class)
                        .map(kept.get()::get)
                        .orElse(true);
    }

    private static double bucketShare(ScanStep step, Files files) {
        return files.buckets
                .flatMap(buckets -> ScanView.KEPT_BUCKETS
                        .of(step.plan())
                        .map(kept -> Math.max(1.0, kept.cardinality()) / buckets.count()))
                .orElse(1.0);
    }

    private static Table table(Query query, Files files, Optional<Declared> declared) {
        List<String> partitionColumns = List.of(files.index.partitionSchema().fieldNames());
        Optional<HadoopFsRelation> unpruned = query.tables().unpruned(files.name);
        FileIndex whole = wholeIndex(query, files);
        // Pruning nested columns narrows the relation's schema too.
        StructType schema = unpruned.map(HadoopFsRelation::dataSchema).orElse(files.dataSchema);
        Fact<List<String>> columns = Fact.lazy(() -> {
            Set<String> all = new LinkedHashSet<>(Schemas.leaves(schema));
            all.addAll(partitionColumns);
            return Fact.of(List.copyOf(all));
        });
        TableName name = query.tables().complete(files.name);
        return new TableFacts(
                declared.map(found -> asDeclared(name, found)).orElse(name),
                files.format,
                columns,
                Fact.of(partitionColumns),
                files.buckets,
                declared.filter(found -> found.log().isPresent()
                                || query.tables().catalogTable(files.name).isPresent())
                        .map(found -> Fact.of(found.layout().volume()))
                        .orElseGet(() -> query.lazily(() -> Fact.of(FileListings.volume(whole, List.of(), List.of())))),
                declared.filter(found -> found.layout().sizeDeclared()).isPresent(),
                List.of(),
                Schemas.types(files.index.partitionSchema()));
    }

    /** Gives a read by path the name of the table declared there, and a declared table its stated location. */
    private static TableName asDeclared(TableName name, Declared declared) {
        boolean byPath = name.identifier().isEmpty();
        List<String> locations = new ArrayList<>(byPath ? name.locations() : List.of());
        declared.location().ifPresent(locations::add);
        return new TableIdentity(
                byPath
                        ? declared.name()
                                .map(table -> TableIdentity.of(table).identifier())
                                .orElse(List.of())
                        : name.identifier(),
                locations,
                name.views(),
                name.caseSensitive());
    }

    private static boolean isSplittable(Files files) {
        // A table without files is judged by the name that its first file would have.
        String codec = files.options.get().entrySet().stream()
                .filter(option -> option.getKey().equalsIgnoreCase("compression"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
        Map<String, String> oneFilePerSuffix = new HashMap<>(Map.of("", "part" + TableFormat.suffixOfCodec(codec)));
        for (String file : files.index.inputFiles()) {
            String suffix = file.substring(Math.max(file.lastIndexOf('.'), file.lastIndexOf('/') + 1));
            oneFilePerSuffix.putIfAbsent(suffix.startsWith(".") ? suffix : "", "part" + suffix);
        }
        return oneFilePerSuffix.values().stream().map(Path::new).allMatch(files.splittable);
    }
}
