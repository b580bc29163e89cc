package dev.planunit.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    @TempDir
    Path folder;

    @Test
    void readsAFileAsWindowsSavesIt() throws IOException {
        assertThat(TextFiles.read(Files.writeString(folder.resolve("a"), "\uFEFFone\r\ntwo\r\n")))
                .isEqualTo("one\ntwo\n");
    }

    @Test
    void namesTheFileAndTheCause() throws IOException {
        Path latin = Files.write(folder.resolve("latin"), new byte[] {(byte) 0xE9});

        assertThatThrownBy(() -> TextFiles.read(latin))
                .hasMessage("Cannot read " + latin + ": it is not UTF-8 text; save it as UTF-8");
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("none"))).hasMessageEndingWith("none: no such file");
        assertThatThrownBy(() -> TextFiles.write(latin.resolve("a"), ""))
                .hasMessageEndingWith("latin is a file, not a folder");
        assertThatThrownBy(() -> TextFiles.write(folder, "")).hasMessageEndingWith(": it is not a regular file");
    }

    @Test
    void replacesAFileAndLeavesNoDraft() {
        Path file = folder.resolve("new/a.plan");
        TextFiles.write(file, "old");
        TextFiles.write(file, "new");

        assertThat(file).hasContent("new");
        assertThat(file.getParent().toFile().list()).containsExactly("a.plan");
    }
}
