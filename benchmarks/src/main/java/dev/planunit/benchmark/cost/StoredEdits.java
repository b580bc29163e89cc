package dev.planunit.benchmark.cost;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Writes what MeasuredEditsTest needs to judge the edits without data: settings, declarations and measured ratios. */
public final class StoredEdits {
    static final Path FOLDER = Path.of("../src/test/resources/measured");

    private StoredEdits() {}

    public static void main(String[] none) throws IOException {
        Map<String, String> scaledSettings = new TreeMap<>(Schema.FIXED_PLAN_SETTINGS);
        scaledSettings.putAll(Scaling.SETTINGS);
        write("settings", scaledSettings);
        write("skewed-settings", new TreeMap<>(Schema.SKEWED_SETTINGS));
        Map<String, String> ratios = ofOtherSchemas("ratios");
        Map<String, String> shuffles = ofOtherSchemas("shuffles");
        for (Schema schema : Options.SCHEMAS) {
            writeDeclarations(schema);
            for (Edit edit : Edit.of(schema)) {
                EditRuns runs = Runs.load(edit.measurement(), EditRuns.class);
                ratios.put(edit.id(), String.format(Locale.ROOT, "%.3f", runs.factor()));
                if (schema.isSkewed()) {
                    long before = runs.fastestBefore().bytesShuffled();
                    shuffles.put(edit.id(), before + "," + runs.fastestAfter().bytesShuffled());
                }
            }
        }
        write("ratios", ratios);
        write("shuffles", shuffles);
        System.out.println("  Wrote " + FOLDER + "; MeasuredEditsTest judges the edits");
    }

    static void writeDeclarations(Schema schema) throws IOException {
        String declarations = schema.declarationsAt("s3a://" + schema.id());
        Files.writeString(
                FOLDER.resolve(schema.id() + "-declarations.sql"),
                schema.isSkewed() ? declarations : Scaling.declarations(declarations));
    }

    /** Returns the stored figures of the schemas that this run leaves alone. */
    private static Map<String, String> ofOtherSchemas(String name) throws IOException {
        Map<String, String> figures = new LinkedHashMap<>();
        for (String line : Files.readAllLines(FOLDER.resolve(name + ".properties"))) {
            if (Options.SCHEMAS.stream().noneMatch(schema -> line.startsWith(schema.id() + "-"))) {
                String[] entry = line.split("=", 2);
                figures.put(entry[0], entry[1]);
            }
        }
        return figures;
    }

    private static void write(String name, Map<String, String> properties) throws IOException {
        Files.write(
                FOLDER.resolve(name + ".properties"),
                properties.entrySet().stream().map(Object::toString).toList());
    }
}
