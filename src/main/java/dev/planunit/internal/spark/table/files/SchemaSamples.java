package dev.planunit.internal.spark.table.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.hooks.Call;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.OrcFile;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.spark.sql.catalyst.csv.CSVExprUtils;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.execution.datasources.orc.OrcUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The few bytes from which Spark infers the schema when a job reads a declared location without giving one. */
final class SchemaSamples {
    private SchemaSamples() {}

    /** A file system is not told why it is called, so the call stack is the only sign. */
    static boolean isInferringSchema(TableFormat format) {
        return (format.takesCodecSuffix() ? Call.TEXT_INFERENCE : Call.FOOTER_INFERENCE).isRunning();
    }

    /** The header of an Avro file, if Spark is asking for that. */
    static Optional<byte[]> avroHeader(Layout layout) throws IOException {
        return (layout.format() == TableFormat.AVRO || layout.format() == TableFormat.HIVE)
                        && Call.AVRO_INFERENCE.isRunning()
                ? Optional.of(AvroSchemas.header(schema(layout)))
                : Optional.empty();
    }

    /** A Parquet or ORC file without rows. Readers start from its end, so it may be padded in front. */
    static byte[] footer(Layout layout) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (layout.format() == TableFormat.PARQUET) {
            Parquet.write(schema(layout), bytes);
        } else {
            Orc.write(schema(layout), bytes);
        }
        return bytes.toByteArray();
    }

    /** One row of JSON or CSV. Spark copies the options of the read into the configuration. */
    static byte[] text(Layout layout, Configuration options) {
        StructType schema = schema(layout);
        if (layout.format() == TableFormat.JSON) {
            return (example(schema) + "\n").getBytes(UTF_8);
        }
        String separator = CSVExprUtils.toDelimiterStr(options.get("sep", options.get("delimiter", ",")));
        String header = Arrays.stream(schema.fieldNames())
                .map(name -> name.contains(separator) ? '"' + name + '"' : name)
                .collect(joining(separator, "", "\n"));
        String row = Arrays.stream(schema.fields())
                .map(field -> example(field.dataType()).getAsString())
                .collect(joining(separator, "", "\n"));
        return ((options.getBoolean("header", false) ? header : "") + row).getBytes(UTF_8);
    }

    private static StructType schema(Layout layout) {
        return (StructType) CharVarcharUtils.replaceCharVarcharWithString(DataType.fromJson(layout.dataSchema()));
    }

    private static JsonElement example(DataType type) {
        if (type instanceof StructType struct) {
            JsonObject object = new JsonObject();
            for (StructField field : struct.fields()) {
                object.add(field.name(), example(field.dataType()));
            }
            return object;
        } else if (type instanceof ArrayType array) {
            JsonArray elements = new JsonArray();
            elements.add(example(array.elementType()));
            return elements;
        }
        SqlType simple = SqlType.of(type.typeName());
        boolean isQuoted = simple.isTime() || !simple.hasBounds();
        return isQuoted ? new JsonPrimitive(Values.example(simple)) : JsonParser.parseString(Values.example(simple));
    }

    // Classes of their own, so that each format's library is loaded only when it is needed.
    private static final class Parquet {
        static void write(StructType schema, ByteArrayOutputStream out) throws IOException {
            // Spark prefers its own schema in the metadata to Parquet's, which only has to be well-formed.
            SchemaElement column =
                    new SchemaElement("c").setType(Type.INT32).setRepetition_type(FieldRepetitionType.OPTIONAL);
            FileMetaData footer =
                    new FileMetaData(1, List.of(new SchemaElement("m").setNum_children(1), column), 0, List.of());
            footer.addToKey_value_metadata(
                    new KeyValue("org.apache.spark.sql.parquet.row.metadata").setValue(schema.json()));
            byte[] magic = "PAR1".getBytes(US_ASCII);
            out.write(magic);
            Util.writeFileMetaData(footer, out);
            int length = out.size() - magic.length;
            out.write(ByteBuffer.allocate(4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(length)
                    .array());
            out.write(magic);
        }
    }

    private static final class Orc {
        static void write(StructType schema, ByteArrayOutputStream out) throws IOException {
            RawLocalFileSystem memory = new RawLocalFileSystem() {
                @Override
                public FSDataOutputStream create(Path path, boolean overwrite, int buffer, short copies, long block) {
                    return new FSDataOutputStream(out, null);
                }
            };
            OrcFile.createWriter(
                            new Path("/schema.orc"),
                            OrcFile.writerOptions(new Configuration(false))
                                    .fileSystem(memory)
                                    .setSchema(OrcUtils.orcTypeDescription(schema)))
                    .close();
        }
    }
}
