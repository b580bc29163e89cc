package dev.planunit.internal.spark.table.ddl;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.table.HiveFormats;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableDefinition.IfExists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.internal.SQLConf;
import scala.Tuple2;

/** A {@code CREATE TABLE} or {@code REPLACE TABLE} statement as Spark's parser gives it. */
public final class CreateStatement {
    private final V2CreateTablePlan plan;
    private final Object spec;

    private CreateStatement(V2CreateTablePlan plan) {
        this.plan = plan;
        this.spec = StatementView.TABLE_SPEC.of(plan);
    }

    /** Also those that end in {@code AS SELECT}. */
    public static Optional<CreateStatement> of(Object plan) {
        return plan instanceof V2CreateTablePlan create ? Optional.of(new CreateStatement(create)) : Optional.empty();
    }

    /** Whether Spark could make a real table of it only with Hive support, which the session lacks. */
    boolean lacksHive(SparkSession spark) {
        SQLConf conf = spark.sessionState().conf();
        return isHive(conf)
                && !conf.getConfString("spark.sql.catalogImplementation").equals("hive");
    }

    private boolean isHive(SQLConf conf) {
        return StatementView.PROVIDER
                .of(spec)
                .map("hive"::equalsIgnoreCase)
                .orElseGet(() -> StatementView.SERDE.of(spec).isPresent()
                        || Boolean.parseBoolean(conf.getConfString("spark.sql.legacy.createHiveTableByDefault")));
    }

    /** Returns the table that the statement creates, with the properties that other statements have added. */
    public TableDefinition definition(SQLConf conf, Map<String, String> added) {
        TableDefinition table = new TableDefinition();
        table.schema = plan.tableSchema();
        table.options.putAll(options());
        table.properties.putAll(properties());
        added.forEach((key, value) -> {
            table.properties.keySet().removeIf(key::equalsIgnoreCase);
            table.properties.put(key, value);
        });
        table.location = StatementView.LOCATION.of(spec).orElse(null);
        table.comment = StatementView.COMMENT.of(spec).orElse(null);
        if (Reflect.is(plan, "ReplaceTable")) {
            table.ifExists = IfExists.REPLACE;
        } else if (plan instanceof CreateTable create && create.ignoreIfExists()) {
            table.ifExists = IfExists.KEEP_IF_SAME;
        }
        Optional<SerdeInfo> serde = StatementView.SERDE.of(spec);
        boolean isHive = isHive(conf);
        table.provider = HiveFormats.ofStatement(isHive, StatementView.PROVIDER.of(spec), serde, table, conf)
                .provider();
        for (Transform transform : StatementView.PARTITIONING.of(plan)) {
            // Spark does not use the buckets of a Hive table when it reads one.
            if (!isHive
                    || !transform.name().endsWith("bucket")
                    || table.format().hasOwnMetadata()) {
                add(transform, table);
            }
        }
        if (isHive) {
            HiveProperties.apply(
                    table,
                    serde.map(info -> Scala.map(info.serdeProperties(), String.class, String.class))
                            .orElse(Map.of()));
        }
        if (table.options.keySet().stream().anyMatch(Sizing::isOurs)) {
            throw new BadDeclaration("OPTIONS", "planunit properties work only in the TBLPROPERTIES, not in OPTIONS");
        } else if (!StatementView.COLLATION
                .find(spec)
                .orElse(Optional.empty())
                .orElse("UTF8_BINARY")
                .equalsIgnoreCase("UTF8_BINARY")) {
            throw new BadDeclaration("COLLATION", "a default collation cannot be declared: add COLLATE to each column");
        }
        return table;
    }

    private Map<String, String> properties() {
        return StatementView.PROPERTIES.of(spec);
    }

    private Map<String, String> options() {
        if (StatementView.OPTION_LIST.find(spec).isEmpty()) {
            return StatementView.OPTIONS.of(spec);
        }
        Map<String, String> options = new LinkedHashMap<>();
        for (Object pair : StatementView.OPTION_VALUES.of(StatementView.OPTION_LIST.of(spec))) {
            Tuple2<?, ?> option = (Tuple2<?, ?>) pair;
            String key = option._1().toString();
            if (!(option._2() instanceof Literal literal)) {
                throw new BadDeclaration(key, "the option " + key + " must be a plain value");
            }
            options.put(key, literal.toString());
        }
        return options;
    }

    private static void add(Transform transform, TableDefinition table) {
        boolean hasMetadata = table.format().hasOwnMetadata();
        if (hasMetadata) {
            table.transforms.add(transform);
        }
        switch (transform.name()) {
            case "identity" -> table.partitionColumns.add(column(transform.references()[0]));
            case "bucket", "sorted_bucket" -> {
                // The arguments are the count and then the keys, or the keys, the count and the sort columns.
                List<String> before = new ArrayList<>();
                List<String> after = new ArrayList<>();
                List<String> current = before;
                for (Expression argument : transform.arguments()) {
                    if (argument instanceof NamedReference reference) {
                        current.add(column(reference));
                    } else {
                        table.buckets = ((Number)
                                        ((org.apache.spark.sql.connector.expressions.Literal<?>) argument).value())
                                .intValue();
                        current = after;
                    }
                }
                table.bucketColumns = before.isEmpty() ? after : before;
                table.sortColumns = before.isEmpty() ? List.of() : after;
            }
            default -> {
                if (!hasMetadata) {
                    throw new BadDeclaration(
                            "PARTITIONED",
                            "a table of plain files can be partitioned only by columns, not by "
                                    + transform.describe());
                }
            }
        }
    }

    private static String column(NamedReference reference) {
        return String.join(".", reference.fieldNames());
    }
}
