package dev.planunit.benchmark.cost;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Writes what MeasuredEditsTest needs to judge the edits without data: settings, declarations and measured ratios. */
public final class StoredEdits {
    static final Path FOLDER = Path.of("../src/test/resources/measured");

    private StoredEdits() {}

    public static void main(String[] none) throws IOException {
        Map<String, String> settings = new TreeMap<>(Schema.SETTINGS);
        settings.putAll(Scaling.SETTINGS);
        Files.write(
                FOLDER.resolve("settings.properties"),
                settings.entrySet().stream().map(Object::toString).toList());
        List<String> ratios = new ArrayList<>();
        for (Schema schema : Schema.values()) {
            String declarations = schema.declarationsAt("s3a://" + schema.id());
            Files.writeString(FOLDER.resolve(schema.id() + "-declarations.sql"), Scaling.declarations(declarations));
            for (Part part : Part.values()) {
                for (Edit edit : Edit.of(schema, part)) {
                    double factor =
                            Runs.load(edit.measurement(), EditRuns.class).factor();
                    ratios.add(String.format(Locale.ROOT, "%s=%.3f", edit.id(), factor));
                }
            }
        }
        Files.write(FOLDER.resolve("ratios.properties"), ratios);
        System.out.println("  Wrote " + FOLDER + "; MeasuredEditsTest judges the edits");
    }
}
