package dev.planunit.internal.spark.table;

/** A table of any format that has passed every check and is not yet in the session. */
public interface PendingTable {

    /** Whether it takes the place of a table that was declared before. */
    boolean replaces();

    /** Puts the table into the session, or nothing if that fails. The result frees its location. */
    Runnable apply();

    /** Takes the table out of the catalog. Its location stays closed to the real file system. */
    void remove();
}
