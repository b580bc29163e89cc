package dev.planunit.internal.analysis.cost.operator;

import dev.planunit.internal.analysis.cost.charge.Charges;
import dev.planunit.internal.analysis.cost.charge.ExpressionWork;
import dev.planunit.internal.analysis.cost.charge.Nanos;
import dev.planunit.internal.analysis.cost.flow.Amount;
import dev.planunit.internal.analysis.cost.flow.ComputedColumns;
import dev.planunit.internal.analysis.cost.flow.Flow;
import dev.planunit.internal.analysis.cost.flow.RowWidths;
import dev.planunit.plan.Expression;
import dev.planunit.plan.OpaqueCode;
import java.util.List;

/** The user's own code gets each row handed over, and may put out any number of rows. */
record OpaqueCodeCostRule(OpaqueCode code, OperatorInputs inputs) implements CostRule {
    private static final Amount ROWS_FOR_EACH = Amount.between(0.01, 1, 10);

    @Override
    public Flow output() {
        Flow input = inputs.first();
        List<Expression> columns = inputs.facts().output();
        Amount rows = inputs.rows(keepsRows() ? taken() : taken().times(ROWS_FOR_EACH));
        return (columns.isEmpty() ? input : input.withColumns(ComputedColumns.of(columns, input))).withRows(rows);
    }

    @Override
    public void charge(Flow output, Charges charges) {
        Flow input = inputs.first();
        double handingOver = Nanos.MERGE_ROW + nanosPerByte() * RowWidths.inMemory(input.columns);
        charges.add(taken(), handingOver + ExpressionWork.of(code.expressions(), input));
    }

    private Amount taken() {
        return inputs.flows().stream().map(flow -> flow.rows).reduce(Amount.ZERO, Amount::plus);
    }

    private boolean keepsRows() {
        String name = code.name();
        return switch (code.kind()) {
            case PYTHON_UDF, PANDAS_UDF, SERIALIZATION -> !name.endsWith("UDTF");
            default -> name.equals("MapElements") || name.startsWith("AppendColumns") || name.contains("Window");
        };
    }

    /** A UDF gets only its arguments, and any other code outside the JVM the whole row. */
    private double nanosPerByte() {
        return switch (code.kind()) {
            case PYTHON_UDF, PANDAS_UDF -> 0.5;
            case SERIALIZATION -> 2;
            default -> code.kind().leavesTheJvm() ? 10 : 0.5;
        };
    }
}
