package dev.planunit.testing;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Plan;
import dev.planunit.table.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** The edits that the cost benchmark has measured. The README of {@link #FOLDER} describes the files. */
public final class MeasuredEdits {
    public static final Path FOLDER = Path.of("src/test/resources/measured");
    private static final Pattern EDIT = Pattern.compile("(?s)-- (\\S+)\n(.*?);\n");
    private static final Pattern CHANGE = Pattern.compile("\\{\\{(.*?)=>(.*?)}}");

    /** Anything that takes more than a listing of the folders. The size is each table's first property. */
    private static final Pattern BEYOND_SIZES =
            Pattern.compile(",\\s*'planunit\\.(?!files'|partitions\\.|weights\\.)[^']*' = '(?:[^'\\\\]|\\\\.)*+'");

    private MeasuredEdits() {}

    /** The schemas with skewed data, which ran with AQE on and are declared at their real size. */
    public static final List<String> SKEWED = List.of("rides", "clinic");

    /** An edit, with the CPU time after it divided by that before. */
    public record Edit(String id, double measured, Plan before, Plan after) {}

    /** Plans the edits of a schema, on declarations with "statistics" or with "sizes" alone. */
    public static List<Edit> of(String schema, String knowledge) {
        SparkSession spark = declare(schema, knowledge);
        Map<String, String> ratios = properties("ratios");
        String texts = Stream.of(schema + "-development.sql", schema + "-held-out.sql")
                .filter(file -> Files.exists(FOLDER.resolve(file)))
                .map(MeasuredEdits::read)
                .collect(Collectors.joining());
        List<Edit> edits = new ArrayList<>();
        for (MatchResult edit : EDIT.matcher(texts).results().toList()) {
            String id = schema + "-" + edit.group(1);
            Plan before = Plans.ofSql(spark, side(edit.group(2), 1));
            Plan after = Plans.ofSql(spark, side(edit.group(2), 2));
            edits.add(new Edit(id, Double.parseDouble(ratios.get(id)), before, after));
        }
        return edits;
    }

    public static SparkSession declare(String schema, String knowledge) {
        SparkSession spark = PlanSessions.create(properties(SKEWED.contains(schema) ? "skewed-settings" : "settings"));
        String location = "s3a://" + schema + "-" + knowledge;
        String ddl = read(schema + "-declarations.sql").replace("s3a://" + schema, location);
        Tables.of(spark)
                .loadSql(knowledge.equals("sizes") ? BEYOND_SIZES.matcher(ddl).replaceAll("") : ddl);
        spark.sql("USE " + schema);
        spark.conf().set("tables", location);
        spark.conf().set("output", "s3a://results/edit");
        spark.udf().register("normalize", (UDF1<String, String>) text -> text, DataTypes.StringType);
        return spark;
    }

    /** The bytes that the shuffles of an edit on a skewed schema wrote, before and after it. */
    public static List<Double> shuffled(Edit edit) {
        return Stream.of(properties("shuffles").get(edit.id()).split(","))
                .map(Double::valueOf)
                .toList();
    }

    private static String side(String edit, int group) {
        return CHANGE.matcher(edit)
                .replaceAll(
                        change -> Matcher.quoteReplacement(change.group(group).strip()));
    }

    private static Map<String, String> properties(String name) {
        return read(name + ".properties")
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));
    }

    private static String read(String file) {
        return TextFiles.read(FOLDER.resolve(file));
    }
}
