package dev.planunit.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.text.TextFiles;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each reason for a verdict on its own, from {@code diff/outlines.txt}. A real query seldom has just one. */
class EditedOutlinesTest {
    static Stream<Named<String>> edits() {
        String text =
                TextFiles.read(EditedOutlinesTest.class.getResourceAsStream("/diff/outlines.txt"), "outlines.txt");
        return Arrays.stream(text.split("\n\n", -1)).skip(1).map(edit -> Named.of(edit.split("\n", 2)[0], edit));
    }

    @ParameterizedTest
    @MethodSource("edits")
    void anEditIsToldWithItsVerdict(String edit) {
        PlanDiff diff = DiffProperties.check(outline(edit, "< "), outline(edit, "> "));

        assertThat(diff).hasToString(marked(edit, "= ", "= "));
    }

    private static String outline(String edit, String mark) {
        return "planunit outline 1\n" + marked(edit, mark, "  ").replace(" | ", "\n| ") + "\n";
    }

    private static String marked(String edit, String mark, String otherMark) {
        return edit.lines()
                .filter(line -> line.startsWith(mark) || line.startsWith(otherMark))
                .map(line -> line.substring(mark.length()))
                .collect(Collectors.joining("\n"));
    }
}
