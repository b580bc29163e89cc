package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.data.TableFormat;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the target among the arguments of a write, which each command and each format prints in its own way. */
final class PrintedTargets {
    private static final Pattern QUOTED_TABLE = Pattern.compile("(?:^|, | )((?:`[^`]++`\\.){1,2}`[^`]++`)(?:,|$)");
    private static final Pattern ICEBERG_TABLE = Pattern.compile("Iceberg\\w++\\(table=([^,]++)");
    private static final Pattern DELTA_TABLE = Pattern.compile("Some\\(([\\w.`]++)\\),(?:None|Some\\()");
    private static final Pattern DELTA_PATH =
            Pattern.compile("Delta(?:\\[version=\\d++, |TableV2\\([^,]*+,)([^,\\]]*+)[,\\]]");
    private static final Pattern OPTION =
            Pattern.compile("(?i)(?:[\\[(]|, )(path|dbtable)(?:=| -> )([^,\\])]++)[,\\])]");
    private static final Pattern PROVIDER = Pattern.compile("TableSpec\\(Map\\([^)]*+\\),Some\\((\\w++)\\)");
    private static final Pattern SOURCE = Pattern.compile("[\\w.]*?\\.(delta|tahoe|jdbc|kafka)\\.");
    private static final Pattern ROW_COMMAND = Pattern.compile("(?:MergeInto|Update|Delete)Command(?:Edge)?");
    private static final Pattern IDENTITIES = Pattern.compile("\\[identity\\([^()]++\\)(?:, identity\\([^()]++\\))*+]");

    private PrintedTargets() {}

    static Table of(String command, String text, List<Span> arguments) {
        // Databricks prints the command's own columns before the catalog.
        List<String> words = arguments.stream()
                .map(Span::toString)
                .dropWhile(word -> word.startsWith("["))
                .toList();
        if (text.contains("NoopWrite")) {
            return PrintedTables.table(PrintedTables.of("`noop-table`"), "noop", PrintedTables.unknownPartitioning());
        } else if (command.endsWith("TableAsSelect") && words.size() > 2) {
            return PrintedTables.table(
                    PrintedTables.of(words.get(1)),
                    group(PROVIDER, text).orElse("table").toLowerCase(Locale.ROOT),
                    IDENTITIES.matcher(words.get(2)).matches()
                            ? Fact.of(List.of(words.get(2)
                                    .replaceAll("\\[|identity\\(|[)\\]`]", "")
                                    .split(", ")))
                            : PrintedTables.unknownPartitioning());
        }
        Optional<TableName> name = group(ICEBERG_TABLE, text)
                .or(() -> group(DELTA_TABLE, text.startsWith("DeltaTableV2(") ? text : ""))
                .map(PrintedTables::of)
                .or(() -> quotedTable(text))
                .or(() -> group(DELTA_PATH, text).map(path -> PrintedTables.ofPaths(List.of(path))))
                .or(() -> command.startsWith("SaveInto") ? option(text) : Optional.empty());
        return PrintedTables.table(
                name.orElse(PrintedTables.UNNAMED), format(command, text), PrintedTables.unknownPartitioning());
    }

    private static String format(String command, String text) {
        Matcher source = SOURCE.matcher(Words.abbreviate(text, 200));
        if (ICEBERG_TABLE.matcher(text).find()) {
            return TableFormat.ICEBERG.provider();
        } else if (command.contains("Hive")) {
            return "hive";
        } else if (text.startsWith("DeltaTableV2(")
                || ROW_COMMAND.matcher(command).matches()) {
            return TableFormat.DELTA.provider();
        }
        return source.lookingAt() ? source.group(1).replace("tahoe", TableFormat.DELTA.provider()) : "table";
    }

    private static Optional<TableName> option(String text) {
        return OPTION.matcher(Secrets.redact(text))
                .results()
                .findFirst()
                .map(option -> option.group(1).equalsIgnoreCase("path")
                        ? PrintedTables.ofPaths(List.of(option.group(2)))
                        : PrintedTables.ofJdbc(option.group(2)));
    }

    static Optional<TableName> quotedTable(String text) {
        return group(QUOTED_TABLE, text).map(PrintedTables::of);
    }

    private static Optional<String> group(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
    }
}
