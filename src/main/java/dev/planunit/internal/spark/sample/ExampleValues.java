package dev.planunit.internal.spark.sample;

import dev.planunit.internal.data.Values;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.model.TableProfile;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.iceberg.IcebergTables;
import dev.planunit.plan.Fact;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * A few values for a column of which nothing is declared. A job often filters its source on such a value, as on the
 * watermark in a control table, so they come from the last partitions but one of the largest table that has any like it.
 */
final class ExampleValues {
    private static final Pattern NAME_OF_A_TIME = Pattern.compile(
            "(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:(?<day>date|day|dt|ds|watermark)|ts|time|timestamp|at)$");

    private final CatalystValues values;
    private final Fact<List<Layout>> tables;

    ExampleValues(SparkSession spark, CatalystValues values) {
        this.values = values;
        tables = Fact.lazy(() -> Fact.of(Stream.concat(DeclaredTables.layouts(spark), IcebergTables.layouts(spark))
                .sorted(Comparator.comparingLong(Layout::bytes).reversed())
                .toList()));
    }

    List<Object> of(String name, DataType type) {
        List<Object> borrowed = ofNamesake(name, type);
        if (borrowed.isEmpty() && CatalystValues.isTime(type)) {
            borrowed = ofLatestDay(type);
        } else if (borrowed.isEmpty() && type.equals(DataTypes.StringType)) {
            borrowed = ofTimeAsText(name);
        }
        return !borrowed.isEmpty()
                ? borrowed
                : IntStream.range(0, MadeUpRows.FEW)
                        .mapToObj(position -> values.madeUp(type, position))
                        .toList();
    }

    /** Control tables often keep a date as text, which the job then parses. */
    private List<Object> ofTimeAsText(String name) {
        Matcher suffix = NAME_OF_A_TIME.matcher(name);
        if (!suffix.find()) {
            return List.of();
        }
        DataType time = suffix.group("day") == null ? DataTypes.TimestampType : DataTypes.DateType;
        List<Object> namesakes = ofNamesake(suffix.group(), DataTypes.StringType);
        if (!namesakes.isEmpty()) {
            return namesakes;
        }
        return of("", time).stream()
                .flatMap(value -> values.convert(values.text(value, time), DataTypes.StringType).stream())
                .toList();
    }

    private List<Object> ofNamesake(String name, DataType type) {
        return tables.value().stream()
                .filter(Layout::valuesKnown)
                .flatMap(table -> table.partitionColumns().stream())
                .filter(column -> column.name().equalsIgnoreCase(name))
                .limit(1)
                .flatMap(column -> column.values().withoutNull().stream()
                        .sorted(Values.order(column.values().type()).reversed())
                        .skip(column.values().size() > 1 ? 1 : 0)
                        .limit(MadeUpRows.FEW))
                .flatMap(text -> values.convert(text, type).stream())
                .toList();
    }

    private List<Object> ofLatestDay(DataType type) {
        return tables.value().stream()
                .flatMap(table ->
                        table.profile().columns().stream().sorted(Comparator.comparing(TableProfile.Column::stored)))
                .filter(column -> column.type().isTime())
                .flatMap(column -> column.statistics().bounds().stream())
                .limit(1)
                .flatMap(bounds -> IntStream.rangeClosed(1, MadeUpRows.FEW)
                        .mapToObj(days -> Math.floor(bounds.max().number()) - days))
                .flatMap(day -> values.ofFigure(day, type).stream())
                .toList();
    }
}
