package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.session.StandInCatalogs;
import dev.planunit.internal.spark.session.StandInParser;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.iceberg.IcebergSortOrder;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.sql.PortableDdl;
import dev.planunit.internal.sql.TableClauses;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The statements that define one table: its {@code CREATE TABLE}, and each {@code ALTER TABLE} that adds to it. */
record TableSource(DdlStep create, List<DdlStep> amendments) {

    /** The property in which Databricks prints the columns that {@code CLUSTER BY AUTO} has chosen. */
    private static final String CHOSEN_COLUMNS = "clusteringColumns";

    TableSource with(List<DdlStep> more) {
        return new TableSource(
                create, Stream.concat(amendments.stream(), more.stream()).toList());
    }

    /** Whether any statement has a {@code planunit.} property. */
    boolean isSized() {
        return hasSize(create) || amendments.stream().anyMatch(TableSource::hasSize);
    }

    static boolean hasSize(DdlStep step) {
        return step.clauses().properties().stream().anyMatch(property -> Sizing.isOurs(property.key()));
    }

    TableDefinition definition(SparkSession spark) {
        PortableDdl ddl = new PortableDdl(create.statement());
        Map<String, String> added = new LinkedHashMap<>();
        amendments.forEach(step -> at(step, () -> added.putAll(properties(spark, step))));
        TableDefinition table = CreateStatement.of(parse(spark, ddl))
                .orElseThrow(() -> new BadDeclaration("this form of CREATE TABLE cannot be declared"))
                .definition(spark.sessionState().conf(), added);
        List<String> name = create.name();
        // A name alone may be hidden by a temporary view, which the declaration checks.
        boolean isAlone = name.get(0).equals(StandInCatalogs.SESSION_CATALOG)
                && name.subList(0, name.size() - 1).equals(TableNames.currentNamespace(spark));
        table.name = isAlone ? name.subList(name.size() - 1, name.size()) : name;
        table.generated.putAll(ddl.generated());
        ddl.clusterColumns().ifPresent(columns -> table.clusterColumns = orChosen(columns, table));
        amendments.forEach(step -> at(step, () -> amend(step, table)));
        return table;
    }

    /** Blames the last statement that mentions what is wrong. */
    IllegalArgumentException failure(BadDeclaration fault) {
        DdlStep blamed = amendments.stream()
                .filter(step -> Sizing.isOurs(fault.subject())
                        && step.statement()
                                .code()
                                .toLowerCase(Locale.ROOT)
                                .contains(fault.subject().toLowerCase(Locale.ROOT)))
                .reduce(create, (earlier, later) -> later);
        return blamed.failure(
                new BadDeclaration(fault.subject(), "cannot declare " + create.label() + ": " + fault.getMessage()));
    }

    private static Map<String, String> properties(SparkSession spark, DdlStep step) {
        return step.statement().syntax().toUpperCase(Locale.ROOT).contains("TBLPROPERTIES")
                ? StatementView.PROPERTIES.of(parse(spark, new PortableDdl(step.statement())))
                : Map.of();
    }

    private static void amend(DdlStep step, TableDefinition table) {
        PortableDdl ddl = new PortableDdl(step.statement());
        ddl.clusterColumns().ifPresent(columns -> table.clusterColumns = orChosen(columns, table));
        if (step.statement().syntax().matches("(?is).*\\bCLUSTER\\s+BY\\s+NONE\\s*")) {
            table.clusterColumns = List.of();
        }
        IcebergSortOrder.amend(step.statement().code(), table);
        String code = ddl.statement().code();
        TableClauses clauses = new TableClauses(code);
        clauses.locations().forEach(location -> table.location = location);
        for (TableClauses.ColumnDefinition column : clauses.columns()) {
            String type = code.substring(column.start(), column.end()).replaceFirst("(?i)\\s+(CASCADE|RESTRICT)$", "");
            StructType added = StructType.fromDDL(DdlWriter.quote(column.name()) + " " + type);
            // A folder may hold both a table's latest CREATE statement and the change that led to it.
            if (Arrays.stream(table.schema.fieldNames()).noneMatch(column.name()::equalsIgnoreCase)) {
                table.schema = table.schema.add(added.fields()[0]);
            }
        }
    }

    private static List<String> orChosen(List<String> columns, TableDefinition table) {
        if (!columns.isEmpty()) {
            return columns;
        } else if (!table.properties.containsKey(CHOSEN_COLUMNS)) {
            throw new BadDeclaration(
                    "CLUSTER",
                    "CLUSTER BY AUTO does not tell the columns: add '" + CHOSEN_COLUMNS
                            + "' = '[[\"day\"]]', for example, as SHOW TBLPROPERTIES prints it");
        }
        return Arrays.stream(table.properties.get(CHOSEN_COLUMNS).split("]\\s*,"))
                .map(path -> path.replaceAll("[\\[\\]\"\\s]", "").replace(',', '.'))
                .filter(column -> !column.isEmpty())
                .toList();
    }

    private static Object parse(SparkSession spark, PortableDdl ddl) {
        return QueryView.PARSE.of(StandInParser.original(spark), ddl.statement().text());
    }

    private static void at(DdlStep step, Runnable work) {
        try {
            work.run();
        } catch (Exception e) {
            throw step.failure(e);
        }
    }
}
