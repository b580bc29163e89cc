package dev.planunit.benchmark;

import dev.planunit.PlanSessions;
import dev.planunit.table.Tables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/** Declaring partitions, against one tiny INSERT. */
public final class Declaring {
    private static int tables;

    private Declaring() {}

    public static void main(String[] none) throws Exception {
        SparkSession spark = PlanSessions.create();
        spark.sql("CREATE TABLE tiny (id INT) USING parquet");
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        contenders.put("one tiny INSERT", Timing.timed(() -> spark.sql("INSERT INTO tiny VALUES (1)")));
        for (int partitions : List.of(1000, 100_000)) {
            contenders.put("declare " + partitions + " partitions", () -> {
                String name = "t" + tables++;
                double seconds = Timing.seconds(() -> Tables.of(spark)
                        .table(name)
                        .columns("id INT, day INT")
                        .partitionedBy("day")
                        .partitionValues("day", "1.." + partitions)
                        .size("2 TB")
                        .declare());
                spark.sql("DROP TABLE " + name);
                return seconds;
            });
        }
        Timing.print(Timing.alternate(7, contenders));
        System.exit(0);
    }
}
