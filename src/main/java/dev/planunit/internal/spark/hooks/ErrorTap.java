package dev.planunit.internal.spark.hooks;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.spark.sql.AnalysisException;
import scala.Function1;

/**
 * Hears of each error that Spark is about to throw, on the thread that makes it. Spark has no listener for that, but it
 * looks the wording of each error up by its condition, such as {@code UNRESOLVED_COLUMN}.
 */
public final class ErrorTap {
    private static final String KNOWN_CONDITION = "PATH_NOT_FOUND";

    private static final String DELTA_HELPER = "org.apache.spark.sql.delta.DeltaThrowableHelper";

    private ErrorTap() {}

    /** The JVM has one tap, with its first user's listener. The result ends this use of the tap. */
    public static Runnable install(Consumer<String> listener) {
        return Jvm.share(ErrorTap.class, undo -> {
            Jvm.prove("notice planning errors", ErrorTap::hearsAnError);
            undo.add(tap(sparksWordings(), listener));
            if (Reflect.findType(DELTA_HELPER).isPresent()) {
                undo.add(tap(Reflect.call(Reflect.scalaObject(DELTA_HELPER), "errorClassReader"), listener));
            }
        });
    }

    private static boolean hearsAnError() {
        Set<String> heard = ConcurrentHashMap.newKeySet();
        Runnable remove = tap(sparksWordings(), heard::add);
        try {
            Reflect.create(AnalysisException.class, KNOWN_CONDITION, Scala.map(Map.of("path", "")));
        } finally {
            remove.run();
        }
        return heard.contains(KNOWN_CONDITION);
    }

    private static Object sparksWordings() {
        return Reflect.call(Reflect.scalaObject("org.apache.spark.SparkThrowableHelper"), "errorReader");
    }

    private static Runnable tap(Object reader, Consumer<String> listener) {
        Object wordings = Fields.get(reader, "errorInfoMap");
        Function1<Object, Object> lookUp = condition -> Reflect.call(wordings, "apply", condition);
        Subclass tapped = Subclass.of(Reflect.type("scala.collection.immutable.Map$WithDefault"), Set.of("get"));
        Subclass.Overrides get = (self, method, arguments) -> {
            listener.accept((String) arguments[0]);
            return Reflect.call(wordings, method, arguments);
        };
        return Fields.replace(reader, "errorInfoMap", tapped.create(get, wordings, lookUp));
    }
}
