package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.util.List;
import java.util.function.BooleanSupplier;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;

/** A piece of mutable state as it once was. It can be put back any number of times. */
public interface Saved {
    /** Whether the state is still, or again, as it was saved. */
    boolean isCurrent();

    void restore();

    static Saved of(BooleanSupplier isCurrent, Runnable putBack) {
        return new Saved() {
            @Override
            public boolean isCurrent() {
                return isCurrent.getAsBoolean();
            }

            @Override
            public void restore() {
                if (!isCurrent()) {
                    putBack.run();
                }
            }
        };
    }

    static Saved all(List<Saved> parts) {
        return new Saved() {
            @Override
            public boolean isCurrent() {
                return parts.stream().allMatch(Saved::isCurrent);
            }

            @Override
            public void restore() {
                parts.forEach(Saved::restore);
            }
        };
    }

    /** A Scala {@code var}. */
    static Saved variable(Object owner, String name) {
        Object value = Reflect.run(owner, name);
        return of(() -> Reflect.run(owner, name) == value, () -> Reflect.run(owner, name + "_$eq", value));
    }

    /** The entries of the mutable Scala map that an accessor returns. Keys and values are shared, not copied. */
    @SuppressWarnings({"unchecked", "rawtypes"}) // The map gets back only what it held.
    static Saved entries(Object owner, String accessor) {
        scala.collection.mutable.Map<Object, Object> map = (scala.collection.mutable.Map) Reflect.call(owner, accessor);
        List<Tuple2> entries = Scala.list(map, Tuple2.class);
        BooleanSupplier isCurrent = () -> {
            Iterator<?> now = ((scala.collection.Iterable<?>) map).iterator();
            for (Tuple2<?, ?> entry : entries) {
                // The order is nearly always the same, which saves hashing the keys of 100,000 partitions.
                if (!now.hasNext()
                        || (((Tuple2<?, ?>) now.next())._2() != entry._2()
                                && !(Reflect.call(map, "get", entry._1()) instanceof Option<?> found
                                        && found.isDefined()
                                        && found.get() == entry._2()))) {
                    return false;
                }
            }
            return !now.hasNext();
        };
        return of(isCurrent, () -> {
            Reflect.run(map, "clear");
            Reflect.run(map, "$plus$plus$eq", Scala.seq(entries));
        });
    }
}
