package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.text.Sizes;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The properties of a declared Iceberg table, sorted by whom they concern. */
final class IcebergProperties {
    static final String DELETES = Sizing.PREFIX + "deletes";
    static final String VERSION = "format-version";
    private static final String FILE_FORMAT = "write.format.default";

    /** Those that lead to a place or a class of production's, and those that {@code SHOW CREATE TABLE} derives. */
    private static final Pattern LEFT_OUT = Pattern.compile("(.*[._-])?(path|location|impl)|write\\.object-storage\\..*"
            + "|encryption\\..*|provider|format|current-snapshot-id|identifier-fields|table_type|uuid|current-schema"
            + "|current-snapshot-.*|default-(partition-spec|sort-order)|snapshot-count|read\\.\\w+-planning-mode");

    private static final Pattern DELETE_FILES =
            Pattern.compile("(?i)\\s*files\\s*=\\s*(\\d{1,9})\\s*,\\s*size\\s*=\\s*(.+)");

    /** The {@code planunit.} properties that all formats have. */
    final Map<String, String> sizing = new LinkedHashMap<>();

    /** What Iceberg gets. */
    final Map<String, String> iceberg = new TreeMap<>();

    String sortOrder;
    long deleteFiles;
    long deleteBytes;

    IcebergProperties(TableDefinition table) {
        sortOrder = String.join(", ", table.sortColumns);
        Map<String, String> all = new LinkedHashMap<>(table.options);
        all.putAll(table.properties);
        all.forEach(this::add);
        iceberg.putIfAbsent(VERSION, "2");
        if (!iceberg.get(VERSION).matches("[1-9]")) {
            throw new BadDeclaration(VERSION, "'" + VERSION + "' must be a number, such as 2");
        } else if (deleteFiles > 0 && version() == 1) {
            throw new BadDeclaration(DELETES, "a table of format version 1 has no delete files");
        }
        // Neither changes a plan. Without them Iceberg would plan a large table in a job, and copy each manifest.
        iceberg.put("read.data-planning-mode", "local");
        iceberg.put("read.delete-planning-mode", "local");
        iceberg.put("compatibility.snapshot-id-inheritance.enabled", "true");
    }

    int version() {
        return Integer.parseInt(iceberg.getOrDefault(VERSION, "2"));
    }

    /** The format of the data files. */
    TableFormat files() {
        TableFormat format = TableFormat.of(iceberg.getOrDefault(FILE_FORMAT, TableFormat.PARQUET.provider()));
        if (!format.isOneOf(TableFormat.PARQUET, TableFormat.ORC, TableFormat.AVRO)) {
            throw new BadDeclaration(FILE_FORMAT, "'" + FILE_FORMAT + "' must be parquet, orc or avro");
        }
        return format;
    }

    private void add(String key, String value) {
        if (key.strip().equalsIgnoreCase(DELETES)) {
            readDeletes(value);
        } else if (Sizing.isOurs(key)) {
            sizing.put(key, value);
        } else if (key.equalsIgnoreCase(IcebergSortOrder.PROPERTY)) {
            sortOrder = value;
        } else if (!LEFT_OUT.matcher(key.toLowerCase(Locale.ROOT)).matches()
                || key.startsWith("write.metadata.metrics.")) {
            iceberg.put(key, value);
        }
    }

    private void readDeletes(String text) {
        Matcher deletes = DELETE_FILES.matcher(text);
        if (!deletes.matches()) {
            throw new BadDeclaration(DELETES, "write '" + DELETES + "' as 'files=120, size=3 GB'");
        }
        deleteFiles = Long.parseLong(deletes.group(1));
        deleteBytes = Sizes.parse(deletes.group(2).strip());
    }
}
