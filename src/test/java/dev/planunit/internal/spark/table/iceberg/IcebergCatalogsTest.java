package dev.planunit.internal.spark.table.iceberg;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.internal.spark.compat.SparkVersion;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;

@Tag("spark")
@DisabledIf("dev.planunit.job.Jobs#hasIceberg")
class IcebergCatalogsTest {
    @Test
    void aMissingLibraryGivesItsDependency() {
        String scala = SparkVersion.isAtLeast("4.0") ? "2.13" : "2.12";

        assertThatThrownBy(IcebergCatalogs::requireLibrary)
                .hasMessageContaining(
                        "<artifactId>iceberg-spark-runtime-" + SparkVersion.line() + "_" + scala + "</artifactId>");
    }
}
