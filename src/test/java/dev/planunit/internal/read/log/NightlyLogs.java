package dev.planunit.internal.read.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import dev.planunit.internal.model.Operator;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Two logs of one job, which Spark 3.5 wrote on made-up tables. It joins four days of orders with customers and reads
 * regions. In the slow run customers has grown 25-fold, one customer has most orders, and sorts spill early. The class
 * path and the start events of tasks were removed.
 */
public final class NightlyLogs {
    public static final Path GOOD = Path.of("src/test/resources/dev/planunit/eventlogs/good.zstd");
    public static final Path SLOW = GOOD.resolveSibling("slow.zstd");

    private NightlyLogs() {}

    public static String text(Path log) {
        try (InputStream in = new ZstdInputStream(Files.newInputStream(log))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static EventLog read(byte[] log) {
        return EventLog.read(new ByteArrayInputStream(log), "log", false);
    }

    public static EventLog read(String log) {
        return read(log.getBytes(UTF_8));
    }

    /** All that a check can see of each operator's run. */
    public static List<String> measurements(List<Plan> plans) {
        List<String> lines = new ArrayList<>();
        for (Plan plan : plans) {
            Plan executed = plan.context().executed().value();
            lines.add(executed.outline());
            executed.nodes(Node.class)
                    .forEach(node -> lines.add(Operator.of(node).metrics().toString()));
        }
        return lines;
    }
}
