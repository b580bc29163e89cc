package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.model.SizeFacts;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SpecialFrameBoundary;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.CalendarInterval;

/** Reads the {@link SizeFacts} of an operator, when the cost asks for them. */
final class SizeFactsReader {
    static final Set<OperatorKind> KINDS = Set.of(
            OperatorKind.WINDOW,
            OperatorKind.GENERATE,
            OperatorKind.EXPAND,
            OperatorKind.OPAQUE_CODE,
            OperatorKind.EXCHANGE);

    private static final double DAYS_PER_MONTH = 30.4;
    private static final double MICROS_PER_DAY = 86_400e6;

    private SizeFactsReader() {}

    static SizeFacts read(ReadStep step) {
        if (step.plan instanceof ShuffleExchangeLike) {
            Optional<Long> advised = OperatorView.ADVISORY_BYTES.find(step.plan).flatMap(size -> size);
            return new SizeFacts(
                    List.of(),
                    List.of(),
                    OptionalLong.empty(),
                    List.of(),
                    advised.stream().mapToLong(Long::longValue).findAny());
        }
        Optional<List<Object>> windowFunctions = OperatorView.WINDOW_FUNCTIONS.find(step.plan);
        return new SizeFacts(
                windowFunctions.isPresent() ? List.of() : step.output(),
                OperatorView.PROJECTIONS.find(step.plan).orElse(List.of()).stream()
                        .map(values -> step.tree.expressions.readAll(Scala.list(values, Object.class)))
                        .toList(),
                OperatorView.GENERATOR
                        .find(step.plan)
                        .map(SizeFactsReader::generatedRows)
                        .orElse(OptionalLong.empty()),
                frames(windowFunctions.orElse(List.of())),
                OptionalLong.empty());
    }

    /** Ranks and offsets such as {@code lead} have frames too, but Spark does not go through those. */
    private static List<SizeFacts.Frame> frames(List<Object> functions) {
        List<SizeFacts.Frame> frames = new ArrayList<>();
        for (int i = 0; i < functions.size(); i++) {
            if (functions.get(i) instanceof Alias alias
                    && alias.child() instanceof WindowExpression call
                    && call.windowFunction() instanceof AggregateExpression
                    && call.windowSpec().frameSpecification() instanceof SpecifiedWindowFrame frame) {
                frames.add(new SizeFacts.Frame(
                        frame.frameType() == RowFrame$.MODULE$,
                        offset(frame.lower(), Double.NEGATIVE_INFINITY),
                        offset(frame.upper(), Double.POSITIVE_INFINITY),
                        i));
            }
        }
        return frames;
    }

    private static double offset(org.apache.spark.sql.catalyst.expressions.Expression end, double unbounded) {
        if (end instanceof SpecialFrameBoundary) {
            return end instanceof CurrentRow$ ? 0 : unbounded;
        }
        Object value = end.eval(null);
        if (value instanceof CalendarInterval interval) {
            return interval.months * DAYS_PER_MONTH + interval.days + interval.microseconds / MICROS_PER_DAY;
        }
        double unit = end.dataType() instanceof DayTimeIntervalType
                ? 1 / MICROS_PER_DAY
                : end.dataType() instanceof YearMonthIntervalType ? DAYS_PER_MONTH : 1;
        return unit * Double.parseDouble(value.toString());
    }

    private static OptionalLong generatedRows(Object generator) {
        List<Object> arguments = TreeView.children(generator, Object.class);
        Object constant = !arguments.isEmpty() && arguments.get(0) instanceof Literal literal ? literal.value() : null;
        if (constant instanceof ArrayData array) {
            return OptionalLong.of(array.numElements());
        } else if (constant instanceof MapData map) {
            return OptionalLong.of(map.numElements());
        } else if (TreeView.nameOf(generator).equals("Stack") && constant instanceof Integer rows) {
            return OptionalLong.of(rows);
        }
        return TreeView.nameOf(generator).equals("JsonTuple") ? OptionalLong.of(1) : OptionalLong.empty();
    }
}
