package dev.planunit.internal.explain;

/** The reasons for what a text lacks, each with the way to get it. */
final class Advice {
    static final String COPY_ALL = "copy the whole output of explain(\"formatted\")";
    static final String USE_FORMATTED = "use the output of explain(\"formatted\")";
    static final String RAISE_FIELDS = USE_FORMATTED + " with a high spark.sql.debug.maxToStringFields";

    private Advice() {}

    static String cutShort(String what) {
        return "the text cuts " + what + " short; " + USE_FORMATTED + ", which prints it in full";
    }

    static String neverShown(String what) {
        return "a plan text does not show " + what + "; check the Dataset itself on a classic SparkSession";
    }
}
