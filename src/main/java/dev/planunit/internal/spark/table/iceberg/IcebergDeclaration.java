package dev.planunit.internal.spark.table.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.IcebergLayout;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.data.layout.TransformedColumn;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.MissingMember;
import dev.planunit.internal.spark.session.CatalogSettings;
import dev.planunit.internal.spark.table.PendingTable;
import dev.planunit.internal.spark.table.TableColumns;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.spark.table.TableDefinition.IfExists;
import dev.planunit.internal.spark.table.TableNames;
import dev.planunit.internal.spark.table.TableProfiles;
import dev.planunit.internal.spark.table.WriteTarget;
import dev.planunit.internal.spark.table.files.Interception;
import dev.planunit.internal.spark.table.files.Mount;
import dev.planunit.internal.spark.table.iceberg.IcebergCatalogs.Place;
import dev.planunit.internal.text.Secrets;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/** One Iceberg table on its way into a session: real metadata in the catalog's local warehouse, over made-up files. */
public final class IcebergDeclaration implements PendingTable {
    private final SparkSession spark;
    private final TableDefinition definition;
    private final ZoneId zone;
    private final IcebergProperties properties;
    private final IcebergSchema schema;
    private final List<PartitionTransform> partitioning;
    private final Object spec;
    private final IcebergSortOrder order;
    private final Optional<Path> location;
    private final String id;
    private final DeclaredIcebergTable declared;
    private final boolean replaces;

    public IcebergDeclaration(SparkSession spark, TableDefinition definition) {
        this.spark = spark;
        this.definition = definition;
        IcebergCatalogs.requireLibrary();
        refuseWhatIcebergLacks(definition);
        IcebergCatalogs.requireUsable(spark, definition.name);
        zone = TableColumns.timeZone(spark);
        properties = new IcebergProperties(definition);
        try {
            schema = IcebergSchema.convert(
                    (StructType) CharVarcharUtils.replaceCharVarcharWithString(definition.schema));
            partitioning = partitioning();
            spec = IcebergTableView.TO_SPEC.of(
                    IcebergTableView.type("spark.Spark3Util"),
                    schema.iceberg(),
                    partitioning.stream().map(IcebergTransforms::toSpark).toArray(Transform[]::new));
            order = IcebergSortOrder.parse(spark, properties.sortOrder, schema);
        } catch (RuntimeException e) {
            throw asBadDeclaration(e);
        }
        location = Optional.ofNullable(definition.location).map(path -> Interception.qualify(spark, path));
        LocalDate today = CurrentTest.today().date(zone);
        id = UUID.nameUUIDFromBytes(List.of(
                                definition.name,
                                definition.schema.json(),
                                partitioning,
                                order,
                                definition.properties,
                                definition.options,
                                definition.written,
                                String.valueOf(definition.provenance),
                                location,
                                List.of(definition.partitionValuesKnown, definition.sizeDeclared, zone, today))
                        .toString()
                        .getBytes(UTF_8))
                .toString();
        declared = DeclaredIcebergTable.known().computeIfAbsent(id, key -> declare(today));
        WriteTarget.remember(declared.layout().layout(), definition);
        replaces = IcebergCatalogs.find(spark, definition.name)
                .filter(this::isTaken)
                .isPresent();
    }

    @Override
    public boolean replaces() {
        return replaces;
    }

    @Override
    public Runnable apply() {
        IcebergCatalogs.standIn(spark, IcebergCatalogs.catalogOf(spark, definition.name));
        Place place = IcebergCatalogs.find(spark, definition.name).orElseThrow();
        if (place.isInSessionCatalog()) {
            TableNames.ensureDatabase(
                    spark.sessionState().catalog(), place.parts().get(0));
        }
        remove();
        Map<String, String> all = new HashMap<>(properties.iceberg);
        all.put(DeclaredIcebergTable.PROPERTY, id);
        all.put("write.data.path", declared.root());
        try {
            Object transaction = IcebergTableView.CREATE.of(place.catalog(), place.name(), schema.iceberg(), spec, all);
            fill(IcebergTableView.NEW_TABLE.of(transaction));
            IcebergTableView.COMMIT_ALL.of(transaction);
        } catch (RuntimeException e) {
            throw asBadDeclaration(e);
        }
        Map<String, String> settings = CatalogSettings.of(spark.sharedState());
        String key = IcebergTables.DECLARED + String.join(".", definition.name);
        String before = settings.put(key, id);
        return Undo.of(undo -> {
            undo.add(() -> settings.compute(key, (same, value) -> before));
            location.ifPresent(path -> undo.add(Interception.mount(spark, path, declared.address())));
        });
    }

    @Override
    public void remove() {
        IcebergCatalogs.find(spark, definition.name)
                .filter(place ->
                        place.table().flatMap(DeclaredIcebergTable::idOf).isPresent())
                .ifPresent(place -> IcebergTableView.DROP.of(place.catalog(), place.name(), false));
    }

    private void fill(Object table) {
        order.applyTo(table);
        if (declared.layout().layout().bytes() > 0) {
            IcebergManifests manifests = new IcebergManifests(declared, table, properties.version(), zone);
            manifests.appendDataFiles();
            if (properties.deleteFiles > 0) {
                manifests.appendDeleteFiles(properties.deleteFiles, properties.deleteBytes);
            }
            manifests.addDistinctCounts();
        }
    }

