package dev.planunit.internal.spark.read;

import dev.planunit.plan.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.types.NumericType;
import scala.Option;

/** Decides which data filters reach a file reader. Spark's own list throws on some plans and includes unused filters. */
final class FilePushdown {
    private static final Map<String, String> SWITCHES = Map.of(
            "parquet", "spark.sql.parquet.filterPushdown",
            "delta", "spark.sql.parquet.filterPushdown",
            "orc", "spark.sql.orc.filterPushdown",
            "csv", "spark.sql.csv.filterPushdown.enabled",
            "json", "spark.sql.json.filterPushdown.enabled",
            "avro", "spark.sql.avro.filterPushdown.enabled");
    private static final String NESTED_FORMATS = "spark.sql.optimizer.nestedPredicatePushdown.supportedFileSources";

    private FilePushdown() {}

    static Fact<List<Object>> accepted(Query query, String format, List<Object> dataFilters) {
        String setting = SWITCHES.get(format);
        if (dataFilters.isEmpty() || format.equals("text")) {
            return Fact.of(List.of());
        } else if (setting == null) {
            return Fact.unknown("the " + format + " reader does not tell which filters it takes");
        } else if (!Boolean.parseBoolean(query.setting(setting))) {
            return Fact.of(List.of());
        }
        boolean nested = query.setting(NESTED_FORMATS).contains(format.equals("delta") ? "parquet" : format);
        List<Object> accepted = new ArrayList<>();
        for (Object filter : dataFilters) {
            if (translates((Expression) filter, nested)) {
                accepted.add(filter);
            }
        }
        return Fact.of(accepted);
    }

    private static boolean translates(Expression filter, boolean nested) {
        if (filter instanceof IsNotNull check
                && check.child() instanceof Attribute column
                && nested
                && column.dataType() instanceof NumericType) {
            // Most filters are these checks of join keys, and translating one quotes its name with regular expressions.
            return true;
        }
        // From Spark 4 a scalar subquery's value is pushed once it is known. A bloom filter never is.
        Expression known = Subqueries.occurIn(filter) ? Subqueries.replacedByConstants(filter) : filter;
        Option<?> translated = DataSourceStrategy$.MODULE$.translateFilter(known, nested);
        if (translated.isEmpty()) {
            return false;
        }
        // Readers ignore the filters on collated strings.
        String name = Trees.nameOf(translated.get());
        return !name.startsWith("Collated") && !name.startsWith("Always");
    }
}
