package dev.planunit.internal.data;

import dev.planunit.plan.Table;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The format of a table, with what its reader can do. */
public enum TableFormat {
    PARQUET,
    ORC,
    CSV,
    JSON,
    AVRO,
    TEXT,
    /** Any format that Spark reads through a Hive SerDe. */
    HIVE,
    DELTA,
    ICEBERG,
    XML,
    JDBC,
    KAFKA,
    BINARYFILE,
    NOOP,
    /** A connector of which PlanUnit knows nothing. */
    OTHER;

    private static final Map<String, TableFormat> BY_PROVIDER =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(TableFormat::provider, format -> format));

    /** Spark tells by a text file's suffix whether it can be split. */
    private static final Map<String, String> SUFFIX_BY_CODEC = Map.of(
            "gzip", ".gz", "bzip2", ".bz2", "deflate", ".deflate", "lz4", ".lz4", "snappy", ".snappy", "zstd", ".zst");

    /** Returns the format that this word after {@code USING} stands for. */
    public static TableFormat of(String provider) {
        return BY_PROVIDER.getOrDefault(provider.toLowerCase(Locale.ROOT), OTHER);
    }

    public static TableFormat of(Table table) {
        return of(table.format());
    }

    /** Returns the format of a provider, and refuses one whose tables cannot be declared. */
    public static TableFormat declarable(String provider) {
        TableFormat format = of(provider);
        if (!format.isPlainFiles() && !format.hasOwnMetadata()) {
            String name = provider.toLowerCase(Locale.ROOT);
            throw new BadDeclaration(
                    provider,
                    "a table in the format " + name
                            + " cannot be declared: only parquet, orc, avro, csv, json, text, hive,"
                            + " delta and iceberg can. Create a small real " + name
                            + " table (no planunit properties, no production"
                            + " location) to test its filters and pruning, or declare it USING parquet to test joins at production size");
        }
        return format;
    }

    /** The word after {@code USING}, and in {@link Table#format()}. */
    public String provider() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether Spark plans it from a list of files alone. */
    public boolean isPlainFiles() {
        return isOneOf(PARQUET, ORC, CSV, JSON, AVRO, TEXT, HIVE);
    }

    /** Whether it plans from metadata of its own, by which filters on data columns rule out whole files. */
    public boolean hasOwnMetadata() {
        return isOneOf(DELTA, ICEBERG);
    }

    /** Whether it reads only the needed columns, in batches. */
    public boolean isColumnar() {
        return isOneOf(PARQUET, ORC, DELTA, ICEBERG);
    }

    /** Whether it parses every byte, and keeps no statistics by which to skip rows. */
    public boolean isText() {
        return isOneOf(CSV, JSON, XML, TEXT);
    }

    /** Whether its files may be compressed as a whole, as text is. */
    public boolean takesCodecSuffix() {
        return isText() || this == HIVE;
    }

    public boolean isAlwaysSplittable() {
        return isColumnar() || isOneOf(AVRO, JDBC);
    }

    /** Whether a filter may spare the reader whole files or blocks. Avro, like text, has no statistics to skip by. */
    public boolean maySkipData() {
        return !isText() && this != AVRO;
    }

    public boolean takesFilters() {
        return !isOneOf(HIVE, TEXT, BINARYFILE, KAFKA, XML);
    }

    public boolean isOneOf(TableFormat... formats) {
        return Arrays.asList(formats).contains(this);
    }

    /** The end of the name of a file that is written with this codec. */
    public String suffix(String codec) {
        return "." + provider() + (takesCodecSuffix() ? suffixOfCodec(codec) : "");
    }

    public static String suffixOfCodec(String codec) {
        return SUFFIX_BY_CODEC.getOrDefault(codec.toLowerCase(Locale.ROOT), "");
    }

    public static Optional<String> codecOf(String fileName) {
        return SUFFIX_BY_CODEC.entrySet().stream()
                .filter(codec -> fileName.endsWith(codec.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
