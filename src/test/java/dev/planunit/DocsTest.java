package dev.planunit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the code and output in the docs the same as in the tests and examples that run. */
class DocsTest {
    private static final Pattern QUOTE =
            Pattern.compile("(?:<!-- from: (\\S+) -->\\n)?^```(\\w*)\\n(.*?)^```$", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]+)[^)]*\\)");

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(
                    Stream.of(Path.of("README.md")),
                    docs.filter(file -> file.toString().endsWith(".md")).sorted().toList().stream());
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyQuotedBlockStandsInItsSource(Path page) {
        QUOTE.matcher(TextFiles.read(page)).results().forEach(block -> {
            if (block.group(1) == null) {
                assertThat(block.group(2))
                        .as("%s has a block without a <!-- from: FILE --> line:%n%s", page, block.group(3))
                        .isNotEqualTo("java");
                return;
            }
            // The formatter may break lines differently, so white space does not count.
            String source = compact(TextFiles.read(Path.of(block.group(1))));
            int from = 0;
            for (String line : block.group(3)
                    .lines()
                    .filter(text -> !text.strip().equals("..."))
                    .toList()) {
                int found = source.indexOf(compact(line), from);
                assertThat(found)
                        .as("%s quotes a line that %s lacks: %s", page, block.group(1), line)
                        .isNotNegative();
                from = found + compact(line).length();
            }
        });
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) {
        assertThat(LINK.matcher(TextFiles.read(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    private static String compact(String text) {
        return text.replaceAll("\\s+", "");
    }
}
