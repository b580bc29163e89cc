package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.model.TableProfile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;

/**
 * A declared table that a dry run may have to declare anew, because its job writes to it.
 *
 * @param definition without a size
 */
public record WriteTarget(TableDefinition definition, Layout layout) {
    /** Tables that are declared alike share a profile, so these have no name or location. */
    private record Definitions(Map<TableProfile, TableDefinition> byProfile) {}

    private static Map<TableProfile, TableDefinition> definitions() {
        return Jvm.part(Definitions.class, () -> new Definitions(Collections.synchronizedMap(new WeakHashMap<>())))
                .byProfile;
    }

    public static void remember(Layout layout, TableDefinition definition) {
        definitions().put(layout.profile(), definition.emptied());
    }

    public static WriteTarget of(Layout layout, List<String> name, Optional<String> location) {
        TableDefinition definition =
                Objects.requireNonNull(definitions().get(layout.profile())).emptied();
        definition.name = name;
        definition.location = location.orElse(null);
        return new WriteTarget(definition, layout);
    }

    public static WriteTarget of(DeclaredTables.Declared declared) {
        return of(declared.layout(), List.of(), declared.location());
    }
}
