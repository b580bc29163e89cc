package dev.planunit.internal.spark.sample;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.spark.read.expression.SubqueryExpressions;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Makes and converts single values in the form that Spark's rows hold. */
public final class CatalystValues {
    private static final double SECONDS_PER_DAY = 86_400;
    private static final LocalDate SOME_DAY = LocalDate.of(2025, 1, 3);

    private final String zone;

    public CatalystValues(SparkSession spark) {
        zone = spark.sessionState().conf().sessionLocalTimeZone();
    }

    /** Empty if the type cannot hold the value. */
    Optional<Object> cast(Literal value, DataType type) {
        try {
            return Optional.ofNullable(new Cast(value, type, Option.apply(zone)).eval(null));
        } catch (Exception e) {
            return Optional.empty();
        }
    }

    /** From a Java value, such as a number, a date or its text. */
    public Optional<Object> convert(@Nullable Object value, DataType type) {
        return cast(Literal$.MODULE$.apply(value), type);
    }

    public String text(@Nullable Object value, DataType type) {
        return cast(new Literal(value, type), DataTypes.StringType)
                .map(Object::toString)
                .orElse("NULL");
    }

    /** The value behind a figure of the cost model, which counts dates and timestamps in days since 1970. */
    public Optional<Object> ofFigure(double figure, DataType type) {
        if (isTime(type)) {
            long seconds = Math.round(figure * SECONDS_PER_DAY);
            return convert(
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                            LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)),
                    type);
        }
        return type instanceof NumericType ? convert(figure, type) : Optional.empty();
    }

    static boolean isTime(DataType type) {
        return SqlType.of(type.typeName()).isTime();
    }

    /** A value that is not null. Each position gives another one where the type has enough. */
    Object madeUp(DataType type, int position) {
        if (type instanceof ArrayType array) {
            return single(array.elementType(), position);
        } else if (type instanceof MapType map) {
            return new ArrayBasedMapData(single(map.keyType(), position), single(map.valueType(), position));
        } else if (type instanceof StructType struct) {
            return new GenericInternalRow(Arrays.stream(struct.fields())
                    .map(field -> madeUp(field.dataType(), position))
                    .toArray());
        } else if (type.equals(DataTypes.BooleanType)) {
            return position % 2 == 0;
        }
        // Digits also suit the strings that a job goes on to parse.
        String text = isTime(type) ? SOME_DAY.minusDays(position).toString() : Integer.toString(position + 1);
        return convert(text, type)
                .orElseGet(() -> SubqueryExpressions.someValue(type).value());
    }

    private GenericArrayData single(DataType element, int position) {
        return new GenericArrayData(new Object[] {madeUp(element, position)});
    }
}
