package dev.planunit.benchmark.cost;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What to evaluate, from system properties. */
final class Options {
    static final Part PART = Boolean.getBoolean("cost.heldOut") ? Part.HELD_OUT : Part.DEVELOPMENT;

    /** A regular expression for the names of the queries. */
    static final String ONLY = System.getProperty("cost.only", ".*");

    /** For how many of the worst cases to print the estimate and the run, operator by operator. */
    static final int DETAIL = Integer.getInteger("cost.detail", 0);

    static final List<Knowledge> KNOWLEDGE = Arrays.stream(
                    System.getProperty("cost.knowledge", "statistics,sizes").split(","))
            .map(name -> Knowledge.valueOf(name.toUpperCase(Locale.ROOT)))
            .toList();

    /** The schemas to measure and store. What is stored for the others stays as it is. */
    static final List<Schema> SCHEMAS = Arrays.stream(System.getProperty("cost.schemas", "tpcds,lake,rides,clinic")
                    .split(","))
            .map(name -> Schema.valueOf(name.toUpperCase(Locale.ROOT)))
            .toList();

    private Options() {}
}
