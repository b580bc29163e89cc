package dev.planunit.internal.read.log.event;

import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.text.operator.CommandParser;
import dev.planunit.plan.Input;
import java.util.List;
import java.util.regex.Pattern;

/** What an execution is for, as far as its first plan and the top of its call stack tell. */
public enum Purpose {
    QUERY,
    /** A write whose plan holds its query. */
    WRITE,
    /** A write that has other executions do its work. */
    DELEGATED_WRITE,
    /** Another command. The queries that it runs, such as that of {@code CACHE TABLE}, are the job's. */
    COMMAND,
    /** A command by which a table format looks after a table, such as {@code OPTIMIZE}. */
    MAINTENANCE,
    /** A table format runs it on rows from the driver: for itself, unless it turns out to write them. */
    FORMAT_QUERY,
    /** It turns the lines of a file into an RDD: to infer a schema, unless it turns out to run tasks itself. */
    LINES_TO_RDD,
    /** It reads Delta's log, infers a schema, or fetches the result of a command. */
    BOOKKEEPING;

    private static final Pattern DELTA_LOG = Pattern.compile(
            "_delta_log|DeltaLogFileIndex|Delta (?:Table|Source) |\\[(?:txn#\\d++,\\s?add#|path#\\d++,\\s?partitionValues#)");
    private static final Pattern FORMAT_FRAME = Pattern.compile(
            "com\\.databricks\\.(?:sql\\.transaction\\.|spark\\.util\\.DatabricksLogging)|org\\.apache\\.spark\\.sql\\.delta\\.");
    private static final Pattern READER_FRAME =
            Pattern.compile("org\\.apache\\.spark\\.sql\\.[\\w.]{0,20}Data(?:Frame|Stream)Reader\\.");
    private static final Pattern MAINTAINS =
            Pattern.compile("Optimize|Vacuum|Reorg|Restore|Convert|Describe|Delta|^Call|^Create(?:DataSource)?Table");

    static Purpose of(PlanEvent start) {
        ListedOperator top = start.root();
        while (top.children.size() == 1
                && (top.type().is(OperatorKind.ADAPTIVE) || top.type().is(OperatorKind.WRAPPER))) {
            top = top.children.get(0);
        }
        List<ListedOperator> leaves = top.all().stream()
                .filter(operator -> operator.inputs().isEmpty())
                .toList();
        boolean readsData = leaves.stream().anyMatch(Purpose::readsData);
        boolean readsLines = leaves.size() == 1 && leaves.get(0).line.startsWith("FileScan text [value#");
        boolean v1 = top.word().equals("Execute");
        String name = v1 ? top.name.substring("Execute".length()).strip() : top.name;
        boolean command = top.type().is(OperatorKind.COMMAND);
        if (command && top.children.isEmpty() && (!v1 || CommandParser.writes(name))) {
            return DELEGATED_WRITE;
        } else if (top.children.isEmpty() && (command || isUnknownCommand(top))) {
            return MAINTAINS.matcher(name).find() ? MAINTENANCE : COMMAND;
        } else if (leaves.stream().allMatch(leaf -> leaf.word().equals("CommandResult"))
                || (!readsData && leaves.stream().anyMatch(Purpose::readsDeltaLog))
                || READER_FRAME.matcher(start.callStack()).find()
                || (readsLines && fetchesCsvHeader(top))) {
            return BOOKKEEPING;
        } else if (command) {
            return WRITE;
        } else if (readsLines && top.word().equals("DeserializeToObject")) {
            return LINES_TO_RDD;
        }
        return isCalledByFormat(start) && !readsData ? FORMAT_QUERY : QUERY;
    }

    static boolean isCalledByFormat(PlanEvent start) {
        return start.callStack().lines().limit(2).anyMatch(FORMAT_FRAME.asPredicate());
    }

    /** Spark Connect leaves no reader in the call stack, so schema inference is also known by its plans. */
    private static boolean fetchesCsvHeader(ListedOperator top) {
        return top.line.equals("CollectLimit 1")
                && top.all().stream().anyMatch(below -> below.line.startsWith("Filter (length(trim(value#"));
    }

    /** Catalogs have hundreds of commands, such as {@code ShowTables}, and all are leaves. */
    private static boolean isUnknownCommand(ListedOperator leaf) {
        return leaf.type().is(OperatorKind.UNKNOWN) && !leaf.word().contains("Scan");
    }

    private static boolean readsData(ListedOperator leaf) {
        boolean table = leaf.type().is(OperatorKind.SCAN) && !leaf.name.matches("Scan(?: ExistingRDD.*| OneRow.*| ?)");
        return (table || leaf.type().is(Input.Kind.RANGE)) && !readsDeltaLog(leaf);
    }

    private static boolean readsDeltaLog(ListedOperator leaf) {
        return DELTA_LOG
                .matcher(leaf.line + leaf.metadata.getOrDefault("Location", ""))
                .find();
    }

    boolean isAlwaysAQuery() {
        return this == QUERY || this == WRITE || this == DELEGATED_WRITE;
    }

    public boolean isCommand() {
        return this == WRITE || this == DELEGATED_WRITE || this == COMMAND || this == MAINTENANCE;
    }
}
