package dev.planunit.internal.spark.read.scan;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.read.FileReaderFilters;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.read.expression.SubqueryExpressions;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.types.NumericType;
import scala.Option;

/** Decides which data filters Spark hands to a file reader. Spark's own list throws on some plans and includes unused filters. */
final class FilePushdown {
    private static final String NESTED_FORMATS = "spark.sql.optimizer.nestedPredicatePushdown.supportedFileSources";

    private FilePushdown() {}

    static Fact<List<Expression>> handed(Query query, String provider, List<Expression> dataFilters) {
        TableFormat format = TableFormat.of(provider);

        if (dataFilters.isEmpty() || format.isOneOf(TableFormat.TEXT, TableFormat.HIVE)) {
            return Fact.of(List.of());
        } else if (!FileReaderFilters.SWITCHES.containsKey(format)) {
            return Fact.unknown("the " + provider + " reader does not tell which filters it takes");
        }
        TableFormat ofFiles = format == TableFormat.DELTA ? TableFormat.PARQUET : format;
        boolean nested = query.setting(NESTED_FORMATS).contains(ofFiles.provider());
        return Fact.of(dataFilters.stream()
                .filter(filter -> translates(filter, nested))
                .toList());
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
        Expression known =
                SubqueryExpressions.occurIn(filter) ? SubqueryExpressions.replacedByConstants(filter) : filter;
        Option<?> translated = DataSourceStrategy$.MODULE$.translateFilter(known, nested);
        return translated.isDefined() && !Sources.isIgnoredFilter(TreeView.nameOf(translated.get()));
    }
}
