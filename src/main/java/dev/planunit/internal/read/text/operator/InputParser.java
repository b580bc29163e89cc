package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.InputNode;
import dev.planunit.internal.read.Sources;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Input;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the leaves that are not tables. */
final class InputParser {
    private static final Pattern RANGE =
            Pattern.compile("\\((-?\\d{1,19}), (-?\\d{1,19}), step=(-?[1-9]\\d{0,18})[,)]");

    // These hold rows from the driver. PySpark's applySchemaToPythonRDD proves nothing: it takes a list or any RDD.
    private static final Pattern FROM_THE_DRIVER = Pattern.compile(
            "(?:ParallelCollection|Empty)RDD\\[\\d++] at |, arrow MapPartitionsRDD\\[\\d++] at toDataFrame at ");
    private static final Pattern ONE_OBJECT = Pattern.compile("\\[obj#\\d++L?]$");

    private InputParser() {}

    /** A Dataset of a named RDD prints that name where a scan has its table. */
    static boolean isNamedRdd(OperatorEntry scan) {
        return scan.name.equals("Scan")
                && (scan.isFormatted()
                        ? scan.arguments().startsWith("obj#")
                        : ONE_OBJECT.matcher(scan.label).find());
    }

    static ParsedNode read(ParseStep step) {
        OperatorEntry entry = step.entry();
        List<Expression> columns = columns(step);
        Operator.Builder operator = step.builder(entry.name, listed(columns));
        Input.Kind kind = entry.arguments().startsWith("<empty>")
                ? Input.Kind.EMPTY
                : entry.type.variant() instanceof Input.Kind listed ? listed : Input.Kind.RDD;
        if (kind == Input.Kind.RDD && !entry.isFormatted() && outputList(Span.of(entry.label)) < 0) {
            throw entry.lacks("columns");
        } else if (kind == Input.Kind.RDD
                && !FROM_THE_DRIVER.matcher(entry.arguments()).find()) {
            operator.truncation(
                    "the text does not show whether a query or a shuffle made the RDD that the plan starts from; explain the query on tables or, in PySpark, on a pandas DataFrame with Arrow switched on");
        }
        OptionalLong rows = kind == Input.Kind.RANGE ? OptionalLong.of(rangeSize(entry)) : Sources.rowsOf(kind);
        Input input = new InputNode(operator.build(), kind, rows);
        return columns.isEmpty() ? ParsedNode.withUnlistedColumns(input) : ParsedNode.selecting(input, columns);
    }

    /** The output list of a leaf, which ends in an unknown item if Spark cut it short. */
    static List<Expression> columns(ParseStep step) {
        OperatorEntry entry = step.entry();
        if (entry.isFormatted()) {
            return entry.part("Output").map(step.parser()::namedList).orElse(List.of());
        }
        Span label = Span.of(entry.label);
        int list = outputList(label);
        return list < 0 ? List.of() : step.parser().namedList(label.subSequence(list, label.after(list)));
    }

    /** Where the output list starts in the line of a leaf; negative if it has none. */
    static int outputList(Span label) {
        for (int open = label.find("["); open >= 0; open = label.find("[", label.after(open))) {
            Span list = label.subSequence(open, label.after(open));
            if (list.isPair("[")
                    && (list.length() == 2
                            || list.endsWith("fields]")
                            || list.endsWith("field]")
                            || ColumnIds.idStart(list.inside()) >= 0)) {
                return open;
            }
        }
        return -1;
    }

    /** Drops the unknown item that stands for "... 5 more fields". A leaf computes nothing, so no work hides there. */
    static List<Expression> listed(List<Expression> columns) {
        return columns.stream()
                .filter(column -> column.kind() == Expression.Kind.COLUMN)
                .toList();
    }

    private static long rangeSize(OperatorEntry entry) {
        Matcher range = RANGE.matcher(entry.arguments());
        if (!range.find()) {
            throw entry.lacks("bounds");
        }
        BigDecimal length = new BigDecimal(range.group(2)).subtract(new BigDecimal(range.group(1)));
        return length.divide(new BigDecimal(range.group(3)), 0, RoundingMode.CEILING)
                .max(BigDecimal.ZERO)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }
}
