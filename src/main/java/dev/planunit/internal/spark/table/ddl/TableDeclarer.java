package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.layout.DeclarationDigests;
import dev.planunit.internal.data.layout.RelativeBounds;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.model.Provenance;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.session.ActiveSession;
import dev.planunit.internal.spark.table.Declaration;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.PendingTable;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.delta.DeltaDeclaration;
import dev.planunit.internal.spark.table.iceberg.IcebergDeclaration;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.text.Secrets;
import java.time.LocalDate;
import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** Declares a table of any format. */
public final class TableDeclarer {
    private TableDeclarer() {}

    /** Makes every check and changes nothing. */
    static PendingTable prepare(SparkSession spark, TableDefinition definition) {
        if (definition.provenance == null) {
            definition.provenance = Provenance.declared(
                    DeclarationDigests.of(definition.properties, List.of(definition.schema.fieldNames())));
        }
        LocalDate today = CurrentTest.today().date(TableColumns.timeZone(spark));
        definition.properties.replaceAll((key, value) -> RelativeBounds.resolve(key, value, today));
        return switch (definition.format()) {
            case DELTA -> new DeltaDeclaration(spark, definition);
            case ICEBERG -> new IcebergDeclaration(spark, definition);
            default -> new Declaration(spark, definition);
        };
    }

    /** Declares a table, a location or both. Nothing is left of it if this fails. The result frees its location. */
    public static Runnable declare(SparkSession spark, TableDefinition definition) {
        try (ActiveSession unused = new ActiveSession(spark, false)) {
            return prepare(spark, definition).apply();
        } catch (BadDeclaration e) {
            throw failure(definition, e);
        }
    }

    /** Declares a table. The result removes it again, and brings back the empty one that a load had put in its place. */
    public static Runnable declareForNow(SparkSession spark, TableDefinition definition) {
        Undo undo = new Undo();
        try (ActiveSession unused = new ActiveSession(spark, false)) {
            PendingTable table = prepare(spark, definition);
            if (table.replaces()) {
                undo.add(() -> DdlLoader.declareAgain(spark, TableIdentity.label(definition.name)));
            }
            undo.add(table.apply());
            undo.add(table::remove);
            return undo;
        } catch (BadDeclaration e) {
            throw failure(definition, e);
        }
    }

    private static IllegalArgumentException failure(TableDefinition definition, BadDeclaration cause) {
        String name = definition.name.isEmpty() ? definition.location : String.join(".", definition.name);
        return new IllegalArgumentException(Secrets.redact("Cannot declare " + name + ": " + cause.getMessage()));
    }

    /** False for a name that stands for nothing, or for a table that was declared empty. */
    public static boolean existsWithSize(SparkSession spark, List<String> name) {
        if (LoadedTables.lacksSize(spark, TableIdentity.label(name))) {
            return false;
        }
        try (ActiveSession unused = new ActiveSession(spark, false)) {
            if (!spark.catalog().tableExists(DdlWriter.name(name))) {
                return false;
            }
            return !(spark.table(DdlWriter.name(name)).queryExecution().optimizedPlan()
                            instanceof LogicalRelation relation)
                    || Scala.optional(relation.catalogTable(), CatalogTable.class)
                            .flatMap(table -> DeclaredTables.find(spark, table, List.of()))
                            .filter(declared -> declared.layout().bytes() == 0)
                            .isEmpty();
        } catch (Exception e) {
            if (e instanceof AnalysisException) {
                // Its catalog is missing too.
                return false;
            }
            throw e;
        }
    }
}
