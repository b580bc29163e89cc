package dev.planunit.internal.spark.table.files;

import org.apache.hadoop.fs.FSInputStream;

/** A file of any length that is all zeros but for its last bytes. */
public final class TailStream extends FSInputStream {
    private final byte[] tail;
    private final long length;
    private long position;

    public TailStream(byte[] tail, long length) {
        this.tail = tail;
        this.length = length;
    }

    @Override
    public int read() {
        if (position >= length) {
            return -1;
        }
        long index = position++ - (length - tail.length);
        return index < 0 ? 0 : Byte.toUnsignedInt(tail[(int) index]);
    }

    @Override
    public int read(byte[] buffer, int offset, int wanted) {
        int count = (int) Math.max(0, Math.min(wanted, length - position));
        for (int i = 0; i < count; i++) {
            buffer[offset + i] = (byte) read();
        }
        return count == 0 && wanted > 0 ? -1 : count;
    }

    @Override
    public void seek(long target) {
        position = target;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
        return false;
    }
}
