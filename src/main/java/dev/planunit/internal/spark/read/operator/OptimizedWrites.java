package dev.planunit.internal.spark.read.operator;

import dev.planunit.internal.analysis.cost.charge.CostSettings;
import dev.planunit.internal.spark.compat.ChangeView;
import dev.planunit.internal.spark.compat.CommandView;
import dev.planunit.internal.spark.compat.DeltaView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.plan.Fact;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Delta's optimized writes shuffle the rows by partition only when the write runs, so its plan does not show them. */
public final class OptimizedWrites {
    private static final String PROPERTY = "delta.autoOptimize.optimizeWrite";

    private OptimizedWrites() {}

    /** As in Delta, the writer's option goes before the session's setting, and that before the table's property. */
    public static boolean areOn(Query query) {
        return option(query, "optimizeWrite")
                .or(() -> Optional.ofNullable(query.conf().getConfString(CostSettings.OPTIMIZED_WRITES, null)))
                .or(() -> value(properties(query), PROPERTY))
                .map(Boolean::parseBoolean)
                .orElse(false);
    }

    /** An option of the writer. */
    public static Optional<String> option(Query query, String name) {
        LogicalPlan command = query.execution().analyzed();
        return CommandView.V2_OPTIONS
                .find(command)
                .or(() -> CommandView.OPTIONS.find(command))
                .flatMap(options -> value(options, name));
    }

    private static Map<String, String> properties(Query query) {
        LogicalPlan command = query.execution().analyzed();
        if (CommandView.V2_TARGET.find(command).orElse(null) instanceof DataSourceV2Relation target) {
            return target.table().properties();
        } else if (command instanceof SaveIntoDataSourceCommand save
                && Reflect.is(save.dataSource(), "DeltaDataSource")) {
            return Query.attempt(
                            () -> Fact.of(inLog(query, option(query, "path").orElseThrow())))
                    .orElse(Map.of());
        }
        return CommandView.NEW_SPEC
                .find(query.execution().sparkPlan())
                .map(spec -> Scala.map(spec.properties(), String.class, String.class))
                .orElse(Map.of());
    }

    private static Map<String, String> inLog(Query query, String path) {
        Object log = ChangeView.DELTA_LOG_AT.of(DeltaView.object("DeltaLog"), query.session(), path);
        return DeltaView.PROPERTIES.of(DeltaView.METADATA.of(DeltaView.LAST_SNAPSHOT.of(log)));
    }

    private static Optional<String> value(Map<String, String> values, String key) {
        return values.keySet().stream()
                .filter(key::equalsIgnoreCase)
                .findFirst()
                .map(values::get);
    }
}
