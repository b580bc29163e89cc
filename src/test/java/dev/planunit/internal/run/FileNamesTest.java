package dev.planunit.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamesTest {
    private static final List<String> PIECES = List.of(
            "a",
            "A",
            " ",
            "_",
            "/",
            "\\",
            ".",
            "..",
            ":",
            "*",
            "?",
            "\"",
            "<",
            "|",
            "~",
            "-",
            "\u00e9",
            "e\u0301",
            "\u65e5",
            "\n",
            "\0",
            "con",
            "NUL",
            "com1",
            ".spark-4.1",
            "x".repeat(300));

    @ParameterizedTest
    @ValueSource(strings = {"readsOneWeek", "com.acme.JobTest$Inner", "queries[q1.sql]-before_fix", "console"})
    void aHarmlessNameStaysAsItIs(String name) {
        assertThat(FileNames.safe(name)).isEqualTo(name);
    }

    @Test
    void anyOtherKeepsWhatIsReadableAndNeverChanges() {
        assertThat(FileNames.safe("caf\u00e9 / ../menu")).isEqualTo("cafe_menu~e795e085c0f6");
    }

    @Test
    void anyTextGivesAValidNameOfItsOwn() {
        Random random = new Random(2);
        Map<String, String> bySafeName = new HashMap<>();
        Map<String, String> byUniqueName = new HashMap<>();
        for (int round = 0; round < 10_000; round++) {
            StringBuilder pieces = new StringBuilder();
            random.ints(random.nextInt(4), 0, PIECES.size()).forEach(i -> pieces.append(PIECES.get(i)));
            String text = pieces.toString();
            String safe = FileNames.safe(text);
            String unique = FileNames.unique(text);

            assertThat(List.of(safe, unique))
                    .allMatch(name -> name.matches("[\\w$~\\[][\\w$~.\\[\\]-]{0,119}") && !name.endsWith("."))
                    .noneMatch(name -> name.matches("(?i)(con|nul|com1)(\\..*)?|.*\\.spark-4\\.1"));
            assertThat(bySafeName.computeIfAbsent(safe, name -> text)).isEqualTo(text);
            assertThat(byUniqueName.computeIfAbsent(unique.toLowerCase(Locale.ROOT), name -> text))
                    .isEqualTo(text);
        }
    }
}
