package dev.planunit.internal.read.log.file;

import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.util.Arrays;

/** Cuts one file into its lines, and holds no more than one of them in memory. */
public final class EventLines {
    /** Takes the events of a log in their order. */
    public interface Listener {
        /** Any other {@link IOException} than a {@link BadLog} says that the event is damaged. */
        void on(Event event) throws IOException;

        /** Notes that events are missing, with the reason as a clause. */
        void onGap(String reason);
    }

    private final Unpacked in;
    private final Listener listener;
    private byte[] buffer = new byte[1 << 18];
    private long line;
    private long events;
    private long damagedLine;

    private EventLines(Unpacked in, Listener listener) {
        this.in = in;
        this.listener = listener;
    }

    static void read(Unpacked in, Listener listener) throws IOException {
        EventLines lines = new EventLines(in, listener);
        try (in) {
            lines.readAll();
        }
        if (lines.damagedLine > 0 || in.isCutOff()) {
            listener.onGap("it is cut off in the middle of an event");
        }
    }

    private void readAll() throws BadLog {
        int start = 0;
        int end = 0;
        for (int count = 0; count >= 0; count = in.read(buffer, end, buffer.length - end)) {
            int limit = end + count;
            for (int next = lineEnd(end, limit); next < limit; next = lineEnd(start, limit)) {
                take(start, next);
                start = next + 1;
            }
            end = limit;
            if (end == buffer.length) {
                makeRoom(start);
                end -= start;
                start = 0;
            }
        }
        take(start, end);
    }

    private int lineEnd(int from, int limit) {
        byte[] bytes = buffer;
        for (int at = from; at < limit; at++) {
            if (bytes[at] == '\n') {
                return at;
            }
        }
        return limit;
    }

    private void makeRoom(int start) throws BadLog {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, buffer.length - start);
        } else if (buffer.length >= TextFiles.MAX_BYTES) {
            throw new BadLog(
                    "line " + (line + 1) + " is longer than the limit of " + Sizes.format(TextFiles.MAX_BYTES));
        } else {
            buffer = Arrays.copyOf(buffer, 2 * buffer.length);
        }
    }

    /** A damaged line is an error only if another follows: the last one may be still being written. */
    private void take(int start, int end) throws BadLog {
        line++;
        int from = start;
        int to = end;
        while (from < to && isPadding(buffer[from])) {
            from++;
        }
        while (from < to && buffer[to - 1] >= 0 && buffer[to - 1] <= ' ') {
            to--;
        }
        if (from == to) {
            return;
        } else if (damagedLine > 0) {
            throw new BadLog("line " + damagedLine + " is " + (events == 0 ? "no Spark event" : "damaged")
                    + "; an event log has one whole JSON object in each line");
        }
        try {
            listener.on(new Event(buffer, from, to));
            events++;
        } catch (BadLog e) {
            throw new BadLog("at line " + line + ", " + e.getMessage());
        } catch (IOException | IllegalStateException | NumberFormatException e) {
            damagedLine = line;
        }
    }

    /** White space, or a part of a byte order mark. */
    private static boolean isPadding(byte first) {
        return (first >= 0 && first <= ' ') || first == (byte) 0xEF || first == (byte) 0xBB || first == (byte) 0xBF;
    }
}
