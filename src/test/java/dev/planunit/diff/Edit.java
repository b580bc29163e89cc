package dev.planunit.diff;

import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.Cases;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** An entry of {@code diff/edits.txt}. */
record Edit(String verdict, String title, Cases.Query before, Cases.Query after) {
    static List<Edit> all() {
        String text = TextFiles.read(Edit.class.getResourceAsStream("/diff/edits.txt"), "edits.txt");
        return Arrays.stream(text.split("\n\n", -1)).skip(1).map(Edit::parse).toList();
    }

    private static Edit parse(String entry) {
        List<String> lines = entry.lines().toList();
        String title = lines.get(0);
        Map<String, String> conf =
                title.contains(" large:") ? Map.of("spark.sql.autoBroadcastJoinThreshold", "-1") : Map.of();
        return new Edit(
                title.replaceFirst("\\W.*", ""),
                title,
                new Cases.Query(title + "/before", conf, lines.get(1)),
                new Cases.Query(title + "/after", conf, lines.get(2)));
    }

    @Override
    public String toString() {
        return title;
    }
}
