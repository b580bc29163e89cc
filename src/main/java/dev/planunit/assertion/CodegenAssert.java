package dev.planunit.assertion;

import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;

/** Assertions on whole-stage code generation. They work under AQE too, although its initial plan shows no stages. */
public class CodegenAssert extends CheckingAssert<CodegenAssert, Plan> {

    public CodegenAssert(Plan plan) {
        super(plan, CodegenAssert.class);
    }

    /**
     * No operator falls out of generated code. Scans, exchanges and the like, which only bound a stage, do not count.
     *
     * <pre>{@code assertThatPlan(df).codegen().fusesEverything();}</pre>
     */
    public CodegenAssert fusesEverything() {
        return verify(actual, CodegenChecks.fusesEverything(actual));
    }

    /**
     * There is an operator of this kind, and each one runs in generated code.
     *
     * <pre>{@code assertThatPlan(df).codegen().fuses(Aggregate.class);}</pre>
     */
    public CodegenAssert fuses(Class<? extends Node> kind) {
        return verify(actual, CodegenChecks.fuses(actual, Arguments.present(kind, "kind")));
    }

    /**
     * Every stage compiles, with no method over {@code spark.sql.codegen.hugeMethodLimit}.
     *
     * <pre>{@code assertThatPlan(df).codegen().hasMethodsWithinLimit();}</pre>
     */
    public CodegenAssert hasMethodsWithinLimit() {
        return verify(actual, CodegenChecks.hasMethodsWithinLimit(actual));
    }

    /**
     * Every stage compiles, with no method of more bytecode than this. HotSpot's JIT skips methods over 8,000 bytes.
     *
     * <pre>{@code assertThatPlan(df).codegen().hasMethodsOfAtMost(8000);}</pre>
     */
    public CodegenAssert hasMethodsOfAtMost(int bytes) {
        return verify(actual, CodegenChecks.hasMethodsOfAtMost(actual, Arguments.count(bytes)));
    }

    /** Goes back to the whole plan. */
    public final PlanAssert and() {
        return navigate(new PlanAssert(actual));
    }
}
