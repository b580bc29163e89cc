package dev.planunit.internal.spark.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.jvm.Jvm;
import dev.planunit.table.Tables;
import dev.planunit.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsTracer;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
class HooksTest {
    /** The classes at the places where hooks go. */
    private static List<Object> places(SparkSession spark) throws IOException {
        SparkContext context = spark.sparkContext();
        Configuration conf = context.hadoopConfiguration();
        List<Object> objects = new ArrayList<>(Fields.<List<?>>get(context.listenerBus(), "queues"));
        objects.addAll(Fields.<Map<?, ?>>get(conf, "CACHE_CLASSES").values());
        objects.addAll(List.of(
                context.dagScheduler().eventProcessLoop(),
                context.env().blockManager().master(),
                spark.sharedState().externalCatalog(),
                FsTracer.get(conf),
                FileSystem.getLocal(conf).getRawFileSystem(),
                Fields.get(Fields.get(FileSystem.getLocal(conf), "CACHE"), "map")));
        return objects.stream()
                .map(Object::getClass)
                .filter(type -> type.getName().startsWith("dev.planunit"))
                .<Object>map(Class::getSimpleName)
                .distinct()
                .toList();
    }

    static class InANewJvm {
        public static void main(String[] arguments) throws IOException {
            SparkSession spark = PlanSessions.create();
            SparkSession other = PlanSessions.create();
            System.out.println("seen at first " + places(spark));
            Plans.dryRun(spark, () -> {
                spark.range(1).write().csv("s3a://made-up/out");
                System.out.println("seen in a dry run " + places(spark).size());
            });
            System.out.println("seen after it " + places(spark));
            for (SparkSession session : List.of(spark, other)) {
                Tables.of(session)
                        .table("t")
                        .columns("id INT")
                        .location("s3a://made-up/t")
                        .size("1 GB")
                        .declare();
            }
            spark.close();
            System.out.println("seen for the other session " + places(other).contains("GuardedCache"));
            other.close();
            System.out.println("seen at last " + places(other));
        }
    }

    /** In this JVM, the sessions of other tests may still use some. */
    @Test
    @Tag("slow")
    @Tag("every-line")
    void eachHookIsRemovedWithItsLastUser(@TempDir Path project) throws Exception {
        assertThat(ChildJvm.output(project, ChildJvm.OPENS, InANewJvm.class).lines())
                .filteredOn(line -> line.startsWith("seen") || line.contains("Exception"))
                .containsExactly(
                        "seen at first []",
                        "seen in a dry run 8",
                        "seen after it []",
                        "seen for the other session true",
                        "seen at last []");
    }

    @Test
    void aHookThatFailsItsProofLeavesNothingBehind() {
        List<String> steps = new ArrayList<>();

        assertThatThrownBy(() -> Jvm.share(steps.getClass(), undo -> {
                    undo.add(() -> steps.add("removed"));
                    Jvm.prove("do the impossible", () -> false);
                }))
                .hasMessageStartingWith("PlanUnit cannot do the impossible");

        assertThat(steps).containsExactly("removed");
    }
}
