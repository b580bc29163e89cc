package dev.planunit.internal.spark.compat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.expressions.Transform;

/** Parsed statements that create tables and databases, and the commands that carry them out. */
public interface StatementView {
    Member<List<String>> PARSE_NAME = Member.list("ParserInterface.parseMultipartIdentifier(name)", String.class);
    Member<List<String>> UNRESOLVED_NAME =
            Member.list("UnresolvedIdentifier|UnresolvedTableOrView.nameParts|multipartIdentifier", String.class);
    Member<Object> TABLE_SPEC = Member.value(
            "logical.CreateTable|logical.ReplaceTable|CreateTableAsSelect|ReplaceTableAsSelect.tableSpec",
            Object.class);
    Member<Object> NAME = Member.value("logical.CreateTable|logical.ReplaceTable.name", Object.class);
    Member<List<Transform>> PARTITIONING = Member.list("V2CreateTablePlan.partitioning", Transform.class);
    Member<Optional<String>> LOCATION = Member.option("TableSpec|TableSpecBase.location", String.class);
    Member<Optional<String>> COMMENT = Member.option("TableSpec|TableSpecBase.comment", String.class);
    Member<Optional<String>> PROVIDER = Member.option("TableSpec|TableSpecBase.provider", String.class);
    Member<Optional<SerdeInfo>> SERDE = Member.option("TableSpec|TableSpecBase.serde", SerdeInfo.class);
    Member<Optional<String>> COLLATION =
            Member.option("TableSpecBase.collation", String.class).since("4.0");
    Member<Map<String, String>> PROPERTIES = Member.strings("TableSpec|TableSpecBase|SetTableProperties.properties");
    Member<Map<String, String>> OPTIONS = Member.strings("TableSpec.options");
    Member<Object> OPTION_LIST =
            Member.value("UnresolvedTableSpec.optionExpression", Object.class).since("3.5");
    Member<List<Object>> OPTION_VALUES =
            Member.list("OptionList.options", Object.class).since("3.5");

    Member<CatalogPlugin> CATALOG =
            Member.value("DropTableExec|CreateNamespaceExec|DropNamespaceExec.catalog", CatalogPlugin.class);
    Member<Identifier> TABLE =
            Member.value("DropTableExec|CreateTableExec|ReplaceTableExec.ident|identifier", Identifier.class);
    Member<List<String>> NAMESPACE = Member.list("CreateNamespaceExec|DropNamespaceExec.namespace", String.class);
    Member<Optional<Object>> RUN = Member.nullable("RunnableCommand.run(session)");
}
