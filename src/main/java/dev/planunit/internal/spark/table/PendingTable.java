package dev.planunit.internal.spark.table;

import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.table.DeclarationDigests;
import dev.planunit.internal.table.RelativeBounds;
import java.time.LocalDate;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** A table of any format that has passed every check and is not yet in the session. */
interface PendingTable {
    static PendingTable of(SparkSession spark, TableDefinition definition) {
        if (definition.provenance == null) {
            definition.provenance = Provenance.declared(
                    DeclarationDigests.of(definition.properties, List.of(definition.schema.fieldNames())));
        }
        LocalDate today = CurrentTest.today().date(TableColumns.timeZone(spark));
        definition.properties.replaceAll((key, value) -> RelativeBounds.resolve(key, value, today));
        return TableFormat.of(definition.format)
                .map(format -> format.prepare(spark, definition))
                .orElseGet(() -> new Declaration(spark, definition));
    }

    /** Whether it takes the place of a table that was declared before. */
    boolean replaces();

    /** Puts the table into the session, or nothing if that fails. Gives what opens its location again. */
    Runnable apply();

    /** Takes the table out of the catalog. Its location stays closed to the real file system. */
    void remove();
}
