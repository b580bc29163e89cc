package dev.planunit.internal.production.tables;

import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.data.layout.PartitionValues;
import dev.planunit.internal.data.layout.Sizing;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.internal.read.text.expression.MaskedTableName;
import dev.planunit.internal.sql.DdlStatement;
import dev.planunit.internal.sql.SqlScript;
import dev.planunit.internal.sql.TableClauses;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a file of declarations says about the size of one table. It is read without Spark's parser.
 *
 * @param location empty if it has none
 * @param properties PlanUnit's own, by their key in lower case; others may hold a password
 * @param columns by their name in any case; empty if the file does not list them
 */
public record DeclaredSize(
        String name, String location, Map<String, String> properties, Map<String, SeenType> columns) {

    /** The tables that have a size. */
    public static List<DeclaredSize> in(Path file) {
        Map<String, DeclaredSize> tables = new LinkedHashMap<>();
        for (SqlScript.Statement statement : DdlStatement.split(TextFiles.read(file))) {
            DdlStatement ddl = DdlStatement.of(statement);
            if (ddl.kind() == DdlStatement.Kind.TABLE || ddl.kind() == DdlStatement.Kind.AMENDMENT) {
                String name = TableIdentity.label(ddl.name());
                String location = new TableClauses(statement.code())
                        .locations().stream().findFirst().orElse("");
                tables.computeIfAbsent(
                                name.toLowerCase(Locale.ROOT),
                                first -> new DeclaredSize(
                                        name, location, new HashMap<>(), new TreeMap<>(String.CASE_INSENSITIVE_ORDER)))
                        .add(statement, file);
            }
        }
        tables.values().removeIf(table -> !table.properties.containsKey(Sizing.SIZE));
        if (tables.isEmpty()) {
            throw new IllegalArgumentException(file + " declares no table: no statement has '" + Sizing.SIZE + "'");
        }
        return List.copyOf(tables.values());
    }

    private void add(SqlScript.Statement statement, Path file) {
        TableClauses clauses = new TableClauses(statement.code());
        String syntax = statement.syntax();
        clauses.columns()
                .forEach(column ->
                        columns.put(column.name(), SeenType.ofDdl(syntax.substring(column.start(), column.end()))));
        clauses.properties().stream()
                .filter(property -> Sizing.isOurs(property.key()))
                .forEach(property -> properties.put(property.key().toLowerCase(Locale.ROOT), property.value()));
        requireSize(Sizing.SIZE, file, statement);
        if (hasCatalogSize()) {
            requireSize(Sizing.CATALOG_SIZE, file, statement);
        }
    }

    private void requireSize(String key, Path file, SqlScript.Statement statement) {
        try {
            Sizes.parse(size(key));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ", line " + statement.lineOf(key) + ": " + e.getMessage());
        }
    }

    private String size(String key) {
        return properties.getOrDefault(key.toLowerCase(Locale.ROOT), "0");
    }

    private boolean hasCatalogSize() {
        String declared = size(Sizing.CATALOG_SIZE);
        return !declared.equals("0") && !declared.equalsIgnoreCase(Sizing.UNKNOWN);
    }

    long bytes() {
        return Sizes.parse(size(Sizing.SIZE));
    }

    /** Gives the size at which Spark would estimate a join's side, for the bytes that the join read in production. */
    double estimate(SeenJoin join) {
        double estimate = (double) join.bytes();
        if (hasCatalogSize()) {
            estimate *= (double) Sizes.parse(size(Sizing.CATALOG_SIZE)) / Math.max(1, bytes());
        }
        return columns.isEmpty() ? estimate : estimate * join.shareOf(columns);
    }

    /** The size of its largest partition; empty if it has none, or they cannot be counted without their types. */
    OptionalDouble largestPartition() {
        double share = 1;
        try {
            for (Map.Entry<String, String> property : properties.entrySet()) {
                if (property.getKey().startsWith(Sizing.PARTITIONS)) {
                    String columns = property.getKey().substring(Sizing.PARTITIONS.length());
                    int values = PartitionValues.parse(
                                    property.getValue(), SqlType.STRING, LocalDate.now(ZoneOffset.UTC))
                            .size();
                    DoubleSummaryStatistics weights = Stream.of(properties
                                    .getOrDefault(Sizing.WEIGHTS + columns, "1")
                                    .split(","))
                            .mapToDouble(Sizes::parse)
                            .summaryStatistics();
                    share *= weights.getCount() > 1 ? weights.getMax() / weights.getSum() : 1.0 / values;
                }
            }
        } catch (IllegalArgumentException e) {
            return OptionalDouble.empty();
        }
        return share < 1 ? OptionalDouble.of(share * bytes()) : OptionalDouble.empty();
    }

    boolean describes(SeenTable seen) {
        if (!seen.location.isEmpty()) {
            return Stream.of(location, MaskedTableName.masked(location))
                    .anyMatch(path -> withoutScheme(path).equals(withoutScheme(seen.location)));
        }
        return seen.table.identity().matches(name);
    }

    /** One store goes by several schemes, such as {@code s3} and {@code s3a}. */
    private static String withoutScheme(String path) {
        return Secrets.redact(path).replaceFirst("^\\w++:", "").replaceAll("^/++|/++$", "");
    }
}
