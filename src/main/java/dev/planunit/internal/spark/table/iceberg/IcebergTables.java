package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.spark.session.CatalogSettings;
import dev.planunit.internal.spark.table.WriteTarget;
import dev.planunit.internal.spark.table.export.ExportedTable;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Finds a session's Iceberg tables, which lie outside the session catalog. */
public final class IcebergTables {
    /** The start of the settings that list a session's declared tables, which saves asking each of its catalogs. */
    static final String DECLARED = CatalogSettings.PREFIX + "iceberg.";

    private IcebergTables() {}

    public static Optional<ExportedTable> export(SparkSession spark, List<String> name) {
        return IcebergCatalogs.find(spark, name)
                .flatMap(place -> place.table().map(table -> IcebergExport.of(spark, place, table)));
    }

    public static Optional<WriteTarget> target(SparkSession spark, List<String> name) {
        return IcebergCatalogs.find(spark, name)
                .flatMap(IcebergCatalogs.Place::table)
                .flatMap(DeclaredIcebergTable::behind)
                .map(table -> WriteTarget.of(table.layout().layout(), name, table.location()));
    }

    /** Keeps whatever has or gets this name in memory, until the result is run. */
    public static Runnable hide(SparkSession spark, List<String> name) {
        return IcebergCatalogs.find(spark, name)
                .map(IcebergTables::keepInMemory)
                .orElse(() -> {});
    }

    private static Runnable keepInMemory(IcebergCatalogs.Place place) {
        Object real = place.catalog();
        Object name = place.name();
        Object memory = IcebergTableView.inMemoryCatalog(place.plugin().name(), name);
        Class<?> type = IcebergTableView.type("catalog.Catalog");
        return Patches.icebergCatalog(
                place.plugin(),
                Proxy.newProxyInstance(
                        type.getClassLoader(),
                        new Class<?>[] {type},
                        (proxy, method, arguments) -> arguments == null
                                ? Reflect.invoke(method, real)
                                : Reflect.invoke(method, name.equals(arguments[0]) ? memory : real, arguments)));
    }

    public static Stream<Layout> layouts(SparkSession spark) {
        return new TreeMap<>(CatalogSettings.of(spark.sharedState()))
                .entrySet().stream()
                        .filter(setting -> setting.getKey().startsWith(DECLARED))
                        .flatMap(setting ->
                                Stream.ofNullable(DeclaredIcebergTable.known().get(setting.getValue())))
                        .map(table -> table.layout().layout());
    }
}
