package dev.planunit.internal.spark.table.files;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.spark.compat.AvroView;
import dev.planunit.internal.spark.compat.Reflect;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;
import scala.Product;

/** Between Avro's schemas and Spark's. */
public final class AvroSchemas {
    public static final String LITERAL = "avro.schema.literal";

    private AvroSchemas() {}

    public static void requireLibrary() {
        if (Utils.getContextOrSparkClassLoader().getResource("org/apache/spark/sql/avro/AvroFileFormat.class")
                == null) {
            throw new BadDeclaration(
                    "avro",
                    "this needs spark-avro. Add org.apache.spark:spark-avro_"
                            + scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", "") + ":"
                            + org.apache.spark.package$.MODULE$.SPARK_VERSION() + " to the test dependencies");
        }
    }

    public static StructType columns(String json) {
        requireLibrary();
        try {
            Schema schema = new Schema.Parser().parse(json);
            if (((Product) AvroView.TO_SQL.of(converters(), schema)).productElement(0) instanceof StructType columns) {
                return columns;
            }
            throw new BadDeclaration(LITERAL, "'" + LITERAL + "' describes no record");
        } catch (AvroRuntimeException e) {
            throw new BadDeclaration(LITERAL, "'" + LITERAL + "' is no Avro schema: " + e.getMessage());
        }
    }

    /** A file without rows. */
    static byte[] header(StructType columns) throws IOException {
        Schema schema = (Schema) AvroView.TO_AVRO.of(converters(), columns, false, "row", "");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, bytes);
        }
        return bytes.toByteArray();
    }

    private static Object converters() {
        return Reflect.scalaObject("org.apache.spark.sql.avro.SchemaConverters");
    }
}
