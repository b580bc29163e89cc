package dev.planunit.internal.spark.table.files;

import java.util.Optional;

/** The transaction log that a declared table shows beside its files. Its text is equal for equal logs. */
public interface TableLog {
    /** The table's location as it was declared, without credentials. */
    Optional<String> location();

    byte[] commit();

    /** An upper bound on the length of the commit, for which that need not be written. */
    long mostCommitBytes();

    byte[] checksum();
}
