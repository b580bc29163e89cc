package dev.planunit.internal.spark.table.iceberg;

import dev.planunit.internal.data.BadDeclaration;
import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.model.PartitionTransform;
import dev.planunit.internal.spark.compat.IcebergTableView;
import dev.planunit.internal.spark.table.TableDefinition;
import dev.planunit.internal.sql.SqlScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/** An Iceberg table's sort order, as {@code SHOW CREATE TABLE} prints it and {@code WRITE ORDERED BY} lists it. */
public record IcebergSortOrder(List<Key> keys) {
    static final String PROPERTY = "sort-order";

    private static final String DISTRIBUTION = "write.distribution-mode";

    private static final Pattern KEY = Pattern.compile("(?is)\\s*((?:`[^`]*`|[\\w.])+(?:\\s*\\([^()]*\\))?)"
            + "(?:\\s+(ASC|DESC))?(?:\\s+NULLS\\s+(FIRST|LAST))?\\s*(?:,|\\z)");

    private static final Pattern WRITE_CLAUSE = Pattern.compile(
            ("ALTER TABLE " + SqlScript.NAME
                            + " WRITE(?<hash> DISTRIBUTED BY PARTITION)?(?: UNORDERED|(?<local> LOCALLY)? ORDERED BY\\s*+(?<keys>.+?))?"
                            + "(?<hashLast> DISTRIBUTED BY PARTITION)?\\s*")
                    .replace(" ", "\\s+"),
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    record Key(PartitionTransform term, boolean ascending, boolean nullsFirst) {}

    static IcebergSortOrder parse(SparkSession spark, String text, IcebergSchema schema) {
        List<Key> keys = new ArrayList<>();
        Matcher key = KEY.matcher(text);
        for (int at = 0; !text.substring(at).isBlank(); at = key.end()) {
            if (!key.region(at, text.length()).lookingAt()) {
                throw new BadDeclaration(
                        PROPERTY,
                        "'" + text + "' is not a sort order: write one such as 'country, ts DESC NULLS LAST'");
            }
            boolean ascending = key.group(2) == null
                    || key.group(2).toUpperCase(Locale.ROOT).equals("ASC");
            keys.add(new Key(
                    schema.resolve(IcebergTransforms.parse(spark, key.group(1)), PROPERTY),
                    ascending,
                    key.group(3) == null ? ascending : key.group(3).equalsIgnoreCase("FIRST")));
        }
        return new IcebergSortOrder(keys);
    }

    /** Takes in an {@code ALTER TABLE ... WRITE ORDERED BY}, as Iceberg's SQL extensions would; passes over any other statement. */
    public static void amend(String statement, TableDefinition table) {
        Matcher clause = WRITE_CLAUSE.matcher(statement.strip());
        if (!clause.matches()) {
            return;
        } else if (table.format() != TableFormat.ICEBERG) {
            throw new BadDeclaration("WRITE", "only an Iceberg table has a write order");
        }
        String keys = Objects.requireNonNullElse(clause.group("keys"), "");
        table.properties.put(PROPERTY, keys.replaceFirst("(?s)^\\((.*)\\)$", "$1"));
        if (clause.group("hash") != null || clause.group("hashLast") != null) {
            table.properties.put(DISTRIBUTION, "hash");
        } else if (clause.group("local") == null) {
            table.properties.put(DISTRIBUTION, keys.isEmpty() ? "none" : "range");
        }
    }

    /** The column whose range the files of a partition divide: that of the first key that varies within one. */
    Optional<String> leadingColumn(List<PartitionTransform> partitioning) {
        return keys.stream()
                .map(Key::term)
                .filter(term -> !partitioning.contains(term))
                .findFirst()
                .filter(term -> !term.isBucket())
                .map(PartitionTransform::column);
    }

    void applyTo(Object table) {
        if (keys.isEmpty()) {
            return;
        }
        Object order = IcebergTableView.REPLACE_SORT_ORDER.of(table);
        for (Key key : keys) {
            (key.ascending ? IcebergTableView.ASCENDING : IcebergTableView.DESCENDING)
                    .of(
                            order,
                            IcebergTableView.TO_TERM.of(
                                    IcebergTableView.type("spark.Spark3Util"), IcebergTransforms.toSpark(key.term)),
                            IcebergTableView.NULL_ORDER.of(
                                    IcebergTableView.type("NullOrder"), key.nullsFirst ? "NULLS_FIRST" : "NULLS_LAST"));
        }
        IcebergTableView.COMMIT.of(order);
    }
}
