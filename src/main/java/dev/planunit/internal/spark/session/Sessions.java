package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.SparkVersion;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.Option;

/** Builds sessions that share nothing but the SparkContext. */
public final class Sessions {
    private Sessions() {}

    @SuppressWarnings("unchecked") // Spark's contract for an extension class.
    public static SparkSession create(Map<String, String> settings, Path outputDir) {
        SparkContext context = SharedContext.acquire();
        Path folder = outputDir
                .toAbsolutePath()
                .resolve("spark")
                .resolve(UUID.randomUUID().toString());
        Map<String, String> all = new HashMap<>(Map.of("spark.sql.session.timeZone", "UTC"));
        all.put("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
        all.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:planunit;create=true");
        System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
        all.putAll(settings);
        SparkSessionExtensions extensions = new SparkSessionExtensions();
        for (String name : all.getOrDefault("spark.sql.extensions", "").split(",")) {
            if (!name.isBlank()) {
                ((Function1<Object, ?>) Reflect.create(Reflect.type(name.strip()))).apply(extensions);
            }
        }
        Class<?> type = Reflect.type("org.apache.spark.sql.classic.SparkSession", "org.apache.spark.sql.SparkSession");
        Object none = Option.empty();
        return (SparkSession)
                (SparkVersion.isAtLeast("4.0")
                        ? Reflect.create(type, context, none, none, extensions, Scala.map(all), Scala.map(Map.of()))
                        : Reflect.create(type, context, none, none, extensions, Scala.map(all)));
    }
}
