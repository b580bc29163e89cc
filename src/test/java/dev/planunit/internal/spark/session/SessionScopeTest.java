package dev.planunit.internal.spark.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
class SessionScopeTest {
    @TempDir
    Path output;

    /** Were they to take turns, the second would wait for ever. */
    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void concurrentScopesAreOpenAtOnceEachWithItsOwnOrders() {
        try (SessionScope testClass = SessionScope.open(SparkSettings.NONE, output)) {
            testClass.spark().sql("CREATE DATABASE sales");
            testClass.leaveTurn();
            try (SessionScope first = testClass.child(SparkSettings.NONE, true);
                    SessionScope second = testClass.child(SparkSettings.NONE, true)) {
                first.spark().sql("CREATE TABLE sales.orders USING json AS SELECT 1 AS a");
                second.spark().sql("CREATE TABLE sales.orders USING json AS SELECT 2 AS b");

                assertThat(first.spark().table("sales.orders").toJSON().collectAsList())
                        .containsExactly("{\"a\":1}");
                assertThat(second.spark().table("sales.orders").toJSON().collectAsList())
                        .containsExactly("{\"b\":2}");
            }
        }
    }

    @Test
    void theWarehouseIsLocalWhateverTheDefaultFileSystem() {
        SparkSettings settings =
                SparkSettings.of(Map.of("spark.hadoop.fs.defaultFS", "no-such-scheme:///"), "this test");
        try (SessionScope scope = SessionScope.open(settings, output.resolve("a b%20"))) {
            scope.spark().sql("CREATE TABLE orders USING json AS SELECT 1 AS a");

            assertThat(scope.spark().table("orders").inputFiles())
                    .singleElement()
                    .asString()
                    .startsWith("file:");
            assertThat(output.resolve("a b%20")).isDirectoryRecursivelyContaining("glob:**.json");
        }
    }
}
