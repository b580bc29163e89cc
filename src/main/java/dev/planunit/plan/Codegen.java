package dev.planunit.plan;

/**
 * Whether an operator runs in whole-stage generated code.
 *
 * @param status the verdict
 * @param detail for an operator that falls out, the reason as a clause
 */
public record Codegen(Status status, String detail) {
    public static final Codegen FUSED = new Codegen(Status.FUSED, "");
    public static final Codegen BOUNDARY = new Codegen(Status.BOUNDARY, "");

    /** Fused, or why not. */
    public enum Status {
        FUSED,
        /** Scans, exchanges, unions, writes and the like, which start or end a stage and are never part of one. */
        BOUNDARY,
        /** Spark has no generated code for this operator, such as a window or an object hash aggregate. */
        UNSUPPORTED_OPERATOR,
        UNSUPPORTED_EXPRESSION,
        TOO_MANY_FIELDS,
        SWITCHED_OFF
    }

    /** Whether the operator processes rows outside generated code. */
    public boolean fallsOut() {
        return status != Status.FUSED && status != Status.BOUNDARY;
    }
}