    private static void refuseWhatIcebergLacks(TableDefinition table) {
        if (table.name.isEmpty()) {
            throw new BadDeclaration("an Iceberg table needs a name, such as lake.web.clicks");
        } else if (table.schema.fields().length == 0) {
            throw new BadDeclaration("it has no columns");
        } else if (!table.clusterColumns.isEmpty()) {
            throw new BadDeclaration(
                    "CLUSTER",
                    "Iceberg has no CLUSTER BY: write '" + IcebergSortOrder.PROPERTY + "' = '"
                            + String.join(", ", table.clusterColumns) + "' in TBLPROPERTIES");
        } else if (!table.generated.isEmpty()) {
            throw new BadDeclaration(
                    "GENERATED", "Iceberg has no generated columns: partition by a transform, such as days(ts)");
        } else if (table.properties.keySet().stream().anyMatch(Sizing.CATALOG_SIZE::equalsIgnoreCase)) {
            throw new BadDeclaration(
                    Sizing.CATALOG_SIZE,
                    "Iceberg takes no size from the catalog, but estimates it from '" + Sizing.ROWS + "'");
        }
    }

    /** The builder names transforms as text, and lists each column that it has values for. */
    private List<PartitionTransform> partitioning() {
        List<PartitionTransform> all = new ArrayList<>();
        definition.transforms.forEach(transform -> all.add(IcebergTransforms.ofSpark(transform)));
        if (all.isEmpty()) {
            definition.partitionColumns.forEach(text -> all.add(IcebergTransforms.parse(spark, text)));
            List<PartitionTransform> listed = List.copyOf(all);
            all.removeIf(plain -> plain.isIdentity()
                    && listed.stream()
                            .anyMatch(other ->
                                    !other.isIdentity() && other.column().equalsIgnoreCase(plain.column())));
            definition.bucketColumns.forEach(column ->
                    all.add(new PartitionTransform(PartitionTransform.Function.BUCKET, column, definition.buckets)));
        }
        return all.stream().map(one -> schema.resolve(one, "PARTITIONED")).toList();
    }

    private DeclaredIcebergTable declare(LocalDate today) {
        IcebergLayout layout = new IcebergLayout(
                shape(),
                properties.sizing,
                definition.written,
                today,
                definition.partitionValuesKnown,
                definition.sizeDeclared,
                (sizing, files, identities, known) ->
                        TableProfiles.of(definition, sizing, files, schema.spark(), identities, known));
        Layout whole = layout.layout();
        // Iceberg knows each file's partition from its metadata, so all lie in one folder.
        Layout flat = new Layout(
                TableFormat.PARQUET,
                whole.suffix(),
                whole.bytes(),
                whole.files(),
                0,
                List.of(),
                true,
                whole.sizeDeclared(),
                "",
                whole.profile());
        return new DeclaredIcebergTable(
                layout,
                Optional.ofNullable(definition.location).map(Secrets::redact),
                Mount.address(String.join(".", definition.name), flat, null),
                properties);
    }

    private IcebergLayout.Shape shape() {
        List<TransformedColumn> sources = new ArrayList<>();
        for (PartitionTransform transform : partitioning) {
            if (partitioning.stream()
                    .anyMatch(other -> other != transform
                            && other.column().equals(transform.column())
                            && (other.isIdentity() || other.isBucket() == transform.isBucket()))) {
                throw new BadDeclaration(
                        "PARTITIONED", "only one of the transforms of " + transform.column() + " can be declared");
            } else if (!transform.isBucket()) {
                IcebergValues values = schema.values(transform.column(), zone)
                        .orElseThrow(() -> new BadDeclaration(
                                transform.column(),
                                "the partition column " + transform.column()
                                        + " must be a number, string, date, timestamp or boolean"));
                sources.add(new TransformedColumn(transform, values.type()));
            }
        }
        return new IcebergLayout.Shape(
                Arrays.stream(schema.spark().fields())
                        .map(field -> new Sizing.Column(
                                field.name(), SqlType.of(field.dataType().typeName())))
                        .toList(),
                sources,
                partitioning.stream().filter(PartitionTransform::isBucket).toList(),
                order.leadingColumn(partitioning),
                properties.files());
    }

    /** Refuses a name that is taken for good. */
    private boolean isTaken(Place place) {
        if (TableNames.isTempView(spark.sessionState().catalog(), definition.name)) {
            throw new BadDeclaration("a temporary view of this name exists, which queries would read instead");
        } else if (!place.plugin().tableExists(place.identifier())) {
            return false;
        }
        String existing = place.table()
                .flatMap(DeclaredIcebergTable::idOf)
                .orElseThrow(() ->
                        new BadDeclaration("a real table, or one of another format, has this name: drop it first"));
        // One that this JVM does not know was left in a local warehouse by an earlier run.
        if (DeclaredIcebergTable.known().containsKey(existing)
                && (definition.ifExists == IfExists.FAIL
                        || (definition.ifExists == IfExists.KEEP_IF_SAME && !existing.equals(id)))) {
            throw new BadDeclaration("a table of this name is already declared. To change it, use CREATE OR REPLACE"
                    + " TABLE or the builder's replace()");
        }
        return true;
    }

    private static RuntimeException asBadDeclaration(RuntimeException e) {
        boolean refused = e instanceof IllegalArgumentException
                || e instanceof UnsupportedOperationException
                || e.getClass().getName().startsWith("org.apache.iceberg.exceptions.Validation");
        return e instanceof BadDeclaration || e instanceof MissingMember || !refused
                ? e
                : new BadDeclaration("Iceberg refuses it: " + e.getMessage());
    }
}
