package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.delta.DeltaExport;
import dev.planunit.internal.spark.table.delta.DeltaSetUp;
import dev.planunit.internal.spark.table.export.ExportedStatement;
import dev.planunit.internal.spark.table.export.ExportedTable;
import dev.planunit.internal.spark.table.export.FileExport;
import dev.planunit.internal.spark.table.export.TableSample;
import dev.planunit.internal.spark.table.iceberg.IcebergTables;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;

/** Writes the statements that declare existing tables of any format. */
public final class DdlExporter {
    private DdlExporter() {}

    public static String export(
            SparkSession spark, List<String> names, boolean exactBounds, boolean keepsText, boolean readsSample) {
        LocalDate today = LocalDate.now(TableColumns.timeZone(spark));
        ExportedStatement.Style style = new ExportedStatement.Style(today, exactBounds, keepsText);
        Set<String> statements = new LinkedHashSet<>();
        for (String name : names) {
            try {
                List<String> parts = TableNames.parse(spark, name);
                ExportedTable table = read(spark, parts);
                if (readsSample) {
                    TableSample.addTo(table, spark, parts);
                }
                statements.add(new ExportedStatement(table, style).sql());
            } catch (BadDeclaration e) {
                throw new IllegalArgumentException("Cannot export " + name + ": " + e.getMessage());
            }
        }
        return String.join("\n", statements);
    }

    private static ExportedTable read(SparkSession spark, List<String> name) {
        return IcebergTables.export(spark, name)
                .or(() -> DeltaExport.of(spark, name))
                .orElseGet(() -> ofPlainFiles(spark, find(spark, name)));
    }

    private static ExportedTable ofPlainFiles(SparkSession spark, CatalogTable table) {
        if (table.provider().exists(provider -> TableFormat.of(provider) == TableFormat.DELTA)) {
            DeltaSetUp.require(spark);
        }
        return FileExport.of(spark, table);
    }

    private static CatalogTable find(SparkSession spark, List<String> parts) {
        TableIdentifier identifier = TableNames.resolve(spark, parts);
        SessionCatalog catalog = spark.sessionState().catalog();
        boolean temporary = TableNames.isTempView(catalog, parts);
        if (!temporary && !catalog.tableExists(identifier)) {
            throw new BadDeclaration(
                    TableNames.isInSessionCatalog(spark, parts)
                            ? "there is no such table"
                            : "its catalog has no Delta or Iceberg table of this name, and others cannot be exported from there");
        } else if (temporary
                || TableNames.lookUp(catalog, identifier).tableType().equals(CatalogTableType.VIEW())) {
            throw new BadDeclaration(
                    "it is a view. Export the tables that it reads, and add its CREATE VIEW to the file");
        }
        return TableNames.lookUp(catalog, identifier);
    }
}
