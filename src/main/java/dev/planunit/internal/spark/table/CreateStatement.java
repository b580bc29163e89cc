package dev.planunit.internal.spark.table;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.table.TableDefinition.IfExists;
import dev.planunit.internal.table.BadDeclaration;
import dev.planunit.internal.table.Sizing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** A {@code CREATE TABLE} or {@code REPLACE TABLE} statement as Spark's parser gives it. */
final class CreateStatement {
    private final Object plan;
    private final Object spec;

    private CreateStatement(Object plan) {
        this.plan = plan;
        this.spec = Reflect.call(plan, "tableSpec");
    }

    /** Also those that end in {@code AS SELECT}. */
    static Optional<CreateStatement> of(Object plan) {
        return Reflect.has(plan, "tableSpec") ? Optional.of(new CreateStatement(plan)) : Optional.empty();
    }

    List<String> name() {
        return Scala.list(Reflect.call(plan, "name"), "nameParts", String.class);
    }

    Optional<String> location() {
        return Scala.optional(spec, "location", String.class);
    }

    boolean isDeclaration() {
        return !Reflect.has(plan, "query") && properties().keySet().stream().anyMatch(Sizing::isOurs);
    }

    TableDefinition definition(SQLConf conf) {
        TableDefinition table = new TableDefinition();
        table.name = name();
        table.schema = (StructType) Reflect.call(plan, "tableSchema");
        table.options.putAll(options());
        table.properties.putAll(properties());
        table.location = location().orElse(null);
        table.comment = Scala.optional(spec, "comment", String.class).orElse(null);
        if (Reflect.is(plan, "ReplaceTable")) {
            table.ifExists = IfExists.REPLACE;
        } else if ((Boolean) Reflect.call(plan, "ignoreIfExists")) {
            table.ifExists = IfExists.KEEP_IF_SAME;
        }
        Optional<Object> serde = Scala.optional(spec, "serde", Object.class);
        table.format =
                Formats.ofStatement(Scala.optional(spec, "provider", String.class), serde, table.properties, conf);
        for (Transform transform : Scala.list(plan, "partitioning", Transform.class)) {
            // Spark does not use the buckets of a Hive table when it reads one.
            if (serde.isEmpty() || !transform.name().endsWith("bucket")) {
                add(transform, table);
            }
        }
        if (table.options.keySet().stream().anyMatch(Sizing::isOurs)) {
            throw new BadDeclaration("OPTIONS", "planunit properties belong in TBLPROPERTIES, not in OPTIONS");
        } else if (Reflect.has(spec, "collation")
                && !Scala.optional(spec, "collation", String.class)
                        .orElse("UTF8_BINARY")
                        .equalsIgnoreCase("UTF8_BINARY")) {
            throw new BadDeclaration("COLLATION", "a default collation cannot be declared: add COLLATE to each column");
        }
        return table;
    }

    private Map<String, String> properties() {
        return Scala.map(Reflect.call(spec, "properties"), String.class, String.class);
    }

    private Map<String, String> options() {
        if (!Reflect.has(spec, "optionExpression")) {
            return Scala.map(Reflect.call(spec, "options"), String.class, String.class);
        }
        Map<String, String> options = new LinkedHashMap<>();
        for (Tuple2<?, ?> option : Scala.list(Reflect.call(spec, "optionExpression"), "options", Tuple2.class)) {
            String key = option._1().toString();
            if (!(option._2() instanceof Literal literal)) {
                throw new BadDeclaration(key, "the option " + key + " must be a plain value");
            }
            options.put(key, literal.toString());
        }
        return options;
    }

    private static void add(Transform transform, TableDefinition table) {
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
                        table.buckets = ((Number) Reflect.call(argument, "value")).intValue();
                        current = after;
                    }
                }
                table.bucketColumns = before.isEmpty() ? after : before;
                table.sortColumns = before.isEmpty() ? List.of() : after;
            }
            case "cluster_by" -> {
                // For plain files this is a remark in the catalog that no plan depends on.
            }
            default ->
                throw new BadDeclaration(
                        "PARTITIONED",
                        "a table of plain files can be partitioned only by columns, not by " + transform.describe());
        }
    }

    private static String column(NamedReference reference) {
        return String.join(".", reference.fieldNames());
    }
}
