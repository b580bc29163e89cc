package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.files.SerdeFormat;
import dev.planunit.internal.sql.PortableDdl;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.FormatClasses;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;
import scala.math.BigInt;

/** Finds the format in which Spark would really read a table, behind the ways in which Hive's DDL states it. */
public final class HiveFormats {
    public static final String SPARK_PROVIDER = "spark.sql.sources.provider";

    private static final Pattern STORED_AS =
            Pattern.compile("(?i)textfile|sequencefile|rcfile|jsonfile|avro|orc|parquet(file)?");

    /** These decide for themselves which files make up a table. */
    private static final Pattern FOREIGN_INPUT = Pattern.compile("(?i).*(symlink|hoodie|hudi).*");

    private HiveFormats() {}

    public static TableFormat ofStatement(
            boolean isHive, Optional<String> using, Optional<SerdeInfo> serde, TableDefinition table, SQLConf conf) {
        if (using.isEmpty() && table.properties.entrySet().stream().anyMatch(HiveFormats::marksIceberg)) {
            return TableFormat.ICEBERG;
        } else if (!isHive) {
            return TableFormat.declarable(using.orElseGet(conf::defaultDataSourceName));
        }
        Optional<String> storedAs = serde.flatMap(info -> Scala.optional(info.storedAs(), String.class))
                .or(() -> Optional.ofNullable(table.options.get("fileFormat")));
        String input = serde.flatMap(info -> Scala.optional(info.formatClasses(), FormatClasses.class))
                .map(FormatClasses::input)
                .orElse("");
        if (FOREIGN_INPUT.matcher(input).matches()
                || storedAs.filter(STORED_AS.asMatchPredicate().negate()).isPresent()) {
            throw new BadDeclaration("STORED", "a table stored as " + storedAs.orElse(input) + " cannot be declared");
        }
        String storage = serde.flatMap(info -> Scala.optional(info.serde(), String.class))
                .or(() -> storedAs)
                .orElseGet(() -> input.isEmpty() ? conf.getConfString("hive.default.fileformat", "textfile") : input);
        return ofHiveTable(storage, table.properties, conf);
    }

    public static TableFormat ofTable(CatalogTable table, SQLConf conf) {
        if (!isHive(table)) {
            return TableFormat.declarable(SerdeFormat.nameOf(table.provider().get()));
        }
        Map<String, String> properties = Scala.map(table.properties(), String.class, String.class);
        String serde = Scala.optional(table.storage().serde(), String.class).orElse("text");
        return properties.entrySet().stream().anyMatch(HiveFormats::marksIceberg)
                ? TableFormat.ICEBERG
                : ofHiveTable(serde, properties, conf);
    }

    /**
     * Spark takes a SerDe table without statistics to be endless, but would measure the files that stand in for it. With
     * partitions it treats both alike.
     */
    static Optional<CatalogStatistics> assumedStatistics(Layout layout, SQLConf conf) {
        if (layout.format() != TableFormat.HIVE || layout.listsPartitions() || conf.fallBackToHdfsForStatsEnabled()) {
            return Optional.empty();
        }
        return Optional.of(
                new CatalogStatistics(BigInt.apply(conf.defaultSizeInBytes()), Option.empty(), Scala.map(Map.of())));
    }

    private static boolean marksIceberg(Map.Entry<String, String> property) {
        return property.getKey().replace(PortableDdl.RESERVED, "").equalsIgnoreCase("table_type")
                && TableFormat.of(property.getValue()) == TableFormat.ICEBERG;
    }

    public static boolean isHive(CatalogTable table) {
        return table.provider().isEmpty() || table.provider().get().equalsIgnoreCase("hive");
    }

    /** Spark reads Hive's Parquet and ORC tables with its own readers, and all others through their SerDe. */
    private static TableFormat ofHiveTable(String storage, Map<String, String> properties, SQLConf conf) {
        String provider = properties.get(SPARK_PROVIDER);
        if (provider != null) {
            return TableFormat.declarable(provider);
        }
        for (String format : new String[] {"Parquet", "Orc"}) {
            String name = format.toLowerCase(Locale.ROOT);
            if (storage.toLowerCase(Locale.ROOT).contains(name)
                    && Boolean.parseBoolean(conf.getConfString("spark.sql.hive.convertMetastore" + format, "true"))) {
                return TableFormat.of(name);
            }
        }
        return TableFormat.HIVE;
    }
}
