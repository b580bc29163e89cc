package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.layout.IcebergLayout;
import dev.planunit.internal.data.layout.Layout;
import dev.planunit.internal.data.layout.MadeUpFile;
import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.compat.IcebergView;
import dev.planunit.internal.spark.table.files.Mount;
import dev.planunit.plan.Volume;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What was declared of an Iceberg table. All sessions that declare it in the same way share one. */
public final class DeclaredIcebergTable {
    /** The table property that leads from Iceberg's metadata back to the declaration. */
    static final String PROPERTY = "planunit.declaration";

    private static final String FILE_PREFIX = "/part-";

    private record Known(Map<String, DeclaredIcebergTable> byId) {}

    private final IcebergLayout layout;
    private final Optional<String> location;
    private final String address;
    private final Volume volume;
    private SoftReference<List<IcebergManifests.Manifest>> manifests = new SoftReference<>(null);

    DeclaredIcebergTable(
            IcebergLayout layout, Optional<String> location, String address, IcebergProperties properties) {
        this.layout = layout;
        this.location = location;
        this.address = address;
        Layout whole = layout.layout();
        long files = whole.volume().files();
        volume = new Volume(
                whole.partitions(),
                files + Math.min(files, properties.deleteFiles),
                whole.bytes() + properties.deleteBytes);
    }

    /** Empty for a real table. */
    public static Optional<DeclaredIcebergTable> behind(Object icebergTable) {
        return idOf(icebergTable).map(known()::get);
    }

    static Optional<String> idOf(Object icebergTable) {
        return Optional.ofNullable((String) ((Map<?, ?>) IcebergTableView.PROPERTIES.of(icebergTable)).get(PROPERTY));
    }

    static Map<String, DeclaredIcebergTable> known() {
        return Jvm.part(Known.class, () -> new Known(new ConcurrentHashMap<>())).byId;
    }

    public IcebergLayout layout() {
        return layout;
    }

    /** With its delete files. */
    public Volume volume() {
        return volume;
    }

    /** As it was declared, without credentials. */
    public Optional<String> location() {
        return location;
    }

    /** Returns the made-up files that a scan of the table reads. */
    public List<MadeUpFile> filesOf(Object scan) {
        List<MadeUpFile> all = layout.files();
        return ((List<?>) IcebergView.TASKS.of(scan))
                .stream()
                        .map(task -> IcebergTableView.PATH
                                .of(IcebergView.FILE.of(task))
                                .toString())
                        .filter(path -> path.startsWith(Mount.SCHEME))
                        .map(path -> all.get(numberOf(path)))
                        .toList();
    }

    private static int numberOf(String path) {
        return Integer.parseInt(path, path.lastIndexOf(FILE_PREFIX) + FILE_PREFIX.length(), path.lastIndexOf('.'), 10);
    }

    String address() {
        return address;
    }

    /** Where its data files seem to be. Each attempt to read or write there is refused. */
    String root() {
        return Mount.SCHEME + ":/" + address;
    }

    String path(int file) {
        return root() + FILE_PREFIX + file + layout.layout().suffix();
    }

    /** Manifests do not name the table's location, so those of the first session serve all others. */
    synchronized List<IcebergManifests.Manifest> manifests(Supplier<List<IcebergManifests.Manifest>> write) {
        List<IcebergManifests.Manifest> all = manifests.get();
        if (all == null) {
            all = write.get();
            manifests = new SoftReference<>(all);
        }
        return all;
    }
}
