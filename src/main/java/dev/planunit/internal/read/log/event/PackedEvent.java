package dev.planunit.internal.read.log.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jpountz.lz4.LZ4Factory;

/** A plan's event, compressed until the plan is asked for. A long run has thousands, and their JSON is slow to read twice. */
final class PackedEvent {
    private final long id;
    private final byte[] bytes;
    private final int length;

    /** Keeps the text and the tree. */
    PackedEvent(PlanEvent event) {
        id = event.id();
        ByteArrayOutputStream buffer =
                new ByteArrayOutputStream(2 * event.text().length() + 1024);
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(buffer))) {
            write(event.text(), out);
            for (ListedOperator operator : event.root().all()) {
                write(operator, out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        length = buffer.size();
        bytes = LZ4Factory.safeInstance().fastCompressor().compress(buffer.toByteArray());
    }

    private static void write(ListedOperator operator, DataOutputStream out) throws IOException {
        write(operator.name, out);
        write(operator.line, out);
        out.writeInt(operator.metadata.size());
        for (Map.Entry<String, String> part : operator.metadata.entrySet()) {
            write(part.getKey(), out);
            write(part.getValue(), out);
        }
        out.writeInt(operator.metrics.size());
        for (ListedOperator.Accumulator metric : operator.metrics) {
            out.writeLong(metric.id());
            write(metric.name(), out);
            write(metric.unit(), out);
        }
        out.writeInt(operator.children.size());
    }

    private static void write(String text, DataOutputStream out) throws IOException {
        byte[] encoded = text.getBytes(UTF_8);
        out.writeInt(encoded.length);
        out.write(encoded);
    }

    int size() {
        return bytes.length;
    }

    PlanEvent unpack() {
        ByteBuffer in =
                ByteBuffer.wrap(LZ4Factory.safeInstance().safeDecompressor().decompress(bytes, length));
        String text = string(in);
        ListedOperator root = new ListedOperator();
        Deque<ListedOperator> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            ListedOperator operator = open.pop();
            fill(operator, in);
            for (int i = operator.children.size() - 1; i >= 0; i--) {
                open.push(operator.children.get(i));
            }
        }
        return new PlanEvent(id, -1, "", "", text, root, null);
    }

    private static void fill(ListedOperator operator, ByteBuffer in) {
        operator.name = string(in);
        operator.line = string(in);
        operator.metadata = new HashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            operator.metadata.put(string(in), string(in));
        }
        for (int left = in.getInt(); left > 0; left--) {
            operator.metrics.add(new ListedOperator.Accumulator(in.getLong(), string(in), string(in)));
        }
        for (int left = in.getInt(); left > 0; left--) {
            operator.children.add(new ListedOperator());
        }
    }

    private static String string(ByteBuffer in) {
        byte[] encoded = new byte[in.getInt()];
        in.get(encoded);
        return new String(encoded, UTF_8);
    }
}
