package dev.planunit.benchmark;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.table.Tables;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.SparkSession;

/** Holds the estimated work of single functions against their task CPU time, both in nanoseconds for each row. */
public final class Prices {
    private static final int ROWS = 1_000_000;
    private static final int ROUNDS = 3;
    private static final double NANOS_PER_UNIT_OF_WORK = 10;
    private static final String TABLE = """
            CREATE TABLE t USING parquet AS
            SELECT *, replace(doc, '}', concat(',"trace":"', repeat(sha2(word, 512), 4), '"}')) AS long_doc FROM (
              SELECT id, int(id % 20) AS g, rand(1) * 100 AS km,
                CAST(1 + rand(2) * 50 AS DECIMAL(6, 2)) AS small,
                CAST(rand(3) * 500 AS DECIMAL(12, 2)) AS fare,
                CAST(rand(4) * 500 AS DECIMAL(30, 6)) AS large,
                timestamp_seconds(1735689600 + id) AS at,
                concat('word', int(rand(5) * 5000)) AS word,
                concat('{"n":', id % 977, ',"app":"v', id % 7, '","key":"', md5(string(id)), '","os":"ios"}') AS doc,
                transform(sequence(1, 8), n -> concat('tag', pmod(hash(id, n), 40))) AS tags,
                transform(sequence(1, 8), n -> id * n) AS numbers
              FROM range(0, %d, 1, 2))""".replace("%d", String.valueOf(ROWS));

    private Prices() {}

    public static void main(String[] none) throws Exception {
        Map<String, String> settings = Map.of("spark.sql.shuffle.partitions", "2");
        SparkSession real = PlanSessions.create(settings);
        real.sql(TABLE);
        real.sql(
                "CREATE TABLE bands USING parquet AS SELECT id * 2D AS low, id * 2D + 2 AS high FROM range(0, 50, 1, 1)");
        String ddl = Tables.of(real)
                .export("t", "bands")
                .withMinAndMax()
                .withSample()
                .ddl();
        SparkSession declared = PlanSessions.create(settings);
        Tables.of(declared).loadSql(ddl.replaceAll("LOCATION '[^']*'", ""));
        AtomicLong nanos = new AtomicLong();
        real.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onStageCompleted(SparkListenerStageCompleted event) {
                nanos.addAndGet(event.stageInfo().taskMetrics().executorCpuTime());
            }
        });
        System.out.println("  measured estimated");
        for (String query : queries()) {
            long fastest = Long.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                real.sql("SELECT " + query).collectAsList();
                real.sparkContext().listenerBus().waitUntilEmpty();
                fastest = Math.min(fastest, nanos.getAndSet(0));
            }
            long work = Plans.ofSql(declared, "SELECT " + query).cost().work().value();
            System.out.printf(
                    Locale.ROOT, "  %8d %9.0f  %s%n", fastest / ROWS, NANOS_PER_UNIT_OF_WORK * work / ROWS, query);
        }
        System.exit(0);
    }

    private static List<String> queries() throws Exception {
        try (InputStream text = Prices.class.getResourceAsStream("/prices.txt")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }
}
