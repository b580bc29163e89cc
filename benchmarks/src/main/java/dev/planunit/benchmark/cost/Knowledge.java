package dev.planunit.benchmark.cost;

import dev.planunit.PlanSessions;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/** How much of the exported declarations the estimator is given. */
enum Knowledge {
    STATISTICS("with statistics"),
    SIZES("with sizes alone");

    /** Anything that takes more than a listing of the folders. The size is each table's first property. */
    private static final Pattern BEYOND_SIZES =
            Pattern.compile(",\\s*'planunit\\.(?!files'|partitions\\.|weights\\.)[^']*' = '(?:[^'\\\\]|\\\\.)*+'");

    final String label;

    Knowledge(String label) {
        this.label = label;
    }

    /** A session with the schema's tables declared. */
    SparkSession declare(Schema schema) throws IOException {
        String ddl = schema.declarationsAt("s3a://" + schema.id() + "-" + label.replace(' ', '-'));
        SparkSession spark = PlanSessions.create(schema.settings());
        Tables.of(spark).loadSql(this == SIZES ? BEYOND_SIZES.matcher(ddl).replaceAll("") : ddl);
        spark.sql("USE " + schema.id());
        return spark;
    }
}
