package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.util.AccumulatorV2;

/** Stands before the block manager, so that a guard can keep cached rows. Computing them again may give others. */
public final class GuardedBlocks extends BlockManagerMaster {
    private GuardedBlocks(BlockManager blocks, SparkContext context) {
        super(blocks.master().driverEndpoint(), blocks.master().driverHeartbeatEndPoint(), context.conf(), true);
    }

    /** Installs the guard, and returns the undo that removes it. */
    public static Runnable install(SparkContext context) {
        BlockManager blocks = context.env().blockManager();
        return Jvm.share(
                blocks, undo -> undo.add(Fields.replaceVal(blocks, "master", new GuardedBlocks(blocks, context))));
    }

    /**
     * For the id of each persisted RDD, what makes Spark use its blocks again after an {@code unpersist} that kept them.
     *
     * @param caches the caches of Datasets that are filled
     */
    public static Map<Integer, Runnable> save(SparkContext context, List<CachedRDDBuilder> caches) {
        Object persisted = Reflect.call(context, "persistentRdds");
        Map<Integer, Runnable> saved = new HashMap<>();
        Scala.map(persisted, Integer.class, RDD.class)
                .forEach((id, rdd) -> saved.put(id, Undo.of(undo -> {
                    undo.add(Fields.save(rdd, "storageLevel"));
                    undo.add(() -> Reflect.run(persisted, "put", id, rdd));
                    caches.stream()
                            .filter(cache -> Reflect.field(cache, "_cachedColumnBuffers") == rdd)
                            .forEach(cache -> Arrays.stream(CachedRDDBuilder.class.getDeclaredFields())
                                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                    .forEach(field -> save(cache, field.getName(), undo)));
                })));
        return saved;
    }

    private static void save(CachedRDDBuilder cache, String field, Undo undo) {
        undo.add(Fields.save(cache, field));
        // Spark 4.2 empties the accumulator that holds the cache's size.
        if (Reflect.field(cache, field) instanceof AccumulatorV2<?, ?> statistic) {
            Object before = statistic.copy();
            undo.add(() -> {
                statistic.reset();
                Reflect.run(statistic, "merge", before);
            });
        }
    }

    @Override
    public void removeRdd(int rddId, boolean blocking) {
        if (Guards.all().stream().noneMatch(guard -> guard.keepsBlocks(rddId))) {
            super.removeRdd(rddId, blocking);
        }
    }
}
