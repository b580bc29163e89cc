package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.CommandNode;
import dev.planunit.internal.model.node.WriteNode;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.Lists;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Table;
import dev.planunit.plan.TableName;
import dev.planunit.plan.Write;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads writes and other commands. Their options may hold passwords, so only names and paths are taken. */
public final class CommandParser {
    private static final Pattern NAME = Pattern.compile("\\w{1,100}+");
    private static final Pattern V1_WRITE =
            Pattern.compile("Insert|SaveInto|AsSelect|CreateDeltaTable|WriteInto|Merge|Update|Delete");
    private static final String FILES = "InsertIntoHadoopFsRelationCommand";

    private CommandParser() {}

    /** Whether the command that Spark prints after {@code Execute} writes rows. */
    public static boolean writes(String command) {
        return V1_WRITE.matcher(command).find();
    }

    static Node read(ParseStep step) {
        OperatorEntry entry = step.entry();
        Matcher command = NAME.matcher(entry.label);
        boolean v1 = entry.name.equals("Execute") && command.lookingAt();
        String name = v1 ? command.group() : entry.name;
        Operator.Builder operator = step.builder(name, List.of());
        if (v1 && !writes(name)) {
            return new CommandNode(operator.build());
        }
        // A command that plans its query only when it runs prints its arguments on a branch of its own.
        String text = v1 && !entry.inner.isEmpty()
                ? entry.inner.get(0).arguments()
                : v1 && !entry.isFormatted()
                        ? entry.label.substring(name.length()).strip()
                        : entry.arguments();
        List<Span> arguments = Span.of(text).split(", ");
        Table table = name.equals(FILES) && arguments.size() > 2
                ? files(step, text, arguments)
                : PrintedTargets.of(name, text, arguments);
        if (!step.inputs().isEmpty()) {
            operator.truncation(Advice.neverShown("the sort that the author asked for before a write"));
        }
        return new WriteNode(
                operator.build(),
                step.masked(table),
                mode(name, arguments),
                List.of(),
                !step.inputs().isEmpty());
    }

    /** {@code path, false, [partition columns], buckets, format, [options], mode, table, ...} */
    private static Table files(ParseStep step, String text, List<Span> arguments) {
        List<String> partitionColumns = Lists.lists(arguments).stream()
                .limit(2)
                .filter(list -> ColumnIds.idStart(list.inside()) >= 0)
                .flatMap(list -> step.parser().namedList(list).stream())
                .map(Expression::name)
                .toList();
        String format = arguments.stream()
                .skip(2)
                .map(Span::toString)
                .filter(argument -> NAME.matcher(argument).matches())
                .findFirst()
                .orElse("files");
        TableName name = PrintedTargets.quotedTable(text)
                .orElseGet(() -> PrintedTables.ofPaths(List.of(arguments.get(0).toString())));
        return PrintedTables.table(name, format.toLowerCase(Locale.ROOT), Fact.of(partitionColumns));
    }

    private static Write.Mode mode(String name, List<Span> arguments) {
        List<String> words = arguments.stream().map(Span::toString).toList();
        Write.Mode byName = OperatorCatalog.writeMode(name);
        if (byName == Write.Mode.MODIFY || byName == Write.Mode.OVERWRITE) {
            return byName;
        } else if (words.contains("Overwrite") || (name.equals("InsertIntoHiveTable") && words.contains("true"))) {
            return Write.Mode.OVERWRITE;
        }
        return words.contains("ErrorIfExists") || words.contains("Ignore") ? Write.Mode.CREATE : byName;
    }
}
