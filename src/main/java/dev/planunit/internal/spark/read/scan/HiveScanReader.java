package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.model.TableFacts;
import dev.planunit.internal.read.ScanFacts;
import dev.planunit.internal.spark.compat.CatalogView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.ScanView;
import dev.planunit.internal.spark.read.expression.Schemas;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.read.query.TableNamer;
import dev.planunit.internal.spark.table.files.SerdeFormat;
import dev.planunit.internal.text.Secrets;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Table;
import dev.planunit.plan.Volume;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;

/** Reads scans through a Hive SerDe. Hive's Parquet and ORC tables are converted to file scans and never get here. */
public final class HiveScanReader {
    private HiveScanReader() {}

    static Scan read(ScanStep step) {
        CatalogTable meta = ScanView.HIVE_RELATION.of(step.plan()).tableMeta();
        PartitionFilters filters = PartitionFilters.of(step, ScanView.HIVE_FILTERS.of(step.plan()));
        ScanFacts facts = new ScanFacts(describe(step.query(), meta), "a Hive SerDe decides how its files are split");
        facts.readColumns = Fact.of(Schemas.dataLeaves(step.plan().schema(), CatalogView.PARTITION_COLUMNS.of(meta)));
        facts.partitionFilters = Fact.of(filters.fixed());
        facts.dynamicPruning = Fact.of(filters.dynamicKeys());
        facts.pushedFilters = Fact.of(List.of());
        facts.selected = volume(step.query(), meta, filters.evaluable());
        facts.vectorized = facts.bucketed = Fact.of(false);
        facts.takesNoAggregateOrLimit();
        return facts.toNode(step.operator());
    }

    /** Describes any table of the session catalog. */
    public static Table describe(Query query, CatalogTable meta) {
        return new TableFacts(
                query.tables().complete(query.tables().namer().ofCatalogTable(meta)),
                Scala.optional(meta.provider(), String.class)
                        .map(SerdeFormat::nameOf)
                        .orElse("hive")
                        .toLowerCase(Locale.ROOT),
                Fact.of(Schemas.leaves(meta.schema())),
                Fact.of(List.copyOf(CatalogView.PARTITION_COLUMNS.of(meta))),
                TableNamer.buckets(meta.bucketSpec()),
                volume(query, meta, List.of()),
                false,
                List.of(),
                Schemas.types(meta.schema()));
    }

    private static Fact<Volume> volume(Query query, CatalogTable meta, List<Object> filters) {
        return query.lazily(() -> {
            var catalog = query.session().sessionState().catalog();
            List<URI> folders = meta.partitionSchema().isEmpty()
                    ? List.of(meta.location())
                    : CatalogView.PARTITIONS_BY_FILTER.of(catalog, meta.identifier(), Scala.seq(filters)).stream()
                            .map(CatalogTablePartition::location)
                            .toList();
            var hadoop = query.session().sessionState().newHadoopConf();
            long files = 0;
            long bytes = 0;
            for (URI folder : folders) {
                Path path = new Path(folder);
                try {
                    for (FileStatus file : path.getFileSystem(hadoop)
                            .listStatus(path, found -> !found.getName().matches("[._].*"))) {
                        files++;
                        bytes += file.getLen();
                    }
                } catch (IOException e) {
                    return Fact.unknown(
                            "its files cannot be listed: " + Secrets.redact(String.valueOf(e.getMessage())));
                }
            }
            return Fact.of(new Volume(folders.size(), files, bytes));
        });
    }
}
