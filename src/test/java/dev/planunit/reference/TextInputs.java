package dev.planunit.reference;

import dev.planunit.Plans;
import dev.planunit.cli.Cli;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.Cases;
import dev.planunit.testing.Tpcds;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The plan texts and event logs, and what the command line makes of them. */
final class TextInputs {
    private static final Path SHARED = Path.of(System.getProperty("shared.dir"));
    private static final Path RESOURCES = Path.of("src/test/resources");

    private TextInputs() {}

    static void planTexts(ReferenceText text) {
        Stream.of(SHARED.resolve("explain"), RESOURCES.resolve("cli"))
                .flatMap(folder -> Stream.of(folder.toFile().listFiles((parent, name) -> name.endsWith(".txt"))))
                .sorted()
                .forEach(file -> text.entry(file.getName(), () -> {
                    text.add(Cli.run("show", file));
                    text.plan(Plans.parse(TextFiles.read(file.toPath())));
                }));
        Tpcds.queryNames().forEach(name -> text.query(name, () -> Plans.parse(Tpcds.approvedPlan(name))));
        SparkSession spark = Cases.session();
        TextFiles.read(RESOURCES.resolve("cases/queries.txt"))
                .lines()
                .filter(line -> line.contains(": SELECT"))
                .forEach(line -> text.query(line, () -> {
                    String explain = "EXPLAIN FORMATTED " + line.split(": ", 2)[1];
                    return Plans.parse(spark.sql(explain).first().getString(0));
                }));
    }

    static void eventLogs(ReferenceText text) {
        List<Path> logs = List.of(
                RESOURCES.resolve("dev/planunit/eventlogs/good.zstd"),
                RESOURCES.resolve("dev/planunit/eventlogs/slow.zstd"),
                SHARED.resolve("eventlogs/databricks-11.3.zstd"));
        Path tables = Path.of("target/reference/tables.sql");
        for (Path log : logs) {
            text.entry(log.getFileName().toString(), () -> {
                text.job(Plans.fromEventLog(log));
                text.add(Cli.run("show", log));
                text.add(Cli.run("check", log));
                Cli declared = Cli.run("tables", log);
                text.add(declared);
                TextFiles.write(tables, declared.out());
                for (Path other : logs) {
                    text.add(Cli.run("diff", log, other));
                    text.add(Cli.run("tables", "--check", tables, other));
                }
            });
        }
    }
}
