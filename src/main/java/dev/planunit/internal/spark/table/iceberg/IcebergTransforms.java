package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.model.PartitionTransform.Function;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.sql.DdlWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.Transform;

/** Between a {@link PartitionTransform} and the forms that Spark and Iceberg have for it. */
public final class IcebergTransforms {
    private IcebergTransforms() {}

    /** The transforms of an Iceberg partition spec, without those that were dropped. */
    public static List<PartitionTransform> ofSpec(Object spec) {
        return ofFields(spec).stream().flatMap(Optional::stream).toList();
    }

    /** In the order of a file's partition values. */
    static List<Optional<PartitionTransform>> ofFields(Object spec) {
        return ((List<?>) IcebergTableView.PARTITION_FIELDS.of(spec))
                .stream().map(field -> ofField(spec, field)).toList();
    }

    static Optional<PartitionTransform> ofField(Object spec, Object field) {
        return IcebergTableView.COLUMN_NAME
                .of(IcebergTableView.SPEC_SCHEMA.of(spec), IcebergTableView.SOURCE_ID.of(field))
                .flatMap(column -> of(IcebergTableView.TRANSFORM.of(field), (String) column));
    }

    /** Iceberg prints its transforms as its specification names them: {@code day}, {@code bucket[16]}. */
    public static Optional<PartitionTransform> of(Object icebergTransform, String column) {
        String[] parts = icebergTransform.toString().split("[\\[\\]]");
        return function(parts[0])
                .map(function ->
                        new PartitionTransform(function, column, parts.length > 1 ? Integer.parseInt(parts[1]) : 0));
    }

    static PartitionTransform ofSpark(Transform transform) {
        int width = Arrays.stream(transform.arguments())
                .map(argument -> argument instanceof Literal<?> literal && literal.value() instanceof Number number
                        ? number.intValue()
                        : 0)
                .reduce(0, Math::max);
        return function(transform.name())
                .filter(function -> transform.references().length == 1
                        && (width > 0) == (function == Function.BUCKET || function == Function.TRUNCATE))
                .map(function -> new PartitionTransform(
                        function, String.join(".", transform.references()[0].fieldNames()), width))
                .orElseThrow(() -> new BadDeclaration(
                        "PARTITIONED",
                        "Iceberg has no transform " + transform.describe() + ". Write a column, years(c), months(c),"
                                + " days(c), hours(c), bucket(16, c) or truncate(4, c)"));
    }

    /** Reads one entry of {@code PARTITIONED BY}. */
    static PartitionTransform parse(SparkSession spark, String text) {
        if (text.matches("[\\w.]+")) {
            return new PartitionTransform(Function.IDENTITY, text, 0);
        }
        Object statement = QueryView.PARSE.of(
                spark.sessionState().sqlParser(), "CREATE TABLE t (c INT) USING iceberg PARTITIONED BY (" + text + ")");
        return ofSpark(StatementView.PARTITIONING.of(statement).get(0));
    }

    static Transform toSpark(PartitionTransform transform) {
        String column = quote(transform.column());
        return switch (transform.function()) {
            case IDENTITY -> Expressions.identity(column);
            case YEARS -> Expressions.years(column);
            case MONTHS -> Expressions.months(column);
            case DAYS -> Expressions.days(column);
            case HOURS -> Expressions.hours(column);
            case BUCKET -> Expressions.bucket(transform.width(), column);
            case TRUNCATE ->
                Expressions.apply("truncate", Expressions.literal(transform.width()), Expressions.column(column));
        };
    }

    static String quote(String path) {
        return DdlWriter.name(List.of(path.split("\\.")));
    }

    private static Optional<Function> function(String name) {
        return Optional.ofNullable(
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "identity" -> Function.IDENTITY;
                    case "year", "years" -> Function.YEARS;
                    case "month", "months" -> Function.MONTHS;
                    case "day", "days", "date" -> Function.DAYS;
                    case "hour", "hours", "date_hour" -> Function.HOURS;
                    case "truncate" -> Function.TRUNCATE;
                    case "bucket" -> Function.BUCKET;
                    default -> null;
                });
    }
}
