package dev.planunit.reference;

import dev.planunit.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Writes all that PlanUnit says about all the inputs of this project, so that a change which should alter no behaviour
 * can be held to that. {@code benchmarks/reference} runs it on two jars and compares the files.
 */
public final class Reference {
    private static final Map<String, Consumer<ReferenceText>> PARTS = new TreeMap<>(Map.of(
            "corpus", QueryInputs::corpus,
            "pairs", QueryInputs::pairsWithTables,
            "edits", QueryInputs::measuredEdits,
            "tpcds", QueryInputs::tpcds,
            "texts", TextInputs::planTexts,
            "logs", TextInputs::eventLogs,
            "tables", TableInputs::declarations,
            "errors", TableInputs::damagedDeclarations,
            "jobs", JobInputs::dryRuns));

    private Reference() {}

    /** The arguments are the folder to write to, and the parts to write if not all. */
    public static void main(String[] arguments) {
        List<String> named = List.of(arguments).subList(1, arguments.length);
        for (String part : named.isEmpty() ? PARTS.keySet() : named) {
            ReferenceText text = new ReferenceText();
            PARTS.get(part).accept(text);
            TextFiles.write(Path.of(arguments[0], part + ".txt"), text.toString());
        }
        System.exit(0);
    }
}
