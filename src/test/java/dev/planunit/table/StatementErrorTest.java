package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SqlFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@SparkPlanTest
class StatementErrorTest {
    @Test
    void aSyntaxErrorInASqlFolderDoesNotRepeatAPassword(SparkSession spark, @TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("stock.sql"),
                "\nCREATE TABLE t USING jdbc OPTIONS (user 'me', password 'hunter2') 'hunter2'");
        DynamicTest test = (DynamicTest) SqlFolder.at(folder).tests(spark).get(0);

        assertThat(catchThrowable(() -> test.getExecutable().execute()))
                .hasMessageContainingAll("stock.sql, line 2", "Syntax error")
                .hasMessageNotContaining("hunter2");
    }
}
