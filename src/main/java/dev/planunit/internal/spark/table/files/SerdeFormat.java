package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.data.TableFormat;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;

/**
 * The format of a declared Hive SerDe table. Spark plans it as it does Hive's scan: pruned by partition, split by file,
 * read row by row, with no use of buckets. That takes neither a metastore nor the SerDe's jar. No row is ever read, so
 * of JSON only the support for all types matters.
 */
@SuppressWarnings("serial") // It has no state.
public final class SerdeFormat extends JsonFileFormat {
    /** The format that a catalog's provider stands for. */
    public static String nameOf(String provider) {
        return provider.equals(SerdeFormat.class.getName()) ? TableFormat.HIVE.provider() : provider;
    }

    @Override
    public String shortName() {
        return TableFormat.HIVE.provider();
    }

    @Override
    public String toString() {
        return "Hive";
    }
}
