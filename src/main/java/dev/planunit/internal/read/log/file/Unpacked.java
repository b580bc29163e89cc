package dev.planunit.internal.read.log.file;

import dev.planunit.internal.text.Sizes;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plain bytes of one file. Closing it frees the decoder and leaves the file open. */
final class Unpacked implements AutoCloseable {
    static final int BUFFER = 1 << 16;
    /** Logs shrink to between a tenth and a hundredth. */
    private static final int LARGEST_RATIO = 500;

    private static final long ANY_RATIO_UP_TO = 64 << 20;

    private final Counted source;
    private final double storedShare;
    private @Nullable InputStream plain;
    private long delivered;
    private boolean cutOff;

    private static final class Counted extends FilterInputStream {
        long bytes;
        boolean ended;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            bytes += Math.max(0, count);
            ended |= count < 0;
            return count;
        }

        @Override
        public void close() {}
    }

    /** {@code storedShare} is what a zip archive has shrunk the file to, and otherwise 1. */
    Unpacked(InputStream file, double storedShare) {
        source = new Counted(file);
        this.storedShare = storedShare;
    }

    private InputStream open() throws IOException {
        InputStream in = new BufferedInputStream(source, BUFFER);
        Optional<Codec> codec = Codec.of(LogFiles.peek(in));
        return codec.isPresent() ? codec.get().open(in) : in;
    }

    /** As {@link InputStream#read(byte[], int, int)}. Compressed data that stops half-way ends there. */
    int read(byte[] target, int offset, int length) throws BadLog {
        int count;
        try {
            plain = plain == null ? open() : plain;
            // A decoder that meets a cut drops what it has decoded in that call.
            count = cutOff ? -1 : plain.read(target, offset, Math.min(length, BUFFER));
        } catch (BadLog e) {
            throw e;
        } catch (IOException | RuntimeException | Error e) {
            // snappy-java reports some damage as an Error, and runs out of memory on a damaged length.
            refuseUnlessCutOff(e);
            cutOff = true;
            return -1;
        }
        delivered += Math.max(0, count);
        if (delivered > ANY_RATIO_UP_TO + LARGEST_RATIO * storedShare * source.bytes) {
            throw new BadLog("it unpacks to over " + LARGEST_RATIO + " times its size, which no event log does");
        }
        return count;
    }

    private void refuseUnlessCutOff(Throwable failure) throws BadLog {
        if (String.valueOf(failure.getMessage()).contains("Frame requires too much memory")) {
            throw new BadLog("its zstd window needs more memory than the limit of "
                    + Sizes.format(Codec.LARGEST_ZSTD_WINDOW) + "; unpack it with zstd -d --long=31");
        } else if (!source.ended) {
            throw new BadLog(
                    "the file is damaged, and cannot be read beyond " + Sizes.format(delivered) + " of its events");
        }
    }

    boolean isCutOff() {
        return cutOff;
    }

    @Override
    public void close() throws IOException {
        if (plain != null) {
            plain.close();
        }
    }
}
