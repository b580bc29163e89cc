package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Hazard;
import dev.planunit.internal.analysis.cost.charge.Hazards;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ColumnEstimate;
import dev.planunit.internal.analysis.cost.flow.ColumnType;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.DeclaredColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.text.Numbers;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Generate;
import java.util.ArrayList;
import java.util.List;

/** A generator makes a row of each element, and each carries the row's other columns along. */
record GenerateCostRule(Generate generate, OperatorInputs inputs) implements CostRule {
    private static final Amount UNKNOWN_ELEMENTS = Amount.between(1, DeclaredColumns.USUAL_ELEMENTS, 100);

    @Override
    public Flow output() {
        Flow input = inputs.first();
        List<Expression> arguments = generate.generator().children();
        ColumnEstimate collection =
                ComputedColumns.of(arguments.isEmpty() ? generate.generator() : arguments.get(0), input);
        Amount each = rowsForEach(collection);
        Amount rows = inputs.rows(input.rows.times(each));
        Flow carried = input.repeated(each.likely());
        ColumnEstimate.Source elements = new ColumnEstimate.Source("");
        List<ColumnEstimate> columns = new ArrayList<>();
        for (Expression output : inputs.facts().output()) {
            ColumnEstimate kept = carried.find(output.id());
            columns.add(
                    kept != null
                            ? kept
                            : element(
                                    ColumnEstimate.unknown(output, rows.likely())
                                            .from(elements),
                                    collection,
                                    each.likely()));
        }
        return new Flow(rows, columns.isEmpty() ? input.columns : columns, input.stage);
    }

    @Override
    public void charge(Flow output, Charges charges) {
        charges.add(inputs.first().rows, ExpressionWork.of(generate.generator(), inputs.first()));
        charges.add(output.rows, Nanos.GENERATE_ROW);
    }

    /** Spark sizes a stage's tasks by what they read, and not by what they make of it. */
    @Override
    public List<Hazard> hazards(Flow output) {
        Flow input = inputs.first();
        if (output.rows.likely() < Thresholds.MANY_ROW_COPIES * input.rows.likely()) {
            return List.of();
        }
        Amount made = output.bytes().times(1 / Thresholds.BEST_COMPRESSION / output.stage.tasks());
        String cause = generate.generator().name() + " makes about " + Numbers.estimate(output.rows.likely())
                + " rows in " + Words.count(Math.round(output.stage.tasks()), "task");
        return List.of(Hazards.ofTask(generate, made, cause));
    }

    private Amount rowsForEach(ColumnEstimate collection) {
        if (inputs.facts().generatedRows().isPresent()) {
            return Amount.of((double) inputs.facts().generatedRows().getAsLong());
        } else if (collection.size().elements().isPresent()) {
            double elements = collection.size().elements().getAsDouble();
            return Amount.between(elements / 1.5, elements, elements * 1.5);
        }
        return UNKNOWN_ELEMENTS.lacking(
                collection.type() == ColumnType.COMPLEX ? collection.lacks("avgElements") : null);
    }

    private ColumnEstimate element(ColumnEstimate unknown, ColumnEstimate collection, double elements) {
        ColumnEstimate column = generate.generator().isConstant() ? unknown.withKnownValues(elements) : unknown;
        if (!column.type().isVariable()) {
            return column;
        }
        // What json_tuple picks out of a document is a small part of it.
        double width = generate.generator().isCostly()
                ? Math.min(collection.width(), ColumnType.TEXT.width)
                : Math.max(4, collection.width() / Math.max(1, elements));
        return column.with(column.size().withWidth(width));
    }
}
