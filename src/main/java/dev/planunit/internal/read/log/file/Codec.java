package dev.planunit.internal.read.log.file;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyInputStream;

/**
 * The ways in which a log is compressed, each read by the library that Spark writes it with. The default decoders of
 * lz4 and lzf use {@code sun.misc.Unsafe}, which Java 24 warns of, so their plain ones are chosen.
 */
enum Codec {
    ZSTD("(\u00B5/\u00FD"),
    LZ4("LZ4Block"),
    SNAPPY("\u0082SNAPPY\0"),
    LZF("ZV\0", "ZV\1"),
    GZIP("\u001F\u008B");

    /** The decoder holds a window in memory outside the heap. This limit is that of {@code zstd --long=30}. */
    static final int LARGEST_ZSTD_WINDOW = 1 << 30;

    /** The seed with which lz4-java writes its checksums. */
    private static final int LZ4_SEED = 0x9747b28c;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<String> starts;

    Codec(String... starts) {
        this.starts = List.of(starts);
    }

    /** The first bytes of a file tell its codec, since people rename logs. */
    static Optional<Codec> of(String head) {
        return Stream.of(values())
                .filter(codec -> codec.starts.stream().anyMatch(head::startsWith))
                .findFirst();
    }

    InputStream open(InputStream in) throws IOException {
        try {
            return switch (this) {
                case ZSTD -> NativeZstd.open(in);
                case SNAPPY -> NativeSnappy.open(in);
                case LZ4 -> openLz4(in);
                case LZF -> new LZFInputStream(new VanillaChunkDecoder(), in);
                case GZIP -> new GZIPInputStream(in, Unpacked.BUFFER);
            };
        } catch (LinkageError e) {
            throw new BadLog(whyNotLoaded(e));
        }
    }

    private String whyNotLoaded(LinkageError error) {
        String library = this == ZSTD ? "com.github.luben:zstd-jni" : "org.xerial.snappy:snappy-java";
        if (error.getCause() instanceof ClassNotFoundException) {
            return "unpacking it needs " + library + ", which comes with spark-core; add it to the class path";
        }
        return "the native code of " + library + " cannot be loaded from " + System.getProperty("java.io.tmpdir")
                + "; set -Djava.io.tmpdir to a folder in which files can be written and executed";
    }

    private static InputStream openLz4(InputStream in) {
        return LZ4BlockInputStream.newBuilder()
                .withDecompressor(LZ4Factory.safeInstance().safeDecompressor())
                .withChecksum(XXHashFactory.safeInstance()
                        .newStreamingHash32(LZ4_SEED)
                        .asChecksum())
                .withStopOnEmptyBlock(false)
                .build(in);
    }

    // A Spark Connect client lacks the two native libraries. With a class for each, only a log that needs one fails.
    private static final class NativeZstd {
        static InputStream open(InputStream in) throws IOException {
            return new ZstdInputStreamNoFinalizer(in).setLongMax(Integer.numberOfTrailingZeros(LARGEST_ZSTD_WINDOW));
        }
    }

    private static final class NativeSnappy {
        static InputStream open(InputStream in) throws IOException {
            try {
                // This call loads the native code, so that a failure to do so is not taken for damage.
                Snappy.maxCompressedLength(0);
            } catch (SnappyError e) {
                throw new LinkageError(e.getMessage(), e);
            }
            return new SnappyInputStream(in);
        }
    }
}
