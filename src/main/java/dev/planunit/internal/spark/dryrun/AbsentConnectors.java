package dev.planunit.internal.spark.dryrun;

import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import scala.collection.immutable.Map;

/** Where Spark looks for a connector that production has and the test lacks, it finds one that can only be written to. */
final class AbsentConnectors extends ClassLoader {
    private final Set<String> formats;
    private final Runnable beforeSourceLookup;

    @SuppressWarnings("ThreadLocalUsage") // It ends with the dry run.
    private final ThreadLocal<String> lastAskedFor = new ThreadLocal<>();

    /** @param beforeSourceLookup run each time that Spark looks for a data source by its name */
    AbsentConnectors(Set<String> formats, Runnable beforeSourceLookup) {
        super("planunit-connectors", Thread.currentThread().getContextClassLoader());
        this.formats = formats;
        this.beforeSourceLookup = beforeSourceLookup;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        for (String format : formats) {
            if (name.equalsIgnoreCase(format + ".DefaultSource")) {
                lastAskedFor.set(format);
                return Sink.class;
            }
        }
        throw new ClassNotFoundException(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        if (name.endsWith(DataSourceRegister.class.getName())) {
            beforeSourceLookup.run();
        }
        return super.getResources(name);
    }

    /** Spark creates one right after it has looked the class up. */
    public static final class Sink implements CreatableRelationProvider, DataSourceRegister {
        private final String format =
                DryRun.current().orElseThrow().connectors().lastAskedFor.get();

        @Override
        public String shortName() {
            return format;
        }

        @Override
        public BaseRelation createRelation(
                SQLContext context, SaveMode mode, Map<String, String> options, Dataset<Row> rows) {
            throw new IllegalStateException("The stand-in for " + format + " writes nothing");
        }
    }
}
