package dev.planunit.benchmark;

import dev.planunit.PlanSessions;
import dev.planunit.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The 103 TPC-DS queries on tables declared at scale factor 100. */
final class TpcdsQueries {
    static final Path TABLES = Path.of(System.getProperty("shared.dir", "../../shared"), "tpcds", "tables.sql");
    static final Path FOLDER = Path.of("../target/tpcds/tpcds");

    private TpcdsQueries() {}

    static SparkSession session() {
        SparkSession spark = PlanSessions.create();
        Tables.of(spark).load(TABLES);
        return spark;
    }

    static List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                texts.add(Files.readString(file));
            }
        }
        return texts;
    }
}
