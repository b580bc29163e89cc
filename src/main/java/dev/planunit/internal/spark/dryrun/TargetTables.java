package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.table.DeclaredTables;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.WriteTarget;
import dev.planunit.internal.spark.table.ddl.CreateStatement;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.internal.spark.table.iceberg.IcebergTables;
import dev.planunit.internal.sql.DdlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Finds and hides the tables that a job writes to, whatever their format. */
final class TargetTables {
    private TargetTables() {}

    /** Empty unless it is declared. A table without a name is found by its location. */
    static Optional<WriteTarget> find(SparkSession spark, List<String> name, List<String> locations) {
        if (name.isEmpty()) {
            return locations.stream()
                    .limit(1)
                    .flatMap(path ->
                            DeclaredTables.find(spark, null, List.of(Interception.qualify(spark, path))).stream())
                    .map(found -> WriteTarget.of(
                            found.layout(),
                            found.name().map(TargetTables::inSessionCatalog).orElse(List.of()),
                            found.location()))
                    .findFirst();
        }
        return IcebergTables.target(spark, name)
                .or(() -> entry(spark, name)
                        .flatMap(table -> DeclaredTables.find(spark, table, List.of()))
                        .map(found -> WriteTarget.of(found.layout(), name, found.location())));
    }

    /** What a {@code CREATE TABLE} or {@code REPLACE TABLE} of a catalog plugin would make, with or without a query. */
    static Optional<TableDefinition> createdBy(SparkSession spark, LogicalPlan statement) {
        return CreateStatement.of(statement).map(create -> {
            TableDefinition definition = create.definition(spark.sessionState().conf(), Map.of());
            ResolvedIdentifier name = (ResolvedIdentifier) TreeView.children(statement, LogicalPlan.class).stream()
                    .findFirst()
                    .orElseGet(() -> (LogicalPlan) StatementView.NAME.of(statement));
            List<String> parts = new ArrayList<>(List.of(name.identifier().namespace()));
            parts.add(name.identifier().name());
            if (name.identifier().name().contains("/")) {
                definition.location = name.identifier().name();
            } else {
                parts.add(0, name.catalog().name());
                definition.name = parts;
            }
            definition.schema = definition.schema.asNullable();
            definition.ifExists = TableDefinition.IfExists.REPLACE;
            return definition;
        });
    }

    static boolean exists(SparkSession spark, List<String> name) {
        return spark.catalog().tableExists(DdlWriter.name(name));
    }

    /** Within a dry run, makes the name free without touching the table that has it. The result shows that table again. */
    static Runnable hide(SparkSession spark, List<String> name) {
        entry(spark, name)
                .ifPresent(table -> spark.sessionState().catalog().dropTable(table.identifier(), true, false));
        return IcebergTables.hide(spark, name);
    }

    private static Optional<CatalogTable> entry(SparkSession spark, List<String> name) {
        SessionCatalog catalog = spark.sessionState().catalog();
        return Optional.of(name)
                .filter(parts -> TableNames.isInSessionCatalog(spark, parts))
                .map(parts -> TableNames.resolve(spark, parts))
                .filter(catalog::tableExists)
                .map(table -> TableNames.lookUp(catalog, table));
    }

    private static List<String> inSessionCatalog(String shown) {
        TableIdentifier table = TableNames.ofDisplay(shown);
        return List.of("spark_catalog", table.database().get(), table.table());
    }
}
