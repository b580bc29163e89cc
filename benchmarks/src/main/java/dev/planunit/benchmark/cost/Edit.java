package dev.planunit.benchmark.cost;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** A statement before and after a change. The files write each changed place as {@code {{old => new}}}. */
record Edit(Schema schema, Part part, String name, String text) {
    private static final Pattern EDIT = Pattern.compile("(?s)-- (\\S+)\n(.*?);\n");
    private static final Pattern CHANGE = Pattern.compile("\\{\\{(.*?)=>(.*?)}}");

    static List<Edit> of(Schema schema) throws IOException {
        List<Edit> edits = new ArrayList<>();
        for (Part part : schema.parts) {
            EDIT.matcher(Files.readString(StoredEdits.FOLDER.resolve(schema.id() + "-" + part.id() + ".sql")))
                    .results()
                    .forEach(edit -> edits.add(new Edit(schema, part, edit.group(1), edit.group(2))));
        }
        return edits;
    }

    /** Gives a session the function and the folder for results that the edits use. */
    static void prepare(SparkSession spark, Schema schema) {
        spark.conf().set("output", schema.folder().resolve("output").toString());
        UDF1<String, String> normalize = text -> text.toLowerCase(Locale.ROOT).replaceAll("[?(].*", "");
        spark.udf().register("normalize", normalize, DataTypes.StringType);
    }

    String id() {
        return schema.id() + "-" + name;
    }

    String before() {
        return side(1);
    }

    String after() {
        return side(2);
    }

    File measurement() throws IOException {
        return Runs.file(part, id());
    }

    private String side(int group) {
        return CHANGE.matcher(text)
                .replaceAll(
                        change -> Matcher.quoteReplacement(change.group(group).strip()));
    }
}
